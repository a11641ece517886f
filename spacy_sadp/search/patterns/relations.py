"""Where each of Semgrex's relations leads from a word."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from ...graph.arcs import Arc
from .sentence_graph import SentenceGraph

ANYWHERE = ":"
ONE_EDGE = frozenset({">", "<", "<>", ">++", ">--", "<++", "<--"})
CHAINS = frozenset({">>", "<<"})
SIBLINGS = frozenset({"$+", "$-", "$++", "$--"})

# A word, and the last edge on the way to it if the relation follows edges.
Arrival: TypeAlias = tuple[int, Arc | None]


class Depth(NamedTuple):
    least: int
    most: int


def arrivals(graph: SentenceGraph, word: int, relation: str, depth: Depth | None = None) -> list[Arrival]:
    """A word comes once for each edge that can be the last on the way to it."""
    if relation in CHAINS:
        return _chain(graph, word, relation[0], depth or Depth(1, len(graph.words)))
    if relation == "<>":
        return _neighbours(graph, word, ">") + _neighbours(graph, word, "<")
    if relation[0] in "<>":
        found = _neighbours(graph, word, relation[0])
        return [way for way in found if lies(way[0], relation[1:], word)] if relation[1:] else found
    if relation in SIBLINGS:
        heads = {arc.head for arc in graph.edges.incoming[word] if arc.head}
        siblings = {arc.dependent for head in heads for arc in graph.edges.outgoing[head]}
        return [(other, None) for other in sorted(siblings) if lies(other, relation[1:], word)]
    return [(other, None) for other in _in_order(graph.words, word, relation)]


def lies(other: int, side: str, word: int) -> bool:
    """side: `+` just right of the word, `++` anywhere right of it, `-` and `--` the same to the left."""
    distance = other - word if side[0] == "+" else word - other
    return distance == 1 if len(side) == 1 else distance > 0


def _in_order(words: range, word: int, relation: str) -> Iterable[int]:
    before, after = range(words.start, word), range(word + 1, words.stop)
    return {"==": (word,), ".": after[:1], "..": after, "-": before[-1:], "--": before}[relation]


def _neighbours(graph: SentenceGraph, word: int, direction: str) -> list[Arrival]:
    if direction == ">":
        return [(arc.dependent, arc) for arc in graph.edges.outgoing[word]]
    return [(arc.head, arc) for arc in graph.edges.incoming[word] if arc.head]


def _chain(graph: SentenceGraph, word: int, direction: str, depth: Depth) -> list[Arrival]:
    """Chains may pass a word twice, so on a cycle a word is its own descendant."""
    layer = {word}
    for _ in range(depth.least - 1):
        layer = {other for start in layer for other, _ in _neighbours(graph, start, direction)}
    found: list[Arrival] = []
    seen = set(layer)
    for _ in range(max(depth.least, 1), depth.most + 1):
        if not layer:
            break
        reached = [way for start in sorted(layer) for way in _neighbours(graph, start, direction)]
        found += reached
        layer = {other for other, _ in reached} - seen
        seen |= layer
    return sorted(found, key=lambda way: way[0])
