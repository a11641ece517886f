"""The parts of a parsed Semgrex pattern."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from .attributes import Condition
from .relations import Depth
from .values import Value


@dataclass(frozen=True, eq=False)
class Node:
    """`{...}=name`, or `!{...}=name`."""

    conditions: tuple[Condition, ...]
    is_root: bool
    negated: bool
    name: str | None


@dataclass(frozen=True, eq=False)
class Choice:
    """`[{...} | {...}]`, or `![...]`."""

    options: "tuple[Node | Choice, ...]"
    negated: bool


@dataclass(frozen=True, eq=False)
class Step:
    """A relation from the present word to a `target`, from which `then` goes on."""

    relation: str
    target: Node | Choice
    then: "Part | None" = None
    label: Value | None = None
    depth: Depth | None = None
    name: str | None = None
    same_edge: bool = False  # whether a repeated name needs the same edge, or only the same label

    @cached_property
    def needed_next(self) -> "list[Step]":
        """The steps from the target that no match can do without."""
        return list(needed_steps(self.then))


@dataclass(frozen=True, eq=False)
class All:
    parts: "tuple[Part, ...]"
    # For each part, whether it shares no name with those before it, so that they cannot make it fail.
    independent: tuple[bool, ...]


@dataclass(frozen=True, eq=False)
class Either:
    parts: "tuple[Part, ...]"


@dataclass(frozen=True, eq=False)
class Not:
    part: "Part"


@dataclass(frozen=True, eq=False)
class Maybe:
    part: "Part"


Part: TypeAlias = Step | All | Either | Not | Maybe


def needed_steps(part: Part | None) -> Iterator[Step]:
    if isinstance(part, Step):
        yield part
    elif isinstance(part, All):
        for each in part.parts:
            yield from needed_steps(each)
