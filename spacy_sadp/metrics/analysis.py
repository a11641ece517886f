"""Scores, breakdowns and the worst sentences, from one pass over both files."""

import heapq
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..formats.sentence import Sentence
from .breakdowns import Breakdowns
from .comparison import Comparison, Parses, compare
from .scores import Scores, Tally


class Evaluation(NamedTuple):
    scores: dict[str, float]
    metric: str
    """Whose edges the rest counts: "elas", or "las" when gold has only basic trees."""
    breakdowns: dict[str, dict[str, Tally]]
    worst: list[Parses]
    """The passages with the most missing and wrong edges, the worst first."""


def analyse(
    gold: Iterable[Sentence], system: Iterable[Sentence], by: Sequence[str] = (), worst: int = 0
) -> Evaluation:
    scores, in_graphs, in_trees = Scores(), _Findings(by, worst), _Findings(by, worst)
    for place, comparison in enumerate(compare(gold, system)):
        scores.add(comparison)
        in_graphs.add(place, comparison, comparison.graphs)
        if not scores.gold_has_graphs:
            in_trees.add(place, comparison, comparison.trees)
    metric, findings = ("elas", in_graphs) if scores.gold_has_graphs else ("las", in_trees)
    return Evaluation(scores.percentages(), metric, findings.breakdowns.tables(), findings.worst())


class _Findings:
    def __init__(self, by: Sequence[str], kept: int) -> None:
        self.breakdowns = Breakdowns(by)
        self._kept = kept
        self._heap: list[tuple[int, int, Parses]] = []

    def add(self, place: int, comparison: Comparison, parses: Parses) -> None:
        self.breakdowns.add(comparison, parses)
        if self._kept:
            expected, found = parses.edge_sets()
            if mistakes := len(expected ^ found):
                heapq.heappush(self._heap, (mistakes, -place, parses))
            if len(self._heap) > self._kept:
                heapq.heappop(self._heap)

    def worst(self) -> list[Parses]:
        return [parses for _, _, parses in sorted(self._heap, reverse=True)]
