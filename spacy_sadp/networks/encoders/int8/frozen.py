"""An encoder's frozen lower layers while it trains on a CPU. They need no gradient, so they run in int8."""

from collections.abc import Callable

import torch
from torch import Tensor

from ...batch import FORBIDDEN
from ..bert import Bert
from ..pieces import Window
from .runtime import Int8Runtime


class FrozenLayers:
    def __init__(self, count: int) -> None:
        self._count, self._runtime = count, Int8Runtime()
        self._ahead: dict[bytes, Tensor] = {}

    def run(self, bert: Bert, pieces: Tensor) -> Tensor:
        """One window's vectors (1, length, width) to what the last frozen layer gives: (length, width)."""
        only_last = torch.tensor([FORBIDDEN] * self._count + [0])
        inputs = {"embedded": bert.embed(pieces), "picks": torch.arange(pieces.shape[1])}
        session = self._runtime.session(bert, only_last)
        return torch.from_numpy(session.run(None, {name: value.numpy() for name, value in inputs.items()})[0])

    def keep(self, window: Window, states: Tensor) -> None:
        self._ahead[window.pieces.tobytes()] = states

    def take(self, window: Window, run: Callable[[Window], Tensor]) -> Tensor:
        states = self._ahead.pop(window.pieces.tobytes(), None)
        return run(window) if states is None else states
