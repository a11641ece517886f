"""A count of words on standard error, for someone who is watching a long job."""

from collections.abc import Callable, Iterable, Iterator
from threading import RLock
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")


def with_progress(items: Iterable[Item], words_in: Callable[[Item], int]) -> Iterator[Item]:
    """Nothing is shown unless standard error is a terminal."""
    # tqdm's own lock is a semaphore between processes, which a killed job would leak.
    tqdm.set_lock(RLock())
    with tqdm(unit=" words", unit_scale=True, delay=2, smoothing=0, disable=None) as progress:
        for item in items:
            yield item
            progress.update(words_in(item))
