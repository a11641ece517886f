"""Going on with smaller batches when a device's memory runs out."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

import torch

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_halves(work: Callable[[Sequence[Item]], Result], items: Sequence[Item]) -> Iterator[Result]:
    """The result for all items, or else the results for parts of them, in order."""
    try:
        result = work(items)
    # CuPy's error is a MemoryError.
    except (torch.cuda.OutOfMemoryError, MemoryError):
        if len(items) < 2:
            raise
    else:
        yield result
        return
    # Only here has the traceback let go of the failed call's tensors.
    torch.cuda.empty_cache()
    yield from in_halves(work, items[: len(items) // 2])
    yield from in_halves(work, items[len(items) // 2 :])
