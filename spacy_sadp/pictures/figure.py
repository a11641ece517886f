"""What a picture of one sentence shows, as plain words and edges."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from ..graph.arcs import Arc
from ..graph.labels import STEP_SEPARATOR, relation_of

# A dropped edge is in the basic tree but not in the graph.
Role = Literal["basic", "added", "dropped"]


class FigureWord(NamedTuple):
    text: str
    tag: str = ""
    step: int = 1  # its hierarchy, for the pictures that show them


class FigureEdge(NamedTuple):
    """Words are numbered from 1, and head 0 is the root."""

    head: int
    dependent: int
    label: str
    score: float | None
    role: Role
    mistaken: bool = False


class Figure(NamedTuple):
    words: Sequence[FigureWord]
    links: Sequence[FigureEdge]
    text: str = ""

    def cropped(self, start: int, end: int, text: str) -> "Figure":
        """The figure of `words[start:end]` and the edges among them."""
        links = [
            link._replace(head=link.head and link.head - start, dependent=link.dependent - start)
            for link in self.links
            if start < link.dependent <= end and (not link.head or start < link.head <= end)
        ]
        return Figure(self.words[start:end], links, text)


def graph_links(
    tree: Sequence[Arc], graph: Sequence[Arc], mistakes: Collection[Arc] = ()
) -> list[FigureEdge]:
    """With no tree nothing was added to one, so every edge counts as basic."""
    return [
        FigureEdge(*arc, "basic" if not tree or _is_basic(arc, tree) else "added", arc in mistakes)
        for arc in graph
    ]


def dropped_links(tree: Sequence[Arc], graph: Sequence[Arc]) -> list[FigureEdge]:
    kept = {arc.dependent for arc in graph if tree and _is_basic(arc, tree)}
    return [FigureEdge(*arc, "dropped") for arc in tree if arc.dependent not in kept]


def _is_basic(arc: Arc, tree: Sequence[Arc]) -> bool:
    basic = tree[arc.dependent - 1]
    same_relation = STEP_SEPARATOR not in arc.label and relation_of(arc.label) == relation_of(basic.label)
    return basic.head == arc.head and same_relation
