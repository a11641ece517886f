"""Every way in which a sentence satisfies a Semgrex pattern."""

from collections.abc import Iterator, Sequence
from itertools import compress

from ...graph.arcs import Arc
from .elements import All, Choice, Either, Maybe, Node, Not, Part, Step
from .relations import ANYWHERE, CHAINS, Arrival, arrivals
from .results import Budget, Found
from .sentence_graph import SentenceGraph


class Search:
    """Holds all that changes during a search, so that threads can share a pattern."""

    def __init__(self, graph: SentenceGraph) -> None:
        self._graph = graph
        self._budget = Budget(graph)
        self._described: dict[Node, set[int]] = {}
        self._arrivals: dict[tuple[Step, int], list[Arrival]] = {}

    def matches(self, pattern: Part, required: Sequence[Node]) -> list[Found]:
        """required: nodes that every match needs. They rule out most sentences before any edge is read."""
        matches: list[Found] = []
        if all(map(self._fitting, required)):
            for found in self._ways(pattern, 0, Found((), {}, {})):
                matches.append(found)
                self._budget.allow_matches(len(matches))
        return matches

    def _ways(self, part: Part, word: int, found: Found) -> Iterator[Found]:
        """Each extension of `found` that satisfies `part`, seen from `word`."""
        if isinstance(part, Step):
            return self._step(part, word, found)
        if isinstance(part, All):
            return self._all(part, word, found)
        return self._logical(part, word, found)

    def _logical(self, part: Either | Not | Maybe, word: int, found: Found) -> Iterator[Found]:
        if isinstance(part, Either):
            for option in part.parts:
                yield from self._ways(option, word, found)
            return
        ways = self._ways(part.part, word, found)
        first = next(ways, None)
        if first is None:
            yield found
        elif isinstance(part, Maybe):
            yield first
            yield from ways

    def _all(self, group: All, word: int, found: Found) -> Iterator[Found]:
        # A stack in place of recursion, so that only nesting deepens Python's own.
        stack = [self._ways(group.parts[0], word, found)]
        fresh = True
        while stack:
            extended = next(stack[-1], None)
            if extended is None:
                if fresh and group.independent[len(stack) - 1]:
                    return
                stack.pop()
                fresh = False
            elif len(stack) == len(group.parts):
                yield extended
                fresh = False
            else:
                stack.append(self._ways(group.parts[len(stack)], word, extended))
                fresh = True

    def _step(self, step: Step, word: int, found: Found) -> Iterator[Found]:
        ways = self._arrivals.get((step, word))
        if ways is None:
            ways = self._arrivals[step, word] = self._candidates(step, word)
        self._budget.spend(1 + len(ways))
        for other, arc in ways:
            named = found if step.name is None or arc is None else _with_edge(found, step, arc)
            if named is None:
                continue
            for extended in self._at(step.target, other, named):
                if step.then is None:
                    yield extended
                else:
                    yield from self._ways(step.then, other, extended)

    def _candidates(self, step: Step, word: int) -> list[Arrival]:
        if step.relation == ANYWHERE:
            return [(start, None) for start in self._starts(step)]
        ways = arrivals(self._graph, word, step.relation, step.depth)
        self._budget.spend(len(ways) + (step.depth.least if step.depth else 0))
        if step.label is not None:
            ways = [way for way in ways if way[1] and step.label.matches(way[1].label)]
        if ways and isinstance(step.target, Node) and step.target.conditions:
            fitting = self._fitting(step.target)
            ways = [way for way in ways if way[0] in fitting]
        if step.relation not in CHAINS:
            return ways
        distinct: dict[tuple[int, str | None], Arrival] = {}
        for other, arc in ways:
            distinct.setdefault((other, arc.label if step.name and arc else None), (other, arc))
        return list(distinct.values())

    def _starts(self, step: Step) -> list[int]:
        """The words worth trying first: those that fit the node and have the edges that it needs."""
        graph, target = self._graph, step.target
        words = self._fitting(target) if isinstance(target, Node) and target.conditions else set(graph.words)
        for needed in step.needed_next:
            if words and needed.label is not None and needed.relation in (">", "<"):
                arcs = [arc for arc in graph.arcs if needed.label.matches(arc.label)]
                words = words & {arc.head if needed.relation == ">" else arc.dependent for arc in arcs}
        return sorted(words)

    def _at(self, target: Node | Choice, word: int, found: Found) -> list[Found]:
        words, nodes, edges = found
        if isinstance(target, Choice):
            self._budget.spend(len(target.options))
            ways = [way for option in target.options for way in self._at(option, word, found)]
            if not target.negated:
                return ways
            fits = not ways
        elif target.name is None or target.name not in nodes:
            fits = word in self._fitting(target)
            if fits and target.name is not None:
                nodes = {**nodes, target.name: word}
        elif target.conditions or target.is_root:
            fits = nodes[target.name] == word and word in self._fitting(target)
        else:
            fits = (nodes[target.name] == word) != target.negated
        return [Found((*words, word), nodes, edges)] if fits else []

    def _fitting(self, node: Node) -> set[int]:
        if node not in self._described:
            graph = self._graph
            fitting = set(graph.roots if node.is_root else graph.words)
            for condition in node.conditions:
                fitting &= set(compress(graph.words, map(condition.holds, graph.values(condition.attribute))))
            self._described[node] = set(graph.words) - fitting if node.negated else fitting
        return self._described[node]


def _with_edge(found: Found, step: Step, arc: Arc) -> Found | None:
    assert step.name is not None
    earlier = found.edges.get(step.name)
    if earlier is None:
        return found._replace(edges={**found.edges, step.name: arc})
    return found if (earlier == arc if step.same_edge else earlier.label == arc.label) else None
