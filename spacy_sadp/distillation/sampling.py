"""An even sample of some files of plain text, as a stream of paragraphs."""

import heapq
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from ..formats.errors import InputError
from ..formats.inputs import Reading, open_input

_OPEN_FILES = 64
# Many files have a paragraph on each line. After any other line, the teacher decides.
_PARAGRAPH_END = re.compile(r"""(?<=[.!?。])\n|(?<=[.!?]["”’')])\n""")


def sample(files: Sequence[Path], words: int) -> Iterator[str]:
    """About so many words, or with 0 all.

    Large files are capped at one size, so that small ones are taken whole. They take turns, so that a
    stretch of the sample has some of many.
    """
    sizes = [sum(len(line.split()) for line in _paragraphs(file)) for file in files]
    cap = _cap(sizes, words or sum(sizes))
    shares = (_share(file, size, cap / size) for file, size in zip(files, sizes, strict=True) if size)
    groups = [list(islice(shares, _OPEN_FILES)) for _ in range(0, len(files), _OPEN_FILES)]
    return (text for group in groups for _, text in heapq.merge(*group))


def _paragraphs(file: Path) -> Iterator[str]:
    opened = open_input(file, Reading())
    if opened.kind not in ("text", "html"):
        raise InputError.at(opened.name, 0, f"the file is {opened.kind}, not prose", "Give plain text")
    return (part for passage in opened.passages() for part in _PARAGRAPH_END.split(passage.text))


def _cap(sizes: Sequence[int], words: int) -> float:
    for taken, size in enumerate(sorted(sizes)):
        if size * (len(sizes) - taken) > words:
            return words / (len(sizes) - taken)
        words -= size
    return max(sizes, default=0)


def _share(file: Path, size: int, share: float) -> Iterator[tuple[float, str]]:
    """Paragraphs from all over the file, each with how far into it it stands."""
    read = taken = 0
    for line in _paragraphs(file):
        count = len(line.split())
        if count and taken <= read * share:
            taken += count
            yield read / size, line.strip()
        read += count
