"""DynGL: learn a graph's structure, run a GNN over it, then score edges and labels."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from ...graph.tasks import ENHANCED, SEMANTIC, TREE
from ..agreement import Evidence
from ..batch import FORBIDDEN, Arcs, Decoded, Layout
from ..biaffine import EdgeScorer, LabelScorer, binary_loss, choice_loss
from ..choosing import best_trees, reachable_graphs
from ..settings import DynGLSettings
from .gnn import GRAPH_LAYERS, neighbourhoods
from .second_order import SecondOrderScorer

_CHOICES = {ENHANCED: reachable_graphs, TREE: best_trees, SEMANTIC: lambda scores, layout: scores > 0}


class DynGLScores(NamedTuple):
    structure: Tensor | None  # (sentences, nodes, nodes), what the GNN ran over; None without graph layers
    edges: Tensor  # (sentences, nodes, nodes): logits, or for trees log-probabilities over each word's heads
    nodes: Tensor  # packed word vectors joined to the GNN's output


class DynGL(nn.Module):
    def __init__(
        self, input_width: int, root_labels: Sequence[bool], settings: DynGLSettings, task: str = ENHANCED
    ) -> None:
        super().__init__()
        self.settings, self.task = settings, task
        width = settings.width
        self.layers = nn.ModuleList(GRAPH_LAYERS[settings.gnn](width) for _ in range(settings.depth))
        joined_width = input_width
        if settings.depth:
            self.structure = None if settings.is_static else EdgeScorer(input_width, input_width, width)
            self.project = nn.Linear(input_width, width)
            joined_width += width
        self.edges = (
            SecondOrderScorer(joined_width, width, settings.second_order)
            if settings.second_order
            else EdgeScorer(joined_width, joined_width, width)
        )
        # The tree-graph baseline: this scores a spanning tree of the graph, and `edges` the rest.
        self.backbone = EdgeScorer(joined_width, joined_width, width) if settings.spanning_tree else None
        self.labels = LabelScorer(joined_width, width, root_labels)

    def forward(self, nodes: Tensor, layout: Layout, static: Tensor | None = None) -> DynGLScores:
        """nodes: packed (rows, input_width), roots included. static: a first parser's adjacency matrix."""
        structure = None
        if self.layers:
            structure = _as_scores(static) if self.structure is None else self.structure(nodes, nodes, layout)
            is_hard = self.settings.adjacency == "hard"
            neighbours = neighbourhoods(_as_scores(structure > 0) if is_hard else structure, layout)
            states = self.project(nodes)
            for layer in self.layers:
                states = layer(states, layout, neighbours)
            nodes = torch.cat([nodes, states], dim=-1)
        edges = self.edges(nodes, nodes, layout).masked_fill(~layout.pairs(), FORBIDDEN)
        return DynGLScores(structure, edges.log_softmax(-1) if self.task == TREE else edges, nodes)

    def probabilities(self, scores: DynGLScores) -> Tensor:
        return scores.edges.exp() if self.task == TREE else scores.edges.sigmoid()

    def label_scores(self, scores: DynGLScores, layout: Layout, arcs: Arcs) -> Tensor:
        return self.labels(scores.nodes, scores.nodes, layout, arcs)

    def loss(
        self,
        nodes: Tensor,
        layout: Layout,
        gold: Arcs,
        static: Tensor | None = None,
        backbone: Tensor | None = None,
    ) -> Tensor:
        """backbone: for the tree-graph baseline, a mask of gold edges that form a spanning tree."""
        scores = self(nodes, layout, static)
        adjacency, pairs = gold.adjacency(layout), layout.pairs()
        if self.task == TREE:
            edge_loss = -gold.pick(scores.edges).sum()
        elif backbone is None:
            edge_loss = binary_loss(scores.edges, adjacency, pairs)
        else:
            tree_loss = -self._backbone_scores(scores, layout)[backbone].sum()
            edge_loss = tree_loss + binary_loss(scores.edges, adjacency, pairs & ~backbone)
        loss = self.settings.edge_weight * edge_loss
        loss += self.settings.label_weight * choice_loss(self.label_scores(scores, layout, gold), gold.label)
        if self.layers and self.structure is not None:
            loss += self.settings.structure_weight * binary_loss(scores.structure, adjacency, pairs)
        return loss

    def decode(self, scores: DynGLScores, layout: Layout) -> Decoded:
        probabilities = self.probabilities(scores)
        if self.backbone is None:
            chosen = _CHOICES[self.task](scores.edges, layout)
        else:
            head_scores = self._backbone_scores(scores, layout)
            tree = best_trees(head_scores, layout)
            chosen, probabilities = (
                tree | (scores.edges > 0),
                torch.where(tree, head_scores.exp(), probabilities),
            )
        arcs = Arcs.unlabelled(chosen)
        return Decoded.labelled(arcs, arcs.pick(probabilities), self.label_scores(scores, layout, arcs))

    def decode_with(self, evidence: Evidence, scores: DynGLScores, layout: Layout) -> Decoded:
        """Among the edges that a tree allows."""
        evidence = evidence.where(evidence.margins(evidence.arcs.pick(scores.edges)) > 0)
        return evidence.decoded(
            evidence.arcs.pick(scores.edges), self.label_scores(scores, layout, evidence.arcs)
        )

    def _backbone_scores(self, scores: DynGLScores, layout: Layout) -> Tensor:
        assert self.backbone is not None
        heads = self.backbone(scores.nodes, scores.nodes, layout)
        return heads.masked_fill(~layout.pairs(), FORBIDDEN).log_softmax(-1)


def _as_scores(adjacency: Tensor | None) -> Tensor:
    assert adjacency is not None
    return torch.where(adjacency, -FORBIDDEN, FORBIDDEN)
