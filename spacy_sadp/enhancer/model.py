"""The enhancer: from a sentence with a basic tree to its enhanced graph."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from ..formats.deps import format_deps
from ..formats.sentence import EmptyNode, Sentence, Word
from ..graph.arcs import Arc
from ..graph.empty_nodes import Link, NodeId
from ..graph.index import EdgeIndex
from ..graph.labels import relation_of
from ..graph.markers import MarkerTable
from ..languages import Enhancement
from .features import Bags
from .marker_rules import MarkerRules
from .network import Network
from .paths import DOWN, UP, Path, PathFinder
from .pronouns import to_antecedents, without_refs
from .templates import COPY, NO_EDGE, labels_of
from .tree import ORPHAN, Tree

# Candidates at a time, which bounds the memory that a huge sentence takes.
_BATCH = 2000
# The steps through the tree that an enhancement's edges take.
_STEPS = {"conjuncts": (UP + "conj", DOWN + "conj"), "control": (DOWN + "xcomp",)}

ScoredLinks = dict[Link, float]


class Choices(NamedTuple):
    """The templates that a signature can take. If there is only one, `share` is its score."""

    templates: Sequence[str]
    share: float


@dataclass
class Enhancer:
    """choices: for each signature of a path that can be an edge.
    templates: the network's outputs.
    markers: a table learned from one treebank, by an enhancer that reads words; or rules for any language.
    gapping: whether orphans are resolved into empty nodes.
    omitted: what is not added, because the language's treebanks do without it.
    """

    choices: dict[str, Choices]
    templates: list[str]
    network: Network
    markers: MarkerTable | MarkerRules
    gapping: bool
    omitted: frozenset[Enhancement] = frozenset()

    @property
    def lexical(self) -> bool:
        return isinstance(self.markers, MarkerTable)

    def enhance(self, sentences: Iterable[Sentence]) -> Iterator[Sentence]:
        """Copies of the sentences with new DEPS and empty nodes."""
        return (with_links(sentence, self.predict(sentence)) for sentence in sentences)

    def predict(self, sentence: Sentence) -> ScoredLinks:
        tree = Tree(sentence, self.gapping)
        graph: list[Arc] = []
        candidates = self._finder.candidates(tree)
        while paths := list(islice(candidates, _BATCH)):
            for path, template, score in self._classify(tree, paths):
                graph += [
                    Arc(path.head, path.dependent, label, score) for label in labels_of(tree, path, template)
                ]
        if "relatives" in self.omitted:
            graph = without_refs(tree, graph)
        if "xsubj" in self.omitted:
            graph = [arc._replace(label=arc.label.removesuffix(":xsubj")) for arc in graph]
        graph = [self._allowed(arc) for arc in graph]
        if isinstance(self.markers, MarkerTable):
            graph = self.markers.restore(tree.forms(), tree.arcs(), graph)
        elif "markers" not in self.omitted:
            graph = self.markers.add(tree, graph)
        # In "the town where I live" the town is no adverb. A treebank's own labels may say otherwise.
        graph = to_antecedents(graph, {} if self.lexical else {"advmod": "obl"})
        graph += map(self._allowed, _missing_arcs(tree, graph))
        # Of equal edges, the surest is written last.
        graph.sort(key=lambda arc: arc.score or 0.0)
        return {
            Link(tree.ids[arc.head], tree.ids[arc.dependent], arc.label): arc.score or 0.0 for arc in graph
        }

    @cached_property
    def _finder(self) -> PathFinder:
        steps = {step for name in self.omitted for step in _STEPS.get(name, ())}
        return PathFinder(signature for signature in self.choices if steps.isdisjoint(signature.split()))

    @cached_property
    def _masks(self) -> dict[str, np.ndarray]:
        return {
            signature: np.where(np.isin(self.templates, choices.templates), 0, -np.inf)
            for signature, choices in self.choices.items()
            if len(choices.templates) > 1
        }

    def _classify(self, tree: Tree, paths: Sequence[Path]) -> Iterator[tuple[Path, str, float]]:
        """The paths that are edges, each with its template and score."""
        undecided = []
        for path in paths:
            if path.signature in self._masks:
                undecided.append(path)
            elif path.is_basic:
                templates, share = self.choices.get(path.signature, Choices([COPY], 0.5))
                yield path, templates[0], share
        if not undecided:
            return
        bags = Bags(self.lexical)
        bags.add(tree, undecided)
        logits = self.network.logits(bags) + np.stack([self._masks[path.signature] for path in undecided])
        chances = np.exp(logits - logits.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        for path, best, chance in zip(undecided, chances.argmax(axis=1), chances.max(axis=1), strict=True):
            if self.templates[best] != NO_EDGE:
                yield path, self.templates[best], float(chance)

    def _allowed(self, arc: Arc) -> Arc:
        """UD keeps `root` for head 0, and forbids `orphan` in a file that has empty nodes."""
        relation = relation_of(arc.label)
        if not arc.head:
            return arc._replace(label="root")
        if relation == "root" or (relation == ORPHAN and self.gapping):
            return arc._replace(label="dep")
        return arc


def with_links(sentence: Sentence, links: Iterable[Link]) -> Sentence:
    incoming: dict[NodeId, list[Link]] = defaultdict(list)
    for link in links:
        incoming[link.dependent].append(link)
    return replace(
        sentence,
        words=[replace(word, deps=format_deps(incoming[n, 0])) for n, word in enumerate(sentence.words, 1)],
        comments=list(sentence.comments),
        multiword_tokens=[replace(token) for token in sentence.multiword_tokens],
        empty_nodes=[
            EmptyNode(node, Word("_", deps=format_deps(incoming[node])))
            for node in sorted(incoming)
            if node[1]
        ],
    )


def _missing_arcs(tree: Tree, graph: Sequence[Arc]) -> list[Arc]:
    """The basic edges without which some node could not be reached from the root."""
    outgoing = EdgeIndex(len(tree) - 1, graph).outgoing
    reached = [False] * len(tree)
    missing = []
    for start in tree.top_down:
        if start and not reached[start]:
            missing.append(Arc(tree.heads[start], start, tree.labels[start], 0.0))
        pending = [start]
        for node in pending:
            if not reached[node]:
                reached[node] = True
                pending += (arc.dependent for arc in outgoing[node])
    return missing
