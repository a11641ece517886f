"""SADP: generate a graph hierarchy by hierarchy. This is the model and its teacher-forced pass."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from ..batch import FORBIDDEN, Arcs, Layout
from ..biaffine import EdgeScorer, LabelScorer, binary_loss, choice_loss
from ..settings import SADPSettings
from .graph_transformer import Explicit, GraphTransformerLayer, LabelMatrices

# Later steps share the last position.
_POSITIONS, _SERIAL_POSITIONS = 16, 128


class SADPScores(NamedTuple):
    selection: Tensor  # (sentences, nodes, levels): that a node belongs to the hierarchy after that level
    edges: Tensor  # (sentences, nodes, nodes): for heads in earlier hierarchies
    back_edges: Tensor | None  # (sentences, nodes, nodes): for all other heads
    labels: Tensor  # (edges, labels)


class SADP(nn.Module):
    updates: Tensor

    def __init__(self, input_width: int, root_labels: Sequence[bool], settings: SADPSettings) -> None:
        super().__init__()
        self.settings = settings
        width, labels = settings.width, len(root_labels)
        self.project = nn.Linear(input_width, width)
        positions = _SERIAL_POSITIONS if settings.is_serial else _POSITIONS
        self.level_positions = nn.Parameter(0.1 * torch.randn(positions, width))
        self.label_matrices = LabelMatrices(width, labels) if settings.label_messages == "matrix" else None
        own_labels = labels if self.label_matrices is None else 0
        self.layers: Any = nn.ModuleList(
            GraphTransformerLayer(width, settings.heads, own_labels, settings.layer_dropout)
            for _ in range(settings.depth)
        )
        self.dropout = nn.Dropout(settings.output_dropout)
        self.selector = EdgeScorer(input_width, width, width)
        self.edges = EdgeScorer(width, width, width)
        self.back_edges = EdgeScorer(width, width, width) if settings.back_edges == "learned" else None
        self.labels = LabelScorer(width, width, root_labels)
        if settings.random_steps:
            self.register_buffer("updates", torch.tensor(0))

    def positioned(self, projected: Tensor, levels: Tensor) -> Tensor:
        if not self.settings.positions:
            return projected
        return projected + self.level_positions[levels.clamp(max=len(self.level_positions) - 1)]

    def implicit_edges(self, earlier: Tensor, peers: Tensor, itself: Tensor) -> tuple[Tensor, Tensor]:
        """Of the edges from earlier hierarchies and from a node's own, those that this variant keeps."""
        kept = self.settings.implicit_edges
        return earlier & (kept != "none"), peers & (itself | (kept == "all"))

    def explicit_edges(self, arcs: Arcs, head_states: Tensor, kept: Tensor | None = None) -> Explicit | None:
        return (
            Explicit(arcs, head_states, self.label_matrices, kept) if self.settings.explicit_edges else None
        )

    def steps(self, levels: Tensor, layout: Layout) -> Tensor:
        """The step that adds each node: its hierarchy, or its rank when an order is imposed on siblings."""
        if not self.settings.is_serial:
            return levels
        at_random = self.settings.order == "random"
        if self.settings.random_steps:
            at_random = bool(self.updates < self.settings.random_steps)
            self.updates += self.training
        keys = layout.pad(levels).float().masked_fill(~layout.mask, torch.inf)
        if at_random:
            keys = keys + torch.rand_like(keys) / 2
        return layout.pack(keys.argsort(dim=1, stable=True).argsort(dim=1))

    def streams(self, nodes: Tensor, layout: Layout, levels: Tensor, gold: Arcs) -> tuple[Tensor, Tensor]:
        """Each node's dependent vector and head vector. Only the second sees the node's incoming edges."""
        level = layout.pad(levels)
        real = layout.mask.unsqueeze(1)
        before = (level.unsqueeze(1) < level.unsqueeze(2)) & real
        earlier, peers = self.implicit_edges(
            before,
            (level.unsqueeze(1) == level.unsqueeze(2)) & real,
            layout.positions.unsqueeze(1) == layout.positions,
        )
        arcs = gold.where(gold.pick(before))
        heads = dependents = self.positioned(self.project(nodes), levels)
        for layer in self.layers:
            queries, memory = layer.queries(heads, layout), _memory(layer.offers(heads), layout)
            own_queries, own = queries, memory
            if dependents is not heads:
                own_queries, own = (
                    layer.queries(dependents, layout),
                    _memory(layer.offers(dependents), layout),
                )
            both = torch.cat([memory, own], dim=3)
            dependents = layer(
                dependents, layout, own_queries, both, torch.cat([earlier, peers], dim=2), None
            )
            explicit = self.explicit_edges(arcs, heads[layout.rows(arcs.sentence, arcs.head)])
            heads = layer(heads, layout, queries, memory, earlier | peers, explicit)
        return dependents, heads

    def forward(self, nodes: Tensor, layout: Layout, levels: Tensor, gold: Arcs) -> SADPScores:
        """The scores of every generation step at once, each given the gold steps before it.

        nodes: packed (rows, input_width), roots included. levels: (rows,), the step that adds each node.
        """
        dependents, heads = map(self.dropout, self.streams(nodes, layout, levels, gold))
        level = layout.pad(levels)
        votes = self.selector(self.dropout(nodes), heads, layout).masked_fill(
            ~layout.mask.unsqueeze(1), FORBIDDEN
        )
        selection = votes.new_full((*level.shape, int(levels.max()) + 1), FORBIDDEN)
        return SADPScores(
            selection=selection.scatter_reduce(2, level.unsqueeze(1).expand_as(votes), votes, "amax"),
            edges=self.edges(dependents, heads, layout),
            back_edges=None if self.back_edges is None else self.back_edges(heads, heads, layout),
            labels=self.labels(dependents, heads, layout, gold),
        )

    def loss(self, nodes: Tensor, layout: Layout, levels: Tensor, gold: Arcs) -> Tensor:
        levels = self.steps(levels, layout)
        scores = self(nodes, layout, levels, gold)
        level = layout.pad(levels).unsqueeze(2)
        steps = torch.arange(scores.selection.shape[2], device=nodes.device)
        forward = level.transpose(1, 2) < level
        if scores.back_edges is None:
            edges, pairs = scores.edges, layout.pairs() & forward
        else:
            edges, pairs = torch.where(forward, scores.edges, scores.back_edges), layout.pairs()
        return (
            binary_loss(scores.selection, level == steps + 1, level > steps)
            + binary_loss(edges, gold.adjacency(layout), pairs)
            + choice_loss(scores.labels, gold.label.where(gold.pick(pairs), -1))
        )


def _memory(offers: Tensor, layout: Layout) -> Tensor:
    return layout.pad(offers).permute(2, 0, 3, 1, 4)
