"""An even sample of some files of plain text, as a stream of paragraphs."""

import heapq
from collections.abc import Iterator, Sequence
from pathlib import Path

from ...formats.files import read_lines


def sample(files: Sequence[Path], words: int) -> Iterator[str]:
    """About so many words, or with 0 all. A line is a paragraph.

    Large files are capped at one size, so that small ones are taken whole. They take turns, so any
    stretch of the sample has some of each.
    """
    sizes = [sum(len(line.split()) for line in read_lines(file)) for file in files]
    cap = _cap(sizes, words or sum(sizes))
    shares = (_share(file, size, cap / size) for file, size in zip(files, sizes, strict=True) if size)
    return (text for _, text in heapq.merge(*shares))


def _cap(sizes: Sequence[int], words: int) -> float:
    for taken, size in enumerate(sorted(sizes)):
        if size * (len(sizes) - taken) > words:
            return words / (len(sizes) - taken)
        words -= size
    return max(sizes, default=0)


def _share(file: Path, size: int, share: float) -> Iterator[tuple[float, str]]:
    """Paragraphs from all over the file, each with how far into it it stands."""
    read = taken = 0
    for line in read_lines(file):
        count = len(line.split())
        if count and taken <= read * share:
            taken += count
            yield read / size, line.strip()
        read += count
