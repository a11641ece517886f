"""The one way in for every command that parses: files and folders, each opened as the kind that it is."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from .errors import InputError, printable
from .files import lines_of, read_chunks, source_name
from .kinds import has_columns, kind_of_content, kind_of_name
from .records import BadRecord, Fields, Record, json_array_records, json_line_records, passage_records
from .tables import table_records
from .text import Passage, paragraphs

# What is looked at to tell a file's kind: so many lines that are not comments, within so many characters.
_HEAD_LINES, _HEAD_CHARACTERS = 10, 1 << 16
_COLUMNS = (
    "its lines have columns, and all of them are read as prose. "
    "If it is a table, give it a header and --input tsv. If not, --input text ends this warning."
)


class Reading(NamedTuple):
    """What the user has said about the input."""

    kind: str | None = None
    fields: Fields = Fields()
    encoding: str | None = None


class Input(NamedTuple):
    """An open file, which can be read once."""

    name: str
    kind: str
    chunks: Iterable[str]
    path: str | Path = "-"
    is_guessed: bool = False  # whether only its first lines say that it is not prose
    doubt: str = ""  # why it may not be the prose that it is read as

    @contextmanager
    def explaining_guess(self) -> Iterator[None]:
        """An error in such a file also gives the way to have it read as prose."""
        try:
            yield
        except InputError as error:
            if not self.is_guessed:
                raise
            hint = f"The file starts as {self.kind} does. If it is prose, add --input text."
            raise InputError(f"{error}\n{hint}") from None

    def lines(self) -> Iterator[str]:
        return lines_of(self.chunks, self.name)

    def passages(self) -> Iterator[Passage]:
        """For text and HTML."""
        if self.kind == "html":
            from .web_pages import page_passages

            return page_passages(self.chunks, self.name)
        return paragraphs(self.chunks)

    def records(self, fields: Fields) -> Iterator[Record | BadRecord]:
        """In text and HTML, each paragraph is a record."""
        match self.kind:
            case "csv" | "tsv":
                return table_records(self.lines(), self.name, fields)
            case "jsonl":
                return json_line_records(self.lines(), self.name, fields)
            case "json":
                return json_array_records(self.chunks, self.name, fields)
            case "parquet":
                from .parquet import parquet_records

                return parquet_records(self.path, self.name, fields)
        return passage_records(self.passages(), self.kind, self.name)


def open_input(path: str | Path, reading: Reading, name: str | None = None, *, strict: bool = True) -> Input:
    """name: what messages and outputs call it. strict: see `read_chunks`."""
    name = name or source_name(path)
    kind = reading.kind or kind_of_name(name)
    if kind == "parquet":
        return Input(name, kind, (), path)
    chunks = read_chunks(path, reading.encoding, name, strict=strict)
    head = _head(chunks)
    is_open = reading.kind is None and kind == "text"
    if reading.kind in (None, "jsonl"):
        kind = kind_of_content(head, kind, reading.fields.text, name)
    doubt = f"{printable(name)}: {_COLUMNS}" if is_open and kind == "text" and has_columns(head) else ""
    return Input(name, kind, chain(head, chunks), path, is_open and kind != "text", doubt)


def files_at(name: str, leave_out: Path | None = None) -> list[str]:
    """A folder's files in the order of their paths, except those in `leave_out`. Any other name as it is."""
    if name == "-" or not os.path.isdir(name):
        if name != "-" and not os.path.exists(name):
            raise InputError.at(name, 0, "no such file or folder", "Check the path")
        return [name]
    # Spark and its like leave files such as _SUCCESS and .part.crc beside the data.
    files = [
        str(path)
        for path in sorted(Path(name).rglob("*"))
        if not any(part.startswith((".", "_")) for part in path.relative_to(name).parts)
        and path.is_file()
        and not (leave_out and path.resolve().is_relative_to(leave_out))
    ]
    if not files:
        raise InputError.at(name, 0, "the folder has no files to read", "Check the path")
    return files


def _head(chunks: Iterator[str]) -> list[str]:
    head: list[str] = []
    lines = characters = 0
    while lines < _HEAD_LINES and characters < _HEAD_CHARACTERS and (chunk := next(chunks, None)):
        head.append(chunk)
        lines += not (chunk.isspace() or chunk.startswith("#"))
        characters += len(chunk)
    return head
