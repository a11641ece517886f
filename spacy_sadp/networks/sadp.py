"""SADP: generate a graph hierarchy by hierarchy. This is the model and its teacher-forced pass."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from .batch import FORBIDDEN, Arcs, Layout
from .biaffine import EdgeScorer, LabelScorer, binary_loss, choice_loss
from .graph_transformer import GraphTransformerLayer, Visible
from .settings import SADPSettings

# Deeper hierarchies share the last position.
MAX_LEVEL = 15


class SADPScores(NamedTuple):
    selection: Tensor  # (sentences, nodes, levels): that a node belongs to the hierarchy after that level
    edges: Tensor  # (sentences, nodes, nodes): for heads in earlier hierarchies
    back_edges: Tensor  # (sentences, nodes, nodes): for all other heads
    labels: Tensor  # (edges, labels)


class SADP(nn.Module):
    def __init__(self, input_width: int, root_labels: Sequence[bool], settings: SADPSettings) -> None:
        super().__init__()
        width = settings.width
        self.project = nn.Linear(input_width, width)
        self.level_positions = nn.Parameter(0.1 * torch.randn(MAX_LEVEL + 1, width))
        self.layers: Any = nn.ModuleList(
            GraphTransformerLayer(width, settings.heads, len(root_labels)) for _ in range(settings.depth)
        )
        self.selector = EdgeScorer(input_width, width, width)
        self.edges = EdgeScorer(width, width, width)
        self.back_edges = EdgeScorer(width, width, width)
        self.labels = LabelScorer(width, width, root_labels)

    def embed(self, nodes: Tensor, levels: Tensor) -> Tensor:
        return self.project(nodes) + self.level_positions[levels.clamp(max=MAX_LEVEL)]

    def forward(self, nodes: Tensor, layout: Layout, levels: Tensor, gold: Arcs) -> SADPScores:
        """The scores of every generation step at once, each given the gold steps before it.

        nodes: packed (rows, input_width), roots included. levels: (rows,), each node's hierarchy.
        """
        level = layout.pad(levels)
        real = layout.mask.unsqueeze(1)
        visible = Visible(
            earlier=(level.unsqueeze(1) < level.unsqueeze(2)) & real,
            peers=(level.unsqueeze(1) == level.unsqueeze(2)) & real,
        )
        explicit = gold.where(gold.pick(visible.earlier))
        # A node's head vector sees its incoming edges. Its dependent vector, which predicts them, does not.
        heads = dependents = self.embed(nodes, levels)
        for layer in self.layers:
            memory = layer.remember(heads, layout)
            own = memory if dependents is heads else layer.remember(dependents, layout)
            dependents = layer(dependents, layout, own, memory, visible, None)
            heads = layer(heads, layout, memory, memory, visible, explicit)
        votes = self.selector(nodes, heads, layout).masked_fill(~real, FORBIDDEN)
        selection = votes.new_full((*level.shape, int(levels.max()) + 1), FORBIDDEN)
        return SADPScores(
            selection=selection.scatter_reduce(2, level.unsqueeze(1).expand_as(votes), votes, "amax"),
            edges=self.edges(dependents, heads, layout),
            back_edges=self.back_edges(heads, heads, layout),
            labels=self.labels(dependents, heads, layout, gold),
        )

    def loss(self, nodes: Tensor, layout: Layout, levels: Tensor, gold: Arcs) -> Tensor:
        scores = self(nodes, layout, levels, gold)
        level = layout.pad(levels).unsqueeze(2)
        steps = torch.arange(scores.selection.shape[2], device=nodes.device)
        edges = torch.where(level.transpose(1, 2) < level, scores.edges, scores.back_edges)
        return (
            binary_loss(scores.selection, level == steps + 1, level > steps)
            + binary_loss(edges, gold.adjacency(layout), layout.pairs())
            + choice_loss(scores.labels, gold.label)
        )
