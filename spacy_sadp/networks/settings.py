"""The shapes of the networks. They are saved with the weights, which are always loaded by them."""

from dataclasses import dataclass
from typing import Any, Self

from ..graph.tasks import ENHANCED, SEMANTIC, TASKS

# The tagger's columns. A grammar chooses the first three together, and lemma edits depend on the word.
TAG_COLUMNS = UPOS, XPOS, FEATS = ("upos", "xpos", "feats")
LEMMA_EDIT, LEMMA_CASE = "lemma_edit", "lemma_case"


def _require(condition: bool, message: str) -> None:
    if not condition:
        raise ValueError(message)


def _require_choice(setting: str, value: str, *choices: str) -> None:
    listed = " or ".join(f'"{choice}"' for choice in choices)
    _require(value in choices, f"{setting} must be {listed}, not {value!r}.")


@dataclass(frozen=True, kw_only=True)
class Tuning:
    """What training changes in a pretrained encoder."""

    base: str = ""  # its name on the hub, or its folder
    trainable: str = "all"
    adapter_rank: int = 0
    frozen_layers: int = 0  # the lowest ones, which then need no backward pass

    def __post_init__(self) -> None:
        _require_choice("The encoder's trainable", self.trainable, "all", "layers", "none")
        _require(self.adapter_rank >= 0, f"The adapter's rank must be 0 or more, not {self.adapter_rank}.")
        _require(self.frozen_layers >= 0, f"frozen_layers must be 0 or more, not {self.frozen_layers}.")


@dataclass(frozen=True, kw_only=True)
class BiLSTMSettings:
    width: int  # of both directions together
    depth: int
    feature_width: int
    rows: int
    words: bool
    static_vectors: bool
    characters: bool
    tags: str | None
    lemmas: bool
    dropout: float

    def __post_init__(self) -> None:
        for name, size in (("width", self.width), ("feature_width", self.feature_width)):
            _require(
                size > 0 and size % 2 == 0, f"The BiLSTM's {name} must be positive and even, not {size}."
            )
        if self.tags is not None:
            _require_choice("The BiLSTM's tags", self.tags, "xpos", "upos")


@dataclass(frozen=True, kw_only=True)
class DynGLSettings:
    width: int = 256
    depth: int = 2
    gnn: str = "gat"
    adjacency: str = "soft"
    second_order: int = 0  # iterations of mean-field inference
    spanning_tree: bool = False
    structure_weight: float = 0.5
    edge_weight: float = 1.0
    label_weight: float = 1.0

    def __post_init__(self) -> None:
        _require_choice("DynGL's gnn", self.gnn, "gcn", "gat")
        _require_choice("DynGL's adjacency", self.adjacency, "soft", "hard", "static")
        _require(self.depth >= 0, f"DynGL's depth must be 0 or more, not {self.depth}.")
        _require(self.depth > 0 or not self.is_static, "A static adjacency needs a depth of 1 or more.")
        _require(self.second_order >= 0, f"DynGL's second_order must be 0 or more, not {self.second_order}.")
        _require(
            self.width > 0 and self.width % 4 == 0,
            f"DynGL's width must be a positive multiple of 4, not {self.width}.",
        )

    @property
    def is_static(self) -> bool:
        return self.adjacency == "static"


@dataclass(frozen=True, kw_only=True)
class SADPSettings:
    width: int = 256
    depth: int = 2
    heads: int = 8
    order: str = "hierarchy"
    random_steps: int = 0  # with the order "words", how many updates come first in random order
    implicit_edges: str = "all"
    explicit_edges: bool = True
    positions: bool = True
    label_messages: str = "scaled"
    back_edges: str = "learned"
    layer_dropout: float = 0.0
    output_dropout: float = 0.0

    def __post_init__(self) -> None:
        _require(self.depth >= 1, f"SADP's depth must be 1 or more, not {self.depth}.")
        _require(
            0 < self.heads <= self.width and self.width % self.heads == 0,
            f"SADP's width ({self.width}) must be a positive multiple of its heads ({self.heads}).",
        )
        _require_choice("SADP's order", self.order, "hierarchy", "words", "random")
        _require(self.order == "words" or not self.random_steps, 'random_steps needs the order "words".')
        _require_choice("SADP's implicit_edges", self.implicit_edges, "all", "earlier", "none")
        _require_choice("SADP's label_messages", self.label_messages, "scaled", "matrix")
        _require_choice("SADP's back_edges", self.back_edges, "learned", "rule")

    @property
    def is_serial(self) -> bool:
        """Whether a step adds one word, and not a whole hierarchy."""
        return self.order != "hierarchy"


@dataclass(frozen=True, kw_only=True)
class ParserSettings:
    """With `sadp` the graph is SADP's, and a `dyngl` beside it is blended in. Else it is DynGL's."""

    sadp: SADPSettings | None = None
    dyngl: DynGLSettings | None = None
    task: str = ENHANCED
    tree_width: int = 256
    dropout: float = 0.2

    def __post_init__(self) -> None:
        _require_choice("The task", self.task, *TASKS)
        _require(
            self.sadp is None or self.task != SEMANTIC,
            "SADP generates a graph from its root, so it cannot parse semantic graphs, which leave words "
            "unattached. Use dyngl_parser.",
        )
        _require(
            self.task == ENHANCED or self.dyngl is None or not self.dyngl.spanning_tree,
            'spanning_tree is for the task "enhanced".',
        )

    @property
    def reads_graph(self) -> bool:
        """Whether the network needs a first parser's graph."""
        return self.dyngl is not None and self.dyngl.is_static

    @property
    def takes_grammar(self) -> bool:
        """Whether it can decode under one. The papers' baselines and ablations have ways of their own."""
        is_plain_sadp = self.sadp is None or (not self.sadp.is_serial and self.sadp.back_edges == "learned")
        return self.task == ENHANCED and is_plain_sadp and not (self.dyngl and self.dyngl.spanning_tree)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        sadp = data["sadp"] and SADPSettings(**data["sadp"])
        dyngl = data["dyngl"] and DynGLSettings(**data["dyngl"])
        return cls(**{**data, "sadp": sadp, "dyngl": dyngl})
