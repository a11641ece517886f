"""Edge scores in groups. Each edge is in one group, so the groups' counts add up to those of the whole."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..graph.labels import relation_of
from .comparison import Comparison, Parse, Parses
from .enhancements import KINDS, enhancement_kinds
from .scores import Tally


class _Ranges:
    """Names such as "1-10", "11-20" and "21+" for the numbers up to each of `ends`, and beyond."""

    def __init__(self, first: int, ends: Sequence[int]) -> None:
        starts = [first, *(end + 1 for end in ends)]
        self._ends = ends
        self.names = [str(a) if a == b else f"{a}-{b}" for a, b in zip(starts, ends, strict=False)]
        self.names.append(f"{starts[-1]}+")

    def of(self, number: int) -> str:
        return self.names[bisect_left(self._ends, number)]


_SENTENCE_LENGTHS = _Ranges(1, (10, 20, 30, 40, 50, 60))
_EDGE_LENGTHS = _Ranges(0, (0, 1, 2, 3, 4, 7, 10, 20))


class _Grouping(NamedTuple):
    groups: Callable[[Parse, Sequence[int]], list[str]]
    """The group of each arc, given the length of the gold sentence that each word lies in."""
    order: Sequence[str] = ()


GROUPINGS = {
    "label": _Grouping(lambda parse, _: [arc.label for arc in parse.arcs]),
    "relation": _Grouping(lambda parse, _: [relation_of(arc.label) for arc in parse.arcs]),
    "sentence-length": _Grouping(
        lambda parse, lengths: [_SENTENCE_LENGTHS.of(lengths[arc.dependent - 1]) for arc in parse.arcs],
        _SENTENCE_LENGTHS.names,
    ),
    "edge-length": _Grouping(
        lambda parse, _: [_EDGE_LENGTHS.of(abs(h - d)) if h else "root" for h, d, _, _ in parse.arcs],
        ["root", *_EDGE_LENGTHS.names],
    ),
    "enhancement": _Grouping(lambda parse, _: enhancement_kinds(parse.sentence.tree(), parse.arcs), KINDS),
}


class Breakdowns:
    def __init__(self, names: Sequence[str]) -> None:
        self._tallies: dict[str, dict[str, Tally]] = {name: defaultdict(Tally) for name in names}

    def add(self, comparison: Comparison, parses: Parses) -> None:
        """A right edge counts in its gold group. The others count where their own file puts them."""
        if not self._tallies:
            return
        expected, found = parses.edge_sets()
        gold_lengths, system_lengths = _gold_sentence_lengths(comparison)
        for name, tallies in self._tallies.items():
            groups = GROUPINGS[name].groups
            for parse, lengths in zip(parses.gold, gold_lengths, strict=True):
                for edge, group in zip(parse.edges(), groups(parse, lengths), strict=True):
                    tallies[group].add(correct=edge in found, gold=1, system=edge in found)
            for parse, lengths in zip(parses.system, system_lengths, strict=True):
                for edge, group in zip(parse.edges(), groups(parse, lengths), strict=True):
                    if edge not in expected:
                        tallies[group].add(correct=0, gold=0, system=1)

    def tables(self) -> dict[str, dict[str, Tally]]:
        """The groups that have an edge, in their natural order or else the commonest first."""
        tables = {}
        for name, tallies in self._tallies.items():
            commonest = sorted((-tally.gold, -tally.system, group) for group, tally in tallies.items())
            order = GROUPINGS[name].order or [group for _, _, group in commonest]
            tables[name] = {group: tallies[group] for group in order if group in tallies}
        return tables


def _gold_sentence_lengths(comparison: Comparison) -> tuple[list[list[int]], list[list[int]]]:
    """For each word of each sentence of each side, the length of the gold sentence at its place."""
    sizes = [len(sentence.words) for sentence in comparison.gold.sentences]
    starts = [start for start, _ in comparison.gold.sentence_spans]
    at_word = (
        sizes[bisect_right(starts, word.start) - 1] if sizes else 1 for word in comparison.system.words
    )
    system = [[next(at_word) for _ in sentence.words] for sentence in comparison.system.sentences]
    return [[size] * size for size in sizes], system
