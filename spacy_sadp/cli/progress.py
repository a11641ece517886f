"""A count of words on standard error, for someone who is watching a long job."""

import sys
import time
from collections.abc import Iterable, Iterator

from .documents import Document

_SECONDS = 2


def with_progress(documents: Iterable[Document]) -> Iterator[Document]:
    if not sys.stderr.isatty():
        yield from documents
        return
    words, start, shown = 0, time.monotonic(), 0.0
    try:
        for document in documents:
            yield document
            words += len(document.doc)
            if (seconds := time.monotonic() - start) > shown + _SECONDS:
                shown = seconds
                print(f"\r{words:,} words, {words / seconds:,.0f} a second ", end="", file=sys.stderr)
    finally:
        if shown:
            print(f"\r{words:,} words in {time.monotonic() - start:,.0f} s{'':20}", file=sys.stderr)
