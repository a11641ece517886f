"""SADP's choices: a batch of graphs grows one hierarchy a step."""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from ..batch import FORBIDDEN, Arcs, Decoded, Layout
from .decoder import Decoder, Hierarchy
from .network import SADP

_GATE_WEIGHT = 2.0
# Dropping finished graphs copies the cache, so it waits until they are this share of the open ones.
_DROPPED_SHARE = 0.2


class Guide(NamedTuple):
    """A one-pass parser's opinion, to be blended into each step."""

    head_probabilities: Tensor  # (sentences, nodes, nodes)
    edges: Tensor  # (sentences, nodes, nodes)
    labels: Callable[[Arcs], Tensor]


class Generated(NamedTuple):
    graph: Decoded
    levels: Tensor  # (sentences, nodes): the step that placed each


class Generation:
    """Growing graphs. Every step places a word in each unfinished one, and every placed word gets a head, so
    all words end up reachable from the root. `as_tree` allows a word one head, and the root one word.
    """

    def __init__(
        self,
        network: SADP,
        nodes: Tensor,
        layout: Layout,
        guide: Guide | None,
        as_tree: bool,
        copies: int = 1,
    ) -> None:
        self.decoder = Decoder(network, nodes, layout, copies)
        self._guide, self._as_tree = guide, as_tree
        # For each pair of nodes, the label of its edge or -1, and that edge's probability.
        self._labels = torch.full_like(self.decoder.layout.pairs(), -1, dtype=torch.long)
        self._probabilities = torch.zeros_like(self._labels, dtype=torch.float)

    @property
    def takes_one_word(self) -> bool:
        return self.decoder.network.settings.is_serial or (self._as_tree and self.decoder.step == 1)

    def selection(self) -> Tensor:
        """Scores (open graphs, nodes) for belonging to the next hierarchy."""
        decoder = self.decoder
        if self._guide is None:
            return decoder.selection
        probabilities = self._guide.head_probabilities[decoder.sentences[decoder.open]]
        head_is_placed = (probabilities * decoder.placed.unsqueeze(1)).sum(2)
        return decoder.selection + _GATE_WEIGHT * head_is_placed.clamp(min=1e-20).log()

    def grow(self, chosen: Tensor) -> Tensor:
        """Add the chosen nodes with their best edges. Returns their log-probability for each open graph."""
        decoder, hierarchy = self.decoder, Hierarchy(chosen)
        graph = decoder.open[hierarchy.graph]
        scores = decoder.score_edges(hierarchy)
        if self._guide is not None:
            scores = (scores + self._guide.edges[decoder.sentences[graph], hierarchy.node]) / 2
        allowed = decoder.placed[hierarchy.graph]
        if self._as_tree:
            allowed[:, 0] = decoder.step == 1
        edges = (best if self._as_tree else positive_or_best)(scores, allowed)
        member, head = edges.nonzero(as_tuple=True)
        arcs = self._add(Arcs(graph[member], hierarchy.node[member], head, head), scores[member, head])
        decoder.place(hierarchy, arcs._replace(sentence=hierarchy.graph[member]))
        members = log_probability(scores, edges, allowed).sum(1)
        return members.new_zeros(len(chosen)).index_add(0, hierarchy.graph, members)

    def continue_from(self, parents: Tensor) -> None:
        self.decoder.continue_from(parents)
        self._labels, self._probabilities = self._labels[parents], self._probabilities[parents]

    def finish(self) -> Tensor:
        """Add the back edges. Returns their log-probability for each graph."""
        scores = None if self._as_tree else self.decoder.score_back_edges()
        if scores is None:
            return self._probabilities.new_zeros(len(self._labels))
        if self._guide is not None:
            scores = (scores + self._guide.edges[self.decoder.sentences]) / 2
        arcs = Arcs.unlabelled(scores > 0)
        self._add(arcs, arcs.pick(scores))
        return functional.logsigmoid(scores.abs()).sum((1, 2))

    def result(self, graphs: Tensor | slice = slice(None)) -> Generated:
        """graphs: which one stands for each sentence."""
        labels = self._labels[graphs]
        arcs = Arcs.unlabelled(labels >= 0)
        decoded = Decoded(arcs._replace(label=arcs.pick(labels)), arcs.pick(self._probabilities[graphs]))
        return Generated(decoded, self.decoder.levels[graphs])

    def _add(self, arcs: Arcs, edge_scores: Tensor) -> Arcs:
        label_scores = self.decoder.score_labels(arcs)
        if self._guide is not None:
            in_sentences = arcs._replace(sentence=self.decoder.sentences[arcs.sentence])
            label_scores = (label_scores + self._guide.labels(in_sentences)) / 2
        arcs, probability = Decoded.labelled(arcs, edge_scores.sigmoid(), label_scores)
        self._labels[arcs[:3]], self._probabilities[arcs[:3]] = arcs.label, probability
        return arcs


def generate(
    network: SADP,
    nodes: Tensor,
    layout: Layout,
    guide: Guide | None = None,
    *,
    as_tree: bool = False,
    oracle: Tensor | None = None,
) -> Generated:
    """Greedy decoding. oracle: (sentences, nodes), hierarchies to use in place of the network's selection."""
    generation = Generation(network, nodes, layout, guide, as_tree)
    decoder = generation.decoder
    while len(unfinished := decoder.waiting.any(1).nonzero().squeeze(1)):
        if len(unfinished) <= (1 - _DROPPED_SHARE) * len(decoder.open):
            decoder.keep_open(unfinished)
        selection = generation.selection() if oracle is None else 0.5 + decoder.step - oracle[decoder.open]
        choose = best if generation.takes_one_word else positive_or_best
        generation.grow(choose(selection, decoder.waiting))
    generation.finish()
    return generation.result()


def best(scores: Tensor, allowed: Tensor) -> Tensor:
    """In each row, the best of the allowed entries."""
    place = scores.masked_fill(~allowed, -torch.inf).argmax(1, keepdim=True)
    return torch.zeros_like(allowed).scatter(1, place, True) & allowed


def positive_or_best(scores: Tensor, allowed: Tensor) -> Tensor:
    """In each row, the allowed entries with a probability above one half, or else the best one."""
    return ((scores > 0) & allowed) | best(scores, allowed)


def log_probability(scores: Tensor, chosen: Tensor, allowed: Tensor) -> Tensor:
    """Of each yes-or-no decision, and zero where there was none to make."""
    return functional.logsigmoid(torch.where(chosen, scores, -scores).masked_fill(~allowed, -FORBIDDEN))
