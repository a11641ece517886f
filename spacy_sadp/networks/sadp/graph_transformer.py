"""One layer of SADP's decoder."""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor, nn

from ..batch import FORBIDDEN, Arcs, Layout


class Explicit(NamedTuple):
    """Labelled edges. Their dependents are places among the receivers, and their heads among the senders."""

    arcs: Arcs
    head_states: Tensor  # (edges, width)
    transform: Callable[[Tensor, Tensor], Tensor] | None = None  # in place of the layer's scale and shift
    kept: Tensor | None = None  # (edges,): an edge that is not sends no message


class LabelMatrices(nn.Module):
    """The paper's matrix for each label, which all layers share."""

    def __init__(self, width: int, labels: int) -> None:
        super().__init__()
        # One tensor for all would get a gradient of its whole size from each label in a batch.
        self.matrices = nn.ParameterList(torch.randn(width, width) * width**-0.5 for _ in range(labels))

    def forward(self, states: Tensor, labels: Tensor) -> Tensor:
        results = torch.zeros_like(states)
        for label in labels.unique().tolist():
            results[labels == label] = (states[labels == label] @ self.matrices[label]).to(results)
        return results


class GraphTransformerLayer(nn.Module):
    """ReZero attention. An implicit edge carries the sender's vector x, and an explicit edge carries
    x + relu(W x * scale[label] + shift[label]). With no `labels`, the layer has no W of its own.
    """

    def __init__(self, width: int, heads: int, labels: int, dropout: float = 0.0) -> None:
        super().__init__()
        self.heads = heads
        self.query = nn.Linear(width, width)
        # Without a bias, an explicit edge's key and value are the implicit ones plus a correction.
        self.key_value = nn.Linear(width, 2 * width, bias=False)
        self.output = nn.Linear(width, width)
        if labels:
            self.message = nn.Linear(width, width, bias=False)
            self.label_scale = nn.Parameter(torch.ones(labels, width))
            self.label_shift = nn.Parameter(torch.zeros(labels, width))
        self.feed_forward = nn.Sequential(nn.Linear(width, 2 * width), nn.GELU(), nn.Linear(2 * width, width))
        self.gates = nn.Parameter(torch.zeros(2))
        self.dropout = nn.Dropout(dropout)

    def offers(self, states: Tensor) -> Tensor:
        """(rows, width) to each row's key and value: (rows, 2, heads, size)."""
        return self.key_value(states).unflatten(-1, (2, self.heads, -1))

    def queries(self, states: Tensor, layout: Layout) -> Tensor:
        """Packed receivers to (sentences, heads, receivers, size)."""
        queries = self.query(states).unflatten(-1, (self.heads, -1))
        return layout.pad(queries * queries.shape[-1] ** -0.5).transpose(1, 2)

    def forward(
        self,
        states: Tensor,
        layout: Layout,
        queries: Tensor,
        memory: Tensor,
        implicit: Tensor,
        explicit: Explicit | None,
    ) -> Tensor:
        """Update the receivers' packed `states`.

        memory: the senders' keys and values, (2, sentences, heads, senders, size).
        implicit: (sentences, receivers, senders), the implicit edges.
        """
        keys, values = memory
        logits = (queries @ keys.transpose(2, 3)).float()
        if explicit is not None:
            sentence, dependent, head, _ = explicit.arcs
            extra_keys, extra_values = self._corrections(explicit).unbind(1)
            logits[sentence, :, dependent, head] += (queries[sentence, :, dependent] * extra_keys).sum(-1)
            kept = implicit.new_ones(()) if explicit.kept is None else explicit.kept
            implicit = implicit.index_put(
                (sentence, dependent, head), implicit[sentence, dependent, head] | kept
            )
        attention = logits.masked_fill(~implicit.unsqueeze(1), FORBIDDEN).softmax(-1)
        received = layout.pack((attention @ values).transpose(1, 2)).float()
        if explicit is not None:
            weights = attention[sentence, :, dependent, head].unsqueeze(-1)
            received = received.index_add(0, layout.rows(sentence, dependent), weights * extra_values)
        states = states + self.gates[0] * self.dropout(self.output(received.flatten(1)))
        return states + self.gates[1] * self.dropout(self.feed_forward(states))

    def _corrections(self, explicit: Explicit) -> Tensor:
        arcs, states, transform, kept = explicit
        if transform is not None:
            messages = transform(states, arcs.label)
        else:
            messages = self.message(states) * self.label_scale[arcs.label] + self.label_shift[arcs.label]
        return self.offers(messages.relu() if kept is None else messages.relu() * kept.unsqueeze(1))
