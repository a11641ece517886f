"""The optimizers of a run: Muon for the matrices of the adapter and the heads, and Adam for the rest."""

from collections import defaultdict
from typing import Any

import torch
from torch import Tensor, nn

from .muon import Muon

_ENCODER_RATE, _HEAD_RATE, _CLASS_RATE = 1e-3, 3e-3, 1e-3
_WARMUP, _CLIP = 0.03, 5.0
_SMALLEST_MATRIX = 16
# Tensors with a row for each class, of which a batch touches few.
_BY_CLASS = ("tagger.", "parts.", "labels.output.", "label_s")


class Optimizers:
    def __init__(self, model: nn.Module) -> None:
        self.weights = {name: weight for name, weight in model.named_parameters() if weight.requires_grad}
        groups: dict[tuple[bool, float], list[Tensor]] = defaultdict(list)
        for name, weight in self.weights.items():
            by_class = any(part in name for part in _BY_CLASS)
            is_matrix = weight.dim() == 2 and min(weight.shape) >= _SMALLEST_MATRIX and not by_class
            rate = _ENCODER_RATE if ".transformer." in name else _CLASS_RATE if by_class else _HEAD_RATE
            groups[is_matrix, rate].append(weight)
        others, matrices = (
            [{"params": some, "peak": rate} for (kind, rate), some in groups.items() if kind == is_matrix]
            for is_matrix in (False, True)
        )
        self._all = [torch.optim.Adam(others, betas=(0.9, 0.98), eps=1e-7, fused=True), Muon(matrices)]

    def step(self, progress: float) -> None:
        """progress: from 0 to 1. The rates warm up, and then fall to zero."""
        torch.nn.utils.clip_grad_norm_(self.weights.values(), _CLIP, error_if_nonfinite=True)
        share = max(0.0, min(progress / _WARMUP, (1 - progress) / (1 - _WARMUP)))
        for optimizer in self._all:
            for group in optimizer.param_groups:
                group["lr"] = share * group["peak"]
            optimizer.step()
            optimizer.zero_grad()

    def state(self) -> dict[str, Any]:
        """With the weights that they change."""
        return {"weights": self.weights, "optimizers": [optimizer.state_dict() for optimizer in self._all]}

    @torch.no_grad()
    def restore(self, state: dict[str, Any]) -> None:
        for name, weight in self.weights.items():
            weight.copy_(state["weights"][name])
        for optimizer, saved in zip(self._all, state["optimizers"], strict=True):
            optimizer.load_state_dict(saved)
