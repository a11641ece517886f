"""A compiled Semgrex pattern."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from .attributes import missing
from .backtracking import Search
from .compiling import Compiler
from .copulas import semgrex_doubts
from .elements import Node, Part, needed_steps
from .errors import PatternError, explain
from .grammar import parse
from .labels import KnownLabels
from .results import Found
from .sentence_graph import SentenceGraph

if TYPE_CHECKING:
    from .doc_graph import DocGraph


class SemgrexPattern:
    def __init__(self, text: str, is_extension: Callable[[str], bool] = lambda name: False) -> None:
        self.text = text
        compiler = Compiler(is_extension)
        try:
            *chains, operation = parse(text).children
            self._pattern = compiler.pattern(chains)
            self._unique = None if operation is None else compiler.unique_names(operation)
            doubts = compiler.doubts + semgrex_doubts(self._pattern)
        except PatternError as error:
            raise self._explained(error) from None
        self._required = list(_required(self._pattern))
        self._labels = compiler.labels
        self.doubts = [explain(text, *doubt) for doubt in doubts]
        self.node_names, self.edge_names = tuple(compiler.nodes), tuple(compiler.edges)
        self.attributes = {test.attribute: test.position for test in reversed(compiler.conditions)}

    def label_doubts(self, known: KnownLabels) -> list[str]:
        try:
            return [
                explain(self.text, label.position, doubt)
                for label in self._labels
                for doubt in known.doubts_about(label)
            ]
        except PatternError as error:
            raise self._explained(error) from None

    def search(self, graph: SentenceGraph, seen: set[tuple]) -> list[Found]:
        """seen: what `:: uniq` has met so far. It is added to."""
        try:
            matches = Search(graph).matches(self._pattern, self._required)
        except PatternError as error:
            raise self._explained(error) from None
        if self._unique is None:
            return matches
        fresh = []
        for found in matches:
            key = tuple(graph.place(found.nodes[n]).text if n in found.nodes else None for n in self._unique)
            if key not in seen:
                seen.add(key)
                fresh.append(found)
        return fresh

    def search_doc(self, graphs: "Sequence[DocGraph]", seen: set[tuple]) -> list[list[Found]]:
        """The matches in each sentence of one Doc."""
        for attribute in self.attributes:
            if graphs and not graphs[0].has(attribute):
                raise self.lacking(attribute, "the Doc")
        return [self.search(graph, seen) for graph in graphs]

    def lacking(self, attribute: str, owner: str) -> ValueError:
        return self._explained(missing(attribute, self.attributes[attribute], owner))

    def _explained(self, error: PatternError) -> ValueError:
        return ValueError(explain(self.text, error.position, error.problem))


def _required(part: Part | None) -> Iterator[Node]:
    for step in needed_steps(part):
        if isinstance(step.target, Node) and step.target.conditions:
            yield step.target
        yield from _required(step.then)
