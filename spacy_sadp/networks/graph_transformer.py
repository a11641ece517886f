"""One layer of SADP's decoder."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from .batch import FORBIDDEN, Arcs, Layout


class Memory(NamedTuple):
    """What nodes offer to those that attend to them. Every field is (sentences, nodes, width)."""

    states: Tensor
    keys: Tensor
    values: Tensor


class Visible(NamedTuple):
    """The implicit edges into the receiving nodes."""

    earlier: Tensor  # (sentences, receivers, nodes): from earlier hierarchies
    peers: Tensor  # (sentences, receivers, receivers): from the receiver's own hierarchy


class GraphTransformerLayer(nn.Module):
    """ReZero attention. An implicit edge carries the sender's vector x, and an explicit edge carries
    x + relu(W x * scale[label] + shift[label]).
    """

    def __init__(self, width: int, heads: int, labels: int) -> None:
        super().__init__()
        self.heads = heads
        self.query = nn.Linear(width, width)
        # Without a bias, an explicit edge's key and value are the implicit ones plus a correction.
        self.key_value = nn.Linear(width, 2 * width, bias=False)
        self.output = nn.Linear(width, width)
        self.message = nn.Linear(width, width, bias=False)
        self.label_scale = nn.Parameter(torch.ones(labels, width))
        self.label_shift = nn.Parameter(torch.zeros(labels, width))
        self.feed_forward = nn.Sequential(nn.Linear(width, 2 * width), nn.GELU(), nn.Linear(2 * width, width))
        self.gates = nn.Parameter(torch.zeros(2))

    def remember(self, states: Tensor, layout: Layout) -> Memory:
        return Memory(layout.pad(states), *layout.pad(self.key_value(states)).chunk(2, dim=-1))

    def forward(
        self,
        states: Tensor,
        layout: Layout,
        own: Memory,
        earlier: Memory,
        visible: Visible,
        arcs: Arcs | None,
    ) -> Tensor:
        """Update the receivers' packed `states`, whose memory is `own`.

        arcs: the explicit edges. Their dependents are places in `layout`, and their heads in `earlier`.
        """
        queries = self._split(layout.pad(self.query(states)))
        queries = queries * queries.shape[-1] ** -0.5
        keys = self._split(torch.cat([earlier.keys, own.keys], dim=1))
        values = self._split(torch.cat([earlier.values, own.values], dim=1))
        logits = torch.einsum("brhd,bshd->brsh", queries, keys).float()
        if arcs is not None:
            edges = (arcs.sentence, arcs.dependent, arcs.head)
            extra_keys, extra_values = self._corrections(earlier.states[arcs.sentence, arcs.head], arcs.label)
            extra_logits = (queries[arcs.sentence, arcs.dependent] * extra_keys).sum(-1)
            logits = logits.index_put(edges, extra_logits.float(), accumulate=True)
        hidden = ~torch.cat([visible.earlier, visible.peers], dim=2).unsqueeze(1)
        attention = logits.permute(0, 3, 1, 2).masked_fill(hidden, FORBIDDEN).softmax(-1)
        received = layout.pack(torch.einsum("bhrs,bshd->brhd", attention, values)).float()
        if arcs is not None:
            weights = attention[arcs.sentence, :, arcs.dependent, arcs.head].unsqueeze(-1)
            received = received.index_add(
                0, layout.rows(arcs.sentence, arcs.dependent), weights * extra_values
            )
        states = states + self.gates[0] * self.output(received.flatten(1))
        return states + self.gates[1] * self.feed_forward(states)

    def _corrections(self, senders: Tensor, labels: Tensor) -> tuple[Tensor, Tensor]:
        extra = torch.relu(self.message(senders) * self.label_scale[labels] + self.label_shift[labels])
        keys, values = self.key_value(extra).chunk(2, dim=-1)
        return self._split(keys), self._split(values)

    def _split(self, vectors: Tensor) -> Tensor:
        return vectors.unflatten(-1, (self.heads, -1))
