"""Graph layers over a soft adjacency matrix.

Each layer reads a node's heads and its dependents apart, since an edge says different things to its two
ends, and adds the result to the node's vector.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..batch import FORBIDDEN, Layout


def neighbourhoods(structure: Tensor, layout: Layout) -> Tensor:
    """Log-weights of each node's heads and of its dependents, itself counted in both with weight 1.

    structure: (sentences, nodes, nodes) edge scores. Returns (sentences, 2, receiver, sender).
    """
    heads = functional.logsigmoid(structure).masked_fill(~layout.pairs(), FORBIDDEN)
    itself = layout.positions.unsqueeze(1) == layout.positions
    return torch.stack([heads, heads.transpose(1, 2)], dim=1).masked_fill(itself, 0.0)


class _GraphLayer(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.messages = nn.Linear(width, width)
        self.output = nn.Linear(2 * width, width)
        self.norm = nn.LayerNorm(width)

    def weigh(self, messages: Tensor, neighbours: Tensor) -> Tensor:
        """Log-weights (sentences, 2, heads, receiver, sender) for (sentences, 1, heads, nodes, size)."""
        raise NotImplementedError

    def forward(self, nodes: Tensor, layout: Layout, neighbours: Tensor) -> Tensor:
        """nodes: packed (rows, width). neighbours: from `neighbourhoods`."""
        messages = layout.pad(self.messages(nodes)).unflatten(-1, (1, self.heads, -1)).permute(0, 2, 3, 1, 4)
        received = self.weigh(messages, neighbours.unsqueeze(2)).softmax(-1) @ messages
        received = layout.pack(received.permute(0, 3, 1, 2, 4)).flatten(1)
        return self.norm(nodes + functional.gelu(self.output(received)))


class GCNLayer(_GraphLayer):
    """The mean of the neighbours' messages, weighted by the adjacency matrix alone."""

    def __init__(self, width: int) -> None:
        super().__init__(width, heads=1)

    def weigh(self, messages: Tensor, neighbours: Tensor) -> Tensor:
        return neighbours


class GATLayer(_GraphLayer):
    """Additive attention over the neighbours, scaled by the adjacency matrix."""

    def __init__(self, width: int, heads: int = 4) -> None:
        super().__init__(width, heads)
        self.attention = nn.Parameter(0.1 * torch.randn(2, heads, width // heads, 2))

    def weigh(self, messages: Tensor, neighbours: Tensor) -> Tensor:
        receiver, sender = (messages @ self.attention).unbind(-1)
        return functional.leaky_relu(receiver.unsqueeze(-1) + sender.unsqueeze(-2), 0.2) + neighbours


GRAPH_LAYERS = {"gcn": GCNLayer, "gat": GATLayer}
