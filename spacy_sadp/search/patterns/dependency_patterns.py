"""The patterns of spaCy's DependencyMatcher, over the graph. spaCy's Matcher tests the single tokens."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from spacy.matcher import DependencyMatcher, Matcher
from spacy.vocab import Vocab

from .attributes import EXTENSION, missing
from .copulas import dependency_doubts
from .dep_test import DepTest
from .doc_graph import DocGraph
from .errors import PatternError
from .grammar import MAX_NODES
from .labels import KnownLabels
from .relations import SIBLINGS, Arrival, arrivals, lies
from .results import Budget, Found

_IN_SEMGREX = {".*": "..", ";": "-", ";*": "--"}
# Matcher notices a missing annotation only in some kinds of test, and missing entities in none.
_ANNOTATIONS = {
    **{"LEMMA": "lemma", "TAG": "tag", "POS": "upos", "MORPH": "morph"},
    **dict.fromkeys(("ENT_TYPE", "ENT_IOB", "ENT_ID", "ENT_KB_ID"), "ent_type"),
}


class _Node(NamedTuple):
    left: int
    relation: str  # empty for the anchor
    dep: DepTest | None


class DependencyPattern:
    edge_names: tuple[str, ...] = ()

    def __init__(self, vocab: Vocab, pattern: list[dict[str, Any]], key: str, validate: bool) -> None:
        _check(vocab, pattern, key, validate)
        self._key = key
        self.doubts = dependency_doubts(pattern, key)
        self.node_names = tuple(node["RIGHT_ID"] for node in pattern)
        self._tokens = Matcher(vocab, validate=False)
        self._nodes: list[_Node] = []
        self._attributes: set[str] = set()
        for index, node in enumerate(pattern):
            attributes = {_upper(name): value for name, value in node["RIGHT_ATTRS"].items()}
            # A negated token is negated as a whole, so its DEP cannot be tested apart.
            dep = (
                DepTest(attributes.pop("DEP"))
                if "DEP" in attributes and attributes.get("OP") != "!"
                else None
            )
            self._tokens.add(str(index), [[attributes]])
            left = self.node_names.index(node["LEFT_ID"]) if index else 0
            self._nodes.append(_Node(left, node.get("REL_OP", ""), dep))
            self._attributes |= {EXTENSION + name for name in attributes.get("_", ())}
            self._attributes |= {_ANNOTATIONS[name] for name in attributes if name in _ANNOTATIONS}
        self._keys = [vocab.strings[str(index)] for index in range(len(pattern))]

    def label_doubts(self, known: KnownLabels) -> list[str]:
        return [
            f"Pattern {self._key!r}, node {name!r}: {doubt}"
            for name, node in zip(self.node_names, self._nodes, strict=True)
            for label in (node.dep.labels if node.dep else ())
            for doubt in known.doubts_about_name(label)
        ]

    def search_doc(self, graphs: Sequence[DocGraph], seen: set[tuple]) -> list[list[Found]]:
        if not graphs:
            return []
        try:
            for attribute in sorted(self._attributes):
                if not graphs[0].has(attribute):
                    raise missing(attribute, 0, "the Doc")
            span = graphs[0].doc[graphs[0].span.start : graphs[-1].span.end]
            fitting = {(key, span.start + start) for key, start, _ in self._tokens(span)}
            return [self._search(graph, fitting) for graph in graphs]
        except PatternError as error:
            raise ValueError(f"Pattern {self._key!r}: {error.problem}") from None

    def _search(self, graph: DocGraph, fitting: set[tuple[int, int]]) -> list[Found]:
        budget = Budget(graph)
        candidates = [
            {
                word
                for word in graph.words
                if (key, graph.parsed.tokens[word - 1]) in fitting
                and (
                    node.dep is None
                    or any(node.dep.accepts(graph, arc) for arc in graph.edges.incoming[word])
                )
            }
            for key, node in zip(self._keys, self._nodes, strict=True)
        ]
        # The pattern is a tree. Once it is pruned from its leaves up, every partial match can be completed.
        links: list[dict[int, list[int]]] = [{} for _ in self._nodes]
        for index in range(len(self._nodes) - 1, 0, -1):
            left = self._nodes[index].left
            for word in candidates[left] if candidates[index] else ():
                if others := candidates[index].intersection(self._related(graph, word, index, budget)):
                    links[index][word] = sorted(others)
            candidates[left] = set(links[index])
        matches: list[tuple[int, ...]] = [(word,) for word in sorted(candidates[0])]
        for node, linked in zip(self._nodes[1:], links[1:], strict=True):
            count = sum(len(linked[words[node.left]]) for words in matches)
            budget.allow_matches(count)
            budget.spend(count)
            matches = [(*words, other) for words in matches for other in linked[words[node.left]]]
        return [Found(words, dict(zip(self.node_names, words, strict=True)), {}) for words in matches]

    def _related(self, graph: DocGraph, word: int, index: int, budget: Budget) -> Iterator[int]:
        left, relation, dep = self._nodes[index]
        ways: list[Arrival] = arrivals(graph, word, _IN_SEMGREX.get(relation, relation))
        if relation in SIBLINGS and word in graph.roots:
            # In spaCy a root is its own head, so DependencyMatcher takes its children for its siblings.
            ways += [way for way in arrivals(graph, word, ">") if lies(way[0], relation[1:], word)]
        budget.spend(1 + len(ways))
        # DEP describes the edge that leads down to a node or, if none does, the edges that lead up from it.
        if relation[0] != ">":
            leads_up = (
                relation[0] == "<" and relation != "<<" and not self._nodes[left].relation.startswith(">")
            )
            dep = self._nodes[left].dep if leads_up else None
        return (other for other, arc in ways if dep is None or (arc and dep.accepts(graph, arc)))


def _upper(name: str) -> str:
    """spaCy also takes the number of an attribute."""
    return name.upper() if isinstance(name, str) else name


def _check(vocab: Vocab, pattern: list[dict[str, Any]], key: str, validate: bool) -> None:
    if len(pattern) > MAX_NODES:
        raise ValueError(f"Pattern {key!r} has over {MAX_NODES} nodes. Split it.")
    for index, node in enumerate(pattern):
        place = f"Pattern {key!r}, node {index}"
        if not isinstance(node, dict) or not isinstance(node.get("RIGHT_ATTRS"), dict):
            raise ValueError(f"{place}: each node is a dict, whose RIGHT_ATTRS is a dict. {{}} is any word.")
        for name, value in node["RIGHT_ATTRS"].items():
            if _upper(name) == "OP" and value not in ("!", "1"):
                raise ValueError(f"{place}: the operator {value!r} is not supported. A node is one word.")
    try:
        DependencyMatcher(vocab, validate=validate).add(key, [pattern])
    except ValueError:
        raise
    except Exception as error:
        # spaCy lets TypeError, re.error and others through for values that it cannot use.
        raise ValueError(f"Pattern {key!r} is not valid: {error}. Pass validate=True for details.") from None
