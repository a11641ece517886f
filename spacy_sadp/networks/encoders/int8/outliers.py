"""Finding the channels of a BERT-like encoder that are too large to share an int8 scale with the others.

RoBERTa has a few that are up to a hundred times the rest, whatever the text. As in SmoothQuant, they
are divided before rounding, and the weights that read them are multiplied.
"""

from collections.abc import Iterator
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from ..adapters import merged_weight
from ..bert import embed

_PROBE_PIECES, _PROBE_STRIDE = 32, 157
# Below this multiple of the median channel, little is won for the extra pass.
_TOLERATED = 24


@torch.no_grad()
def channel_divisors(transformer: Any) -> Iterator[tuple[Tensor | None, Tensor | None]]:
    """For each layer, those of the attention's input and of the feed-forward block's, if they need any.

    They come from a fixed run of pieces, so they depend on the weights alone.
    """
    table, heads = transformer.get_input_embeddings().weight, transformer.config.num_attention_heads
    pieces = torch.arange(_PROBE_PIECES, device=table.device) * _PROBE_STRIDE % len(table)
    states = embed(transformer, table[pieces][None])[0].float()
    for layer in transformer.encoder.layer:
        query, key, value = (
            _linear(getattr(layer.attention.self, role), states).unflatten(1, (heads, -1)).transpose(0, 1)
            for role in ("query", "key", "value")
        )
        received = functional.scaled_dot_product_attention(query, key, value).transpose(0, 1).flatten(1)
        attended = _joined(layer.attention.output, received, states)
        yield _divisors(states), _divisors(attended)
        states = _joined(layer.output, functional.gelu(_linear(layer.intermediate.dense, attended)), attended)


def _divisors(states: Tensor) -> Tensor | None:
    """Half of each channel's excess goes to the weights. Powers of two add no rounding error."""
    sizes = states.norm(dim=0)
    excess = (sizes / sizes.median().clamp(min=1e-6)).clamp(min=1)
    return 2 ** (excess.log2() / 2).round() if excess.max() > _TOLERATED else None


def _linear(linear: Any, states: Tensor) -> Tensor:
    return functional.linear(states, merged_weight(linear), linear.bias.float())


def _joined(block: Any, states: Tensor, residual: Tensor) -> Tensor:
    return block.LayerNorm(_linear(block.dense, states) + residual)
