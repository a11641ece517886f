"""cuDNN's attention plans anew for each shape, and nearly every batch here has a shape of its own."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import torch

_lock = threading.Lock()
# The setting that each open block found. It is the whole process's, so only the first is the user's.
_found: list[bool] = []


@contextmanager
def without_cudnn_attention(device: torch.device) -> Iterator[None]:
    if device.type != "cuda":
        yield
        return
    with _lock:
        _found.append(torch.backends.cuda.cudnn_sdp_enabled())
        torch.backends.cuda.enable_cudnn_sdp(False)
    try:
        yield
    finally:
        with _lock:
            torch.backends.cuda.enable_cudnn_sdp(_found.pop())
