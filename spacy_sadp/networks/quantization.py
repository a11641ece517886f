"""Weights as int8 for storage: each row of a large matrix has its own scale."""

from collections.abc import Mapping

import torch
from torch import Tensor

_SCALE = ".int8_scale"
_MIN_SIZE = 4096


def quantize(weights: Mapping[str, Tensor]) -> dict[str, Tensor]:
    stored = dict(weights)
    for name, tensor in weights.items():
        if tensor.is_floating_point() and tensor.dim() == 2 and tensor.numel() >= _MIN_SIZE:
            scale = tensor.abs().amax(1, keepdim=True).clamp(min=1e-12) / 127
            stored[name], stored[name + _SCALE] = (tensor / scale).round().to(torch.int8), scale
    return stored


def dequantize(stored: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """New tensors, which do not depend on a mapped file."""
    return {
        name: tensor * stored[name + _SCALE] if name + _SCALE in stored else tensor.clone()
        for name, tensor in stored.items()
        if not name.endswith(_SCALE)
    }
