"""Finding the channels of a BERT-like encoder that are too large to share an int8 scale with the others.

RoBERTa has a few that are up to a hundred times the rest, whatever the text. As in SmoothQuant, they
are divided before rounding, and the weights that read them are multiplied.
"""

from collections.abc import Iterator
from typing import NamedTuple

import torch
from torch import Tensor

from ..bert import Bert

_PROBE_PIECES, _PROBE_STRIDE = 32, 157
# Below this multiple of the median channel, little is won for the extra pass.
_TOLERATED = 24


class Divisors(NamedTuple):
    """(width,) for the input of each of a layer's blocks, or None where it needs none."""

    attention: Tensor | None = None
    feed_forward: Tensor | None = None


@torch.no_grad()
def channel_divisors(bert: Bert) -> Iterator[Divisors]:
    """For each layer. They come from a fixed run of pieces, so they depend on the weights alone."""
    table = bert.get_input_embeddings().weight
    pieces = torch.arange(_PROBE_PIECES, device=table.device) * _PROBE_STRIDE % len(table)
    states = bert.embed(table[pieces][None])
    for layer in bert.encoder.layer:
        attended = layer.attend(states)
        yield Divisors(_divisors(states[0]), _divisors(attended[0]))
        states = layer.feed_forward(attended)


def _divisors(states: Tensor) -> Tensor | None:
    """Half of each channel's excess goes to the weights. Powers of two add no rounding error."""
    sizes = states.norm(dim=0)
    excess = (sizes / sizes.median().clamp(min=1e-6)).clamp(min=1)
    return 2 ** (excess.log2() / 2).round() if excess.max() > _TOLERATED else None
