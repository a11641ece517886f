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
    matched: bool = False  # by a search
    number: int = 0  # in its sentence, where the figure is one row of that
    echo: str = ""  # for a head that is repeated in its dependent's row, an arrow to its own

    @property
    def caption(self) -> str:
        return f"{self.echo} {self.text}" if self.echo else self.text


class FigureEdge(NamedTuple):
    """Words are numbered from 1, and head 0 is the root."""

    head: int
    dependent: int
    label: str
    score: float | None
    role: Role
    mistaken: bool = False
    matched: bool = False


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

    def without_punctuation(self) -> "Figure":
        """A mark stays if it has a dependent or was matched, or if there is nothing else."""
        hidden = {link.dependent for link in self.links if link.label == "punct"}
        hidden -= {link.head for link in self.links}
        kept = [n for n, word in enumerate(self.words, 1) if n not in hidden or word.matched]
        place = {0: 0} | {number: index for index, number in enumerate(kept, 1)}
        links = [
            link._replace(head=place[link.head], dependent=place[link.dependent])
            for link in self.links
            if link.dependent in place
        ]
        return Figure([self.words[number - 1] for number in kept], links, self.text) if kept else self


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
