"""Muon (Jordan et al., 2024): a matrix moves by its momentum, with all singular values made alike.

Torch's own works in bf16, which takes ten times as long on most processors.
"""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

_MOMENTUM = 0.9
# With this, a step is as large as Adam's at the same rate (Liu et al., 2025).
_SCALE = 0.2
# Directions that are much weaker than this share of the mean are not made up to full size.
_DAMPING = 0.01


class Muon(torch.optim.Optimizer):
    def __init__(self, groups: Iterable[dict[str, Any]]) -> None:
        super().__init__(groups, {"lr": 0.0})

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        for group in self.param_groups:
            for weight in (weight for weight in group["params"] if weight.grad is not None):
                momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
                momentum.lerp_(weight.grad, 1 - _MOMENTUM)
                direction = _evened(weight.grad.lerp(momentum, _MOMENTUM))
                weight.sub_(direction, alpha=group["lr"] * _SCALE * max(weight.shape) ** 0.5)


def _evened(matrix: Tensor) -> Tensor:
    if len(matrix) > matrix.shape[1]:
        return _evened(matrix.T).T
    matrix = matrix / matrix.norm().clamp(min=1e-12)
    squares, axes = torch.linalg.eigh(matrix @ matrix.T)
    return (axes * (squares.clamp(min=0) + _DAMPING / len(matrix)).rsqrt()) @ axes.T @ matrix
