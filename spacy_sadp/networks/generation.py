"""SADP's decoding: a batch of graphs grows one hierarchy a step, with the earlier ones cached."""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor

from .batch import FORBIDDEN, Arcs, Decoded, Layout
from .graph_transformer import Memory, Visible
from .sadp import SADP


class Guide(NamedTuple):
    """A one-pass parser's opinion, to be blended into each step."""

    head_probabilities: Tensor  # (sentences, nodes, nodes), from the tree parser
    edges: Tensor  # (sentences, nodes, nodes)
    labels: Callable[[Arcs], Tensor]


class Hierarchy:
    """The nodes of one step, drawn together so that the step costs only what they need."""

    def __init__(self, chosen: Tensor, layout: Layout) -> None:
        self.chosen = chosen
        self.layout = Layout(chosen.sum(1))
        self.sentence, self.node = chosen.nonzero(as_tuple=True)
        self.rows = layout.rows(self.sentence, self.node)
        self.nodes = self.layout.pad(self.node)

    def local(self, arcs: Arcs) -> Arcs:
        """The same edges, with each dependent named by its place in this hierarchy."""
        return arcs._replace(dependent=(self.chosen.cumsum(1) - 1)[arcs.sentence, arcs.dependent])


class Generation:
    """The graphs so far. Each step is `score_edges` and then `place`; the roots are placed at the start."""

    def __init__(self, network: SADP, nodes: Tensor, layout: Layout) -> None:
        self.network, self.nodes, self.layout = network, nodes, layout
        self.step = 0
        self.levels = torch.full_like(layout.mask, -1, dtype=torch.long)
        width = network.project.out_features
        self.heads = nodes.new_zeros(len(nodes), width)
        self.dependents = torch.zeros_like(self.heads)
        self._edge_heads = layout.pad(self.heads)
        self._cache = [Memory(*(layout.pad(self.heads) for _ in Memory._fields)) for _ in network.layers]
        self._candidates = layout.pad(network.selector.as_dependent(nodes))
        self.place(Hierarchy(layout.mask & ~layout.words(), layout), None)

    @property
    def placed(self) -> Tensor:
        return self.levels >= 0

    def score_edges(self, hierarchy: Hierarchy) -> Tensor:
        """Scores (sentences, members, nodes) for edges into a new hierarchy from the placed nodes."""
        dependents, _ = self._transform(hierarchy, None)
        self.dependents[hierarchy.rows] = dependents.to(self.dependents)
        scorer = self.network.edges
        dependents = hierarchy.layout.pad(scorer.as_dependent(dependents))
        scores = scorer.match(dependents, self._edge_heads, hierarchy.nodes, self.layout.positions[None])
        return scores.masked_fill(~self.placed.unsqueeze(1), FORBIDDEN)

    def score_labels(self, arcs: Arcs) -> Tensor:
        return self.network.labels(self.dependents, self.heads, self.layout, arcs)

    def place(self, hierarchy: Hierarchy, arcs: Arcs | None) -> None:
        """Add a hierarchy with its incoming edges, and set `selection`: (sentences, nodes) for the next."""
        heads, memories = self._transform(hierarchy, None if arcs is None else hierarchy.local(arcs))
        members = (hierarchy.sentence, hierarchy.node)
        for cached, memory in zip(self._cache, memories, strict=True):
            for old, new in zip(cached, memory, strict=True):
                old[members] = hierarchy.layout.pack(new).to(old)
        self.heads[hierarchy.rows] = heads.to(self.heads)
        self._edge_heads[members] = self.network.edges.as_head(heads).to(self._edge_heads)
        self.levels[members] = self.step
        self.step += 1
        selector = self.network.selector
        voters = hierarchy.layout.pad(selector.as_head(heads))
        votes = selector.match(self._candidates, voters, self.layout.positions[None], hierarchy.nodes)
        self.selection = votes.masked_fill(~hierarchy.layout.mask.unsqueeze(1), FORBIDDEN).amax(2)

    def score_back_edges(self) -> Tensor:
        """Scores (sentences, nodes, nodes) for the edges that no step could choose."""
        open_pairs = self.layout.pairs() & (self.levels.unsqueeze(1) >= self.levels.unsqueeze(2))
        return self.network.back_edges(self.heads, self.heads, self.layout).masked_fill(
            ~open_pairs, FORBIDDEN
        )

    def _transform(self, hierarchy: Hierarchy, arcs: Arcs | None) -> tuple[Tensor, list[Memory]]:
        members = hierarchy.layout.mask.shape[1]
        visible = Visible(
            earlier=self.placed.unsqueeze(1).expand(-1, members, -1),
            peers=hierarchy.layout.mask.unsqueeze(1).expand(-1, members, -1),
        )
        states = self.network.embed(self.nodes[hierarchy.rows], torch.full_like(hierarchy.rows, self.step))
        memories = []
        for layer, cached in zip(self.network.layers, self._cache, strict=True):
            memories.append(layer.remember(states, hierarchy.layout))
            states = layer(states, hierarchy.layout, memories[-1], cached, visible, arcs)
        return states, memories


def generate(network: SADP, nodes: Tensor, layout: Layout, guide: Guide | None) -> Decoded:
    """Greedy decoding. Every step places a word in each unfinished sentence, and every placed word gets a
    head, so all words end up reachable from the root.
    """
    generation = Generation(network, nodes, layout)
    parts = []

    def label(arcs: Arcs, edge_scores: Tensor) -> Decoded:
        label_scores = generation.score_labels(arcs)
        if guide is not None:
            label_scores = (label_scores + guide.labels(arcs)) / 2
        return Decoded.labelled(arcs, edge_scores.sigmoid(), label_scores)

    while (waiting := layout.mask & ~generation.placed).any():
        selection = generation.selection
        if guide is not None:
            head_is_placed = (guide.head_probabilities * generation.placed.unsqueeze(1)).sum(2)
            selection = selection + 2 * head_is_placed.clamp(min=1e-20).log()
        hierarchy = Hierarchy(_positive_or_best(selection, waiting), layout)
        scores = hierarchy.layout.pack(generation.score_edges(hierarchy))
        if guide is not None:
            scores = (scores + guide.edges[hierarchy.sentence, hierarchy.node]) / 2
        member, head = _positive_or_best(scores, generation.placed[hierarchy.sentence]).nonzero(as_tuple=True)
        arcs = Arcs(hierarchy.sentence[member], hierarchy.node[member], head, torch.zeros_like(head))
        parts.append(label(arcs, scores[member, head]))
        generation.place(hierarchy, parts[-1].arcs)
    scores = generation.score_back_edges()
    if guide is not None:
        scores = (scores + guide.edges) / 2
    arcs = Arcs.unlabelled(scores > 0)
    return Decoded.joined([*parts, label(arcs, arcs.pick(scores))])


def _positive_or_best(scores: Tensor, allowed: Tensor) -> Tensor:
    """In each row, the allowed entries with a probability above one half, or else the best one."""
    best = scores.masked_fill(~allowed, -torch.inf).argmax(1, keepdim=True)
    return (scores > 0).scatter(1, best, True) & allowed
