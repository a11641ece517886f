"""Text from files as people save them: with a BOM, CRLF, UTF-16, gzip or xz, or on standard input."""

import codecs
import gzip
import io
import lzma
import re
import sys
import zlib
from collections.abc import Collection, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from .errors import InputError

CHUNK_CHARACTERS = 1 << 16
MAX_LINE_CHARACTERS = 1 << 24

_ARCHIVES: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"\xfd7zXZ\x00": lzma.open}
# UTF-32 comes first because its little-endian mark starts with that of UTF-16.
_ENCODINGS = {
    codecs.BOM_UTF32_LE: "UTF-32-LE",
    codecs.BOM_UTF32_BE: "UTF-32-BE",
    codecs.BOM_UTF16_LE: "UTF-16-LE",
    codecs.BOM_UTF16_BE: "UTF-16-BE",
}
# Undecodable bytes are let through as lone surrogates, so that the error can name their line.
_NOT_TEXT = re.compile("[\ud800-\udfff]")


def source_name(path: str | Path) -> str:
    """What messages call the file."""
    return "<stdin>" if str(path) == "-" else str(path)


def read_lines(path: str | Path) -> Iterator[str]:
    """The lines of a file, or of standard input for "-". Each but perhaps the last ends with "\\n"."""
    pieces: list[str] = []
    number = 1
    for chunk in read_chunks(path):
        pieces.append(chunk)
        if chunk.endswith("\n"):
            yield "".join(pieces)
            pieces.clear()
            number += 1
        elif len(pieces) * CHUNK_CHARACTERS > MAX_LINE_CHARACTERS:
            cause = f"the line is longer than {MAX_LINE_CHARACTERS:,} characters"
            raise InputError.at(source_name(path), number, cause, "Check that the file is of the right kind")
    if pieces:
        yield "".join(pieces)


def read_chunks(path: str | Path) -> Iterator[str]:
    """The text of `read_lines` in pieces that end at a line end or after `CHUNK_CHARACTERS` characters."""
    source = source_name(path)
    line = 0
    try:
        with ExitStack() as stack:
            text = _open_text(path, stack)
            line, at_line_start = 1, True
            while chunk := text.readline(CHUNK_CHARACTERS):
                if not chunk.isascii() and (bad := _NOT_TEXT.search(chunk)):
                    raise _undecodable(source, line, text.encoding, ord(bad.group()))
                if at_line_start:
                    chunk = chunk.lstrip("\ufeff")
                if chunk:
                    yield chunk
                    at_line_start = chunk.endswith("\n")
                    line += at_line_start
    except FileNotFoundError:
        raise InputError.at(source, 0, "no such file", "Check the path") from None
    except IsADirectoryError:
        raise InputError.at(source, 0, "this is a folder", "Name a file in it") from None
    except EOFError:
        remedy = "Download or copy it again"
        raise InputError.at(source, max(line, 1), "the compressed file is cut off", remedy) from None
    except (gzip.BadGzipFile, zlib.error, lzma.LZMAError):
        remedy = "Download or copy it again"
        raise InputError.at(source, max(line, 1), "the compressed file is damaged", remedy) from None
    except UnicodeDecodeError as error:
        cause = f"the file is not valid {error.encoding.upper()} ({error.reason})"
        raise InputError.at(source, line, cause, "Save it again as UTF-8") from None
    except OSError as error:
        cause = f"the file cannot be read ({error.strerror or error})"
        raise InputError.at(source, line, cause, "Check the path and its permissions") from None


def _undecodable(source: str, line: int, encoding: str, code: int) -> InputError:
    unit = f"byte 0x{code & 0xFF:02X}" if encoding == "UTF-8" else f"the lone surrogate 0x{code:04X}"
    return InputError.at(source, line, f"{unit} is not {encoding}", "Save the file as UTF-8")


def _open_text(path: str | Path, stack: ExitStack) -> io.TextIOWrapper:
    stream: Any = sys.stdin.buffer if str(path) == "-" else stack.enter_context(open(path, "rb"))  # noqa: SIM115
    magic, stream = _recognise(stream, _ARCHIVES)
    if magic:
        stream = stack.enter_context(_ARCHIVES[magic](stream))
    mark, stream = _recognise(stream, _ENCODINGS)
    if mark:
        return io.TextIOWrapper(stream, encoding=_ENCODINGS[mark], errors="surrogatepass")
    return io.TextIOWrapper(stream, encoding="UTF-8", errors="surrogateescape")


def _recognise(stream: io.BufferedIOBase, marks: Collection[bytes]) -> tuple[bytes | None, io.BufferedReader]:
    """The mark that the stream starts with, and the whole stream again.

    A pipe cannot seek and may deliver one byte at a time, and a terminal must not be asked for more
    than is needed, so this reads only while a longer mark could still match.
    """
    start = b""
    while any(mark.startswith(start) and mark != start for mark in marks) and (byte := stream.read(1)):
        start += byte
    return next((mark for mark in marks if start.startswith(mark)), None), io.BufferedReader(
        _Rewound(start, stream)
    )


class _Rewound(io.RawIOBase):
    """A stream with its first bytes put back. Closing it leaves the stream open."""

    def __init__(self, start: bytes, rest: io.BufferedIOBase) -> None:
        self._start = start
        self._rest = rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._start[: len(buffer)] or self._rest.read1(len(buffer))
        self._start = self._start[len(data) :]
        buffer[: len(data)] = data
        return len(data)
