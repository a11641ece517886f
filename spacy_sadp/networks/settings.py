"""The shapes of the networks. They are saved with the weights, which are always loaded by them."""

from dataclasses import dataclass
from typing import Any, Self


def _require(condition: bool, message: str) -> None:
    if not condition:
        raise ValueError(message)


@dataclass(frozen=True, kw_only=True)
class DynGLSettings:
    width: int = 256
    depth: int = 2
    gnn: str = "gat"
    structure_weight: float = 0.5
    edge_weight: float = 1.0
    label_weight: float = 1.0

    def __post_init__(self) -> None:
        _require(self.gnn in ("gcn", "gat"), f'DynGL\'s gnn must be "gcn" or "gat", not {self.gnn!r}.')
        _require(self.depth >= 0, f"DynGL's depth must be 0 or more, not {self.depth}.")
        _require(
            self.width > 0 and self.width % 4 == 0,
            f"DynGL's width must be a positive multiple of 4, not {self.width}.",
        )


@dataclass(frozen=True, kw_only=True)
class SADPSettings:
    width: int = 256
    depth: int = 2
    heads: int = 8

    def __post_init__(self) -> None:
        _require(self.depth >= 1, f"SADP's depth must be 1 or more, not {self.depth}.")
        _require(
            0 < self.heads <= self.width and self.width % self.heads == 0,
            f"SADP's width ({self.width}) must be a positive multiple of its heads ({self.heads}).",
        )


@dataclass(frozen=True, kw_only=True)
class ParserSettings:
    """With `sadp` the graph is SADP's, and a `dyngl` beside it is blended in. Else it is DynGL's."""

    sadp: SADPSettings | None = None
    dyngl: DynGLSettings | None = None
    tree_width: int = 256
    dropout: float = 0.2

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        sadp = data["sadp"] and SADPSettings(**data["sadp"])
        dyngl = data["dyngl"] and DynGLSettings(**data["dyngl"])
        return cls(**{**data, "sadp": sadp, "dyngl": dyngl})
