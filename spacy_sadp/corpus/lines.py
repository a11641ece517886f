"""Ranges of whole lines in a file of UTF-8, which may be compressed."""

import codecs
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple

from ..formats.compression import DAMAGE, UNPACKERS
from ..formats.errors import InputError
from ..formats.text import MAX_PASSAGE

_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)


class LineRange(NamedTuple):
    start: int  # in bytes, after decompression
    size: int
    line: int
    crc: int


def line_ranges(path: Path, name: str, size: int, *, at_blank_lines: bool) -> Iterator[LineRange]:
    """Ranges of a little over `size` bytes. A paragraph is cut only if it is too long to parse whole."""
    start, line = 0, 1
    with _opened(path, name) as stream:
        while data := stream.read(size) + stream.readline():
            if at_blank_lines:
                data += _rest_of_paragraph(stream)
            yield LineRange(start, len(data), line, zlib.crc32(data))
            start, line = start + len(data), line + data.count(b"\n")


def read_range(path: Path, name: str, lines: LineRange) -> bytes:
    with _opened(path, name) as stream:
        stream.seek(lines.start)
        data = stream.read(lines.size)
    if zlib.crc32(data) != lines.crc:
        raise changed(name, lines.line)
    return data


def changed(name: str, line: int) -> InputError:
    return InputError.at(name, line, "the file has changed since the job began", "Put it back")


def is_wide(path: Path, name: str) -> bool:
    """Whether the file is UTF-16 or UTF-32, whose lines cannot be told apart as bytes."""
    with _opened(path, name) as stream:
        return stream.read(4).startswith(_WIDE_MARKS)


def _rest_of_paragraph(stream: BinaryIO) -> bytearray:
    rest = bytearray()
    while len(rest) < 4 * MAX_PASSAGE:
        rest += (line := stream.readline())
        if not line.strip():
            break
    return rest


@contextmanager
def _opened(path: Path, name: str) -> Iterator[BinaryIO]:
    try:
        with path.open("rb") as stream:
            head = stream.peek()
            unpack = next((opener for mark, opener in UNPACKERS.items() if head.startswith(mark)), None)
            yield unpack(stream) if unpack else stream
    except (EOFError, *DAMAGE):
        cause = "the compressed file is damaged or cut off"
        raise InputError.at(name, 0, cause, "Download or copy it again") from None
    except OSError as error:
        cause = f"the file cannot be read ({error.strerror or error})"
        raise InputError.at(name, 0, cause, "Check that every machine can read it at this path") from None
