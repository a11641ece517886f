"""Text from files as people save them: with a BOM, CRLF or UTF-16, compressed, or on standard input."""

import codecs
import io
import re
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .compression import DAMAGE, UNPACKERS
from .errors import InputError
from .signatures import HEAD_BYTES, refuse_binary

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

CHUNK_CHARACTERS = 1 << 16
MAX_LINE_CHARACTERS = 1 << 24

# UTF-32 comes first because its little-endian mark starts with that of UTF-16.
_WIDE_ENCODINGS = {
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
    return lines_of(read_chunks(path), source_name(path))


def lines_of(chunks: Iterable[str], source: str) -> Iterator[str]:
    pieces: list[str] = []
    number = 1
    for chunk in chunks:
        pieces.append(chunk)
        if chunk.endswith("\n"):
            yield "".join(pieces)
            pieces.clear()
            number += 1
        elif len(pieces) * CHUNK_CHARACTERS > MAX_LINE_CHARACTERS:
            cause = f"the line is longer than {MAX_LINE_CHARACTERS:,} characters"
            raise InputError.at(source, number, cause, "Check that the file is of the right kind")
    if pieces:
        yield "".join(pieces)


def read_chunks(
    path: str | Path, encoding: str | None = None, name: str | None = None, *, strict: bool = True
) -> Iterator[str]:
    """The text of `read_lines` in pieces that end at a line end or after `CHUNK_CHARACTERS` characters.

    encoding: of a file that has no BOM. name: what messages call the file.
    strict: whether a byte that cannot be decoded is an error. If not, it becomes a lone surrogate.
    """
    source = name or source_name(path)
    line = 0
    try:
        with ExitStack() as stack:
            text = _open_text(path, encoding, stack)
            line, at_line_start = 1, True
            head, is_wide = b"", codecs.lookup(text.encoding).name.startswith(("utf-16", "utf-32"))
            while chunk := text.readline(CHUNK_CHARACTERS):
                # Line by line, so that a terminal is not asked for more. One short line may not tell.
                if len(head) < HEAD_BYTES and not is_wide:
                    head += chunk.encode(text.encoding, "surrogateescape")
                    if chunk.strip("\0\n"):
                        refuse_binary(head, source)
                if strict and not chunk.isascii() and (bad := _NOT_TEXT.search(chunk)):
                    raise _undecodable(source, line, text, ord(bad.group()))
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
    except DAMAGE:
        remedy = "Download or copy it again"
        raise InputError.at(source, max(line, 1), "the compressed file is damaged", remedy) from None
    except UnicodeDecodeError as error:
        cause = f"the file is not valid {error.encoding.upper()} ({error.reason})"
        raise InputError.at(source, line, cause, "Save it again as UTF-8") from None
    except UnicodeError as error:
        raise InputError.at(source, 0, str(error), "Name its byte order, as in utf-16-le") from None
    except OSError as error:
        cause = f"the file cannot be read ({error.strerror or error})"
        raise InputError.at(source, line, cause, "Check the path and its permissions") from None


def _undecodable(source: str, line: int, text: io.TextIOWrapper, code: int) -> InputError:
    is_byte = text.errors == "surrogateescape"
    unit = f"byte 0x{code & 0xFF:02X}" if is_byte else f"the lone surrogate 0x{code:04X}"
    remedy = "Save the file as UTF-8, or name its encoding to a command that parses: --encoding cp1252"
    return InputError.at(source, line, f"{unit} is not {text.encoding}", remedy)


def _open_text(path: str | Path, encoding: str | None, stack: ExitStack) -> io.TextIOWrapper:
    if str(path) == "-" and sys.stdin is None:
        raise OSError("it is closed")
    stream: Any = sys.stdin.buffer if str(path) == "-" else stack.enter_context(open(path, "rb"))  # noqa: SIM115
    magic, stream = _recognise(stream, UNPACKERS)
    if magic:
        stream = stack.enter_context(UNPACKERS[magic](stream))
    mark, stream = _recognise(stream, [*_WIDE_ENCODINGS, codecs.BOM_UTF8])
    if mark in _WIDE_ENCODINGS:
        return io.TextIOWrapper(stream, encoding=_WIDE_ENCODINGS[mark], errors="surrogatepass")
    return io.TextIOWrapper(stream, encoding=(not mark and encoding) or "UTF-8", errors="surrogateescape")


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

    def readinto(self, target: "WriteableBuffer") -> int:
        buffer = memoryview(target)
        data = self._start[: len(buffer)] or self._rest.read1(len(buffer))
        self._start = self._start[len(data) :]
        buffer[: len(data)] = data
        return len(data)
