"""Decoding under a treebank's grammar: first a valid tagged tree, and then a graph that agrees with it.

The grammar works on the host, in the packed rows of a `Layout`. This is its bridge to the networks' tensors.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from ..graph.grammar.grammar import Grammar
from ..graph.grammar.search import Options, make_valid
from ..graph.grammar.trees import Trees, spread
from .batch import FORBIDDEN, Arcs, Decoded, Layout
from .choosing import best_heads

# The networks never saw the tree, so where it speaks clearly they must not outvote it.
_EDGE_WEIGHT, _LABEL_WEIGHT = 0.5, 0.5
# The three columns of a tag say much the same.
_TAG_WEIGHT = 0.5
_OTHER_HEADS = 6


class Rows:
    """The sentence and node of each packed row, on the host."""

    def __init__(self, layout: Layout) -> None:
        self.sizes = layout.mask.sum(1).cpu().numpy()
        self.sentence, self.node = spread(self.sizes)
        self.words = np.flatnonzero(self.node)
        self._device = layout.mask.device

    def tensor(self, values: np.ndarray) -> Tensor:
        return torch.from_numpy(values).to(self._device)

    def arcs(self, dependents: np.ndarray, heads: np.ndarray, labels: np.ndarray | None = None) -> Arcs:
        fields = self.sentence[dependents], self.node[dependents], self.node[heads]
        return Arcs(*self.tensor(np.stack([*fields, heads if labels is None else labels])))


class Evidence(NamedTuple):
    """The edges that a tree allows the graph, and what it says of each. See `Candidates`."""

    arcs: Arcs
    odds: Tensor
    labels: Tensor  # (edges, labels)
    support: Tensor  # the probability that the tree is right where the edge follows from it

    def where(self, keep: Tensor | slice) -> "Evidence":
        return Evidence(self.arcs.where(keep), *(field[keep] for field in self[1:]))

    def margins(self, edge_scores: Tensor) -> Tensor:
        """The log-odds of each edge, by the tree and a network together."""
        return self.odds + _EDGE_WEIGHT * edge_scores

    def decoded(self, edge_scores: Tensor, label_scores: Tensor) -> Decoded:
        """Each edge with its best label. Its probability is the mean of the tree's view and the network's."""
        labels = label_scores.float().log_softmax(1)
        share, label = (self.labels + _LABEL_WEIGHT * labels).softmax(1).max(1)
        by_tree = self.support * self.margins(edge_scores).sigmoid() * share
        by_network = edge_scores.sigmoid() * labels.gather(1, label.unsqueeze(1)).squeeze(1).exp()
        return Decoded(self.arcs._replace(label=label), (by_tree + by_network) / 2)


class ValidTrees:
    """The likeliest tagged trees that the grammar allows."""

    def __init__(
        self,
        grammar: Grammar,
        rows: Rows,
        traits: np.ndarray,
        tag_scores: Tensor,
        head_scores: Tensor,
        label_scores: Callable[[Arcs], Tensor],
    ) -> None:
        """traits: (words,). tag_scores: (words, the grammar's tags). head_scores: log-probabilities."""
        self.rows, self._grammar = rows, grammar
        self._tag_scores, self._label_scores = tag_scores, label_scores
        self._head_scores = head_scores.cpu().numpy()
        words, count = rows.words, len(rows.node)
        parent = (
            np.arange(count) - rows.node + best_heads(self._head_scores, rows.sizes)[rows.sentence, rows.node]
        )
        self.trees = trees = Trees(parent, np.full(count, -1), *np.zeros((2, count), dtype=np.int64))
        labels = self._labels(words, parent[words])
        trees.label[words], trees.traits[words] = labels.argmax(1), traits
        trees.tag[words] = tag_scores.max(1).indices.cpu().numpy()

        first_parents = parent[words]
        make_valid(trees, grammar.validity, grammar.tags, self._options)
        if len(moved := np.flatnonzero(parent[words] != first_parents)):
            labels[moved] = self._labels(words[moved], parent[words[moved]])
        self._probability = np.ones(count, dtype=np.float32)
        heads = self._head_scores[rows.sentence[words], rows.node[words], rows.node[parent[words]]]
        self._probability[words] = np.exp(heads + labels[np.arange(len(words)), trees.label[words]])

    def decoded(self) -> Decoded:
        words = self.rows.words
        arcs = self.rows.arcs(words, self.trees.parent[words], self.trees.label[words])
        return Decoded(arcs, self.rows.tensor(self._probability[words]))

    def tags(self) -> Tensor:
        """(words, 3): the classes of UPOS, XPOS and features."""
        return self.rows.tensor(self._grammar.tag_columns[self.trees.tag[self.rows.words]])

    def evidence(self) -> tuple[Evidence, np.ndarray]:
        """And (edges, 3) for the host: the rows of dependent and head, and whether it leads forward."""
        found = self._grammar.edges.candidates(self.trees)
        support = self._probability[found.steps].min(1)
        fields = map(self.rows.tensor, (found.odds.astype(np.float32), found.labels, support))
        ends = np.stack([found.dependent, found.head, found.is_forward], axis=1)
        return Evidence(self.rows.arcs(found.dependent, found.head), *fields), ends

    def _labels(self, words: np.ndarray, parents: np.ndarray) -> np.ndarray:
        return self._label_scores(self.rows.arcs(words, parents)).log_softmax(1).cpu().numpy()

    def _options(self, trees: Trees, words: np.ndarray) -> Options:
        """Each word's head, its neighbours, from which an edge crosses nothing, and its likeliest others."""
        sentence, node = self.rows.sentence[words, None], self.rows.node[words, None]
        scores, now = self._head_scores[sentence[:, 0], node[:, 0]], self.rows.node[trees.parent[words], None]
        likeliest = np.argsort(-scores, axis=1, kind="stable")[:, :_OTHER_HEADS]
        heads = np.concatenate([now, node - 1, node + 1, likeliest], axis=1)
        is_real = (heads > 0) & (heads < self.rows.sizes[sentence]) & (heads != node) & (now > 0)
        is_real &= ~np.tril(heads[:, :, None] == heads[:, None], -1).any(2)
        is_real[:, 0] = True
        heads = np.where(is_real, heads, now)
        parents = words[:, None] - node + heads
        edges = np.full((*heads.shape, len(self._grammar.tags.fit) - 1), -np.inf, dtype=np.float32)
        edges[is_real] = self._labels(words[is_real.nonzero()[0]], parents[is_real])
        edges += np.take_along_axis(scores, heads, axis=1)[..., None]
        edges[edges < FORBIDDEN / 2] = -np.inf
        # A word's place among the words is its row, less the roots up to it.
        tags = self._tag_scores[self.rows.tensor(words - sentence[:, 0] - 1)]
        return Options(parents, edges, _TAG_WEIGHT * tags.cpu().numpy())
