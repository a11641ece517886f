"""A stretch of gold and the same stretch of system output, with their words and edges paired."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from ..formats.sentence import Sentence
from ..graph.arcs import Arc
from ..graph.labels import relation_of
from .alignment import Stretch, align_words, paired_passages

ROOT = -1

# An edge's head, dependent and label, with words under names that both sides share.
EdgeKey = tuple[int, int, str]


class Parse(NamedTuple):
    """One side's edges for a sentence. `names[n]` is the shared name of its node n."""

    sentence: Sentence
    names: list[int]
    arcs: list[Arc]

    def edges(self) -> list[EdgeKey]:
        return [(self.names[arc.head], self.names[arc.dependent], arc.label) for arc in self.arcs]


class Parses(NamedTuple):
    gold: list[Parse]
    system: list[Parse]

    def edge_sets(self) -> tuple[set[EdgeKey], set[EdgeKey]]:
        gold, system = ({key for parse in side for key in parse.edges()} for side in self)
        return gold, system


class Comparison:
    def __init__(self, gold: Stretch, system: Stretch) -> None:
        self.gold, self.system = gold, system
        self.pairs = align_words(gold.words, system.words)
        # An aligned system word takes the number of its gold word, and any other a number that gold lacks.
        self._gold_names = list(range(len(gold.words)))
        self._system_names = [len(gold.words) + index for index in range(len(system.words))]
        for g, s in self.pairs:
            self._system_names[s] = g

    @cached_property
    def graphs(self) -> Parses:
        """The edges that ELAS counts."""
        return self._parses(Sentence.graph)

    @cached_property
    def trees(self) -> Parses:
        """The edges that LAS counts."""
        return self._parses(lambda s: [arc._replace(label=relation_of(arc.label)) for arc in s.tree()])

    def _parses(self, arcs_of: Callable[[Sentence], list[Arc]]) -> Parses:
        def side(passage: Stretch, names: list[int]) -> Iterator[Parse]:
            start = 0
            for sentence in passage.sentences:
                yield Parse(sentence, [ROOT, *names[start : start + len(sentence.words)]], arcs_of(sentence))
                start += len(sentence.words)

        return Parses(list(side(self.gold, self._gold_names)), list(side(self.system, self._system_names)))


def compare(gold: Iterable[Sentence], system: Iterable[Sentence]) -> Iterator[Comparison]:
    return (Comparison(expected, found) for expected, found in paired_passages(gold, system))
