"""A count of words on standard error, for someone who is watching a long job."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

Item = TypeVar("Item")

_SECONDS = 2


def with_progress(
    items: Iterable[Item], words_in: Callable[[Any], int] = lambda document: len(document.doc)
) -> Iterator[Item]:
    if not sys.stderr.isatty():
        yield from items
        return
    words, start, shown = 0, time.monotonic(), 0.0
    try:
        for item in items:
            yield item
            words += words_in(item)
            if (seconds := time.monotonic() - start) > shown + _SECONDS:
                shown = seconds
                print(f"\r{words:,} words, {words / seconds:,.0f} a second ", end="", file=sys.stderr)
    finally:
        if shown:
            print(f"\r{words:,} words in {time.monotonic() - start:,.0f} s{'':20}", file=sys.stderr)
