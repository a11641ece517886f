"""Compressed files. One is known by its first bytes when it is read, and by its name when it is written."""

import bz2
import gzip
import lzma
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from io import TextIOWrapper
from pathlib import Path, PurePath
from typing import Any, TextIO

from ..writing import writing_file, writing_text

UNPACKERS: dict[bytes, Callable[..., Any]] = {
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ\x00": lzma.open,
    # Three letters alone could start a text. A block size follows, and the mark of a block or of the end.
    **{b"BZh%d%b" % (size, mark): bz2.open for size in range(1, 10) for mark in (b"1AY&SY", b"\x17rE8P")},
}
DAMAGE = (gzip.BadGzipFile, zlib.error, lzma.LZMAError)

_PACKERS: dict[str, Callable[..., Any]] = {
    # With no name and no time in the header, the same text gives the same bytes.
    ".gz": lambda stream: gzip.GzipFile("", "wb", 6, stream, mtime=0),
    ".xz": partial(lzma.LZMAFile, mode="wb"),
    ".bz2": partial(bz2.BZ2File, mode="wb"),
}


def suffixes_of(name: str | Path) -> tuple[str, str]:
    """The endings that name the format and the compression: ".conllu" and ".gz". Either may be ""."""
    path = PurePath(str(name).lower())
    return (PurePath(path.stem).suffix, path.suffix) if path.suffix in _PACKERS else (path.suffix, "")


@contextmanager
def writing_packed(target: Path) -> Iterator[TextIO]:
    """`writing_text`, compressed as the name says."""
    if pack := _PACKERS.get(suffixes_of(target)[1]):
        with writing_file(target) as stream, TextIOWrapper(pack(stream), "utf-8", newline="") as packed:
            yield packed
    else:
        with writing_text(target) as text:
            yield text
