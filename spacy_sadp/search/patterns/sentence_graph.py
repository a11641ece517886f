"""One sentence as patterns see it, whether it comes from a Doc or from CoNLL-U."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from ...graph.arcs import Arc
from ...graph.index import EdgeIndex
from ...graph.labels import STEP_SEPARATOR


class Place(NamedTuple):
    i: int
    start: int
    end: int
    text: str
    lemma: str | None
    upos: str | None
    tag: str | None


class SentenceGraph(ABC):
    words: range  # numbered from 1, as in arcs

    @abstractmethod
    def _read_arcs(self) -> Sequence[Arc]:
        """The edges among `words` and from the root, ordered by dependent, head and label."""

    @abstractmethod
    def values(self, attribute: str) -> Sequence[str | None]:
        """One for each of `words`. None where the word has no such value."""

    @abstractmethod
    def has(self, attribute: str) -> bool: ...

    @property
    @abstractmethod
    def tree(self) -> Sequence[Arc]:
        """Of the whole sentence. Empty if it has none."""

    @abstractmethod
    def place(self, word: int) -> Place: ...

    @property
    @abstractmethod
    def text(self) -> str:
        """From the start of the first word to the end of the last."""

    @cached_property
    def arcs(self) -> Sequence[Arc]:
        return self._read_arcs()

    @cached_property
    def edges(self) -> EdgeIndex:
        return EdgeIndex(self.words.stop - 1, self.arcs)

    @cached_property
    def roots(self) -> set[int]:
        """A path from the root leads through an elided word, which is the real root."""
        return {arc.dependent for arc in self.edges.outgoing[0] if STEP_SEPARATOR not in arc.label}
