"""DynGL: learn a graph's structure, run a GNN over it, then score edges and labels."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from ..graph.spanning import connect
from .batch import FORBIDDEN, Arcs, Decoded, Layout
from .biaffine import EdgeScorer, LabelScorer, binary_loss, choice_loss
from .gnn import GRAPH_LAYERS, neighbourhoods
from .settings import DynGLSettings


class DynGLScores(NamedTuple):
    structure: Tensor | None  # (sentences, nodes, nodes); None without graph layers
    edges: Tensor  # (sentences, nodes, nodes)
    nodes: Tensor  # packed word vectors joined to the GNN's output


class DynGL(nn.Module):
    def __init__(self, input_width: int, root_labels: Sequence[bool], settings: DynGLSettings) -> None:
        super().__init__()
        self.settings = settings
        width = settings.width
        self.layers = nn.ModuleList(GRAPH_LAYERS[settings.gnn](width) for _ in range(settings.depth))
        joined_width = input_width
        if settings.depth:
            self.structure = EdgeScorer(input_width, input_width, width)
            self.project = nn.Linear(input_width, width)
            joined_width += width
        self.edges = EdgeScorer(joined_width, joined_width, width)
        self.labels = LabelScorer(joined_width, width, root_labels)

    def forward(self, nodes: Tensor, layout: Layout) -> DynGLScores:
        """nodes: packed (rows, input_width), roots included."""
        structure = None
        if self.layers:
            structure = self.structure(nodes, nodes, layout)
            neighbours = neighbourhoods(structure, layout)
            states = self.project(nodes)
            for layer in self.layers:
                states = layer(states, layout, neighbours)
            nodes = torch.cat([nodes, states], dim=-1)
        edges = self.edges(nodes, nodes, layout).masked_fill(~layout.pairs(), FORBIDDEN)
        return DynGLScores(structure, edges, nodes)

    def label_scores(self, scores: DynGLScores, layout: Layout, arcs: Arcs) -> Tensor:
        return self.labels(scores.nodes, scores.nodes, layout, arcs)

    def loss(self, nodes: Tensor, layout: Layout, gold: Arcs) -> Tensor:
        scores = self(nodes, layout)
        adjacency, pairs = gold.adjacency(layout), layout.pairs()
        loss = self.settings.edge_weight * binary_loss(scores.edges, adjacency, pairs)
        loss += self.settings.label_weight * choice_loss(self.label_scores(scores, layout, gold), gold.label)
        if scores.structure is not None:
            loss += self.settings.structure_weight * binary_loss(scores.structure, adjacency, pairs)
        return loss

    def decode(self, scores: DynGLScores, layout: Layout) -> Decoded:
        """Every edge with a positive score, and the best further edges that make each word reachable."""
        edge_scores = scores.edges.cpu().numpy()
        chosen = edge_scores > 0
        for row, size in enumerate(layout.mask.sum(1).tolist()):
            chosen[row, :size, :size] = connect(chosen[row, :size, :size], edge_scores[row, :size, :size])
        arcs = Arcs.unlabelled(torch.from_numpy(chosen).to(scores.edges.device))
        edge_probability = arcs.pick(scores.edges).sigmoid()
        return Decoded.labelled(arcs, edge_probability, self.label_scores(scores, layout, arcs))
