"""A match in plain numbers, and the limits on finding them."""

from collections.abc import Mapping
from typing import NamedTuple

from ...graph.arcs import Arc
from .errors import PatternError, quoted
from .sentence_graph import SentenceGraph

MAX_STEPS = 1_000_000
MAX_MATCHES = 100_000


class Found(NamedTuple):
    words: tuple[int, ...]  # one for each node that matched, in the pattern's order
    nodes: Mapping[str, int]
    edges: Mapping[str, Arc]


class Budget:
    """What one pattern may spend on one sentence."""

    def __init__(self, graph: SentenceGraph) -> None:
        self._graph = graph
        self._steps = 0

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MAX_STEPS:
            raise self._exceeded(f"needs over {MAX_STEPS:,} steps")

    def allow_matches(self, count: int) -> None:
        if count > MAX_MATCHES:
            raise self._exceeded(f"has over {MAX_MATCHES:,} matches")

    def _exceeded(self, what: str) -> PatternError:
        return PatternError(
            0,
            f"the pattern {what} in the sentence {quoted(self._graph.text)}. "
            "Narrow it with labels or attributes, or use fewer nodes.",
        )
