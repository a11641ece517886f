"""Cutting a corpus into shards, always at the same places, so that a worker can read one by itself."""

import os
import sys
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ..formats.errors import InputError
from ..formats.inputs import Reading, files_at, open_input
from ..formats.kinds import TREEBANK_KINDS
from ..formats.records import BadRecord, Record, decoded, json_line_records, passage_records
from ..formats.text import paragraphs
from .lines import LineRange, changed, is_wide, line_ranges, read_range


class CorpusFile(NamedTuple):
    name: str  # as the user gave it
    path: Path
    kind: str


class RecordRange(NamedTuple):
    """For a file that cannot be cut at its bytes, such as a table with line breaks in its cells."""

    start: int  # in records
    size: int
    line: int
    crc: int


class Shard(NamedTuple):
    number: int
    file: CorpusFile
    part: LineRange | RecordRange | range  # the rows, in Parquet

    @property
    def line(self) -> int:
        return self.part.start + 1 if isinstance(self.part, range) else self.part.line


def corpus_files(names: Sequence[str], reading: Reading, leave_out: Path) -> list[CorpusFile]:
    """leave_out: a folder that is passed over when it lies in one of the named ones."""
    return [_corpus_file(file, reading) for name in names for file in files_at(name, leave_out.resolve())]


def plan_shards(files: Sequence[CorpusFile], size: int, reading: Reading) -> list[Shard]:
    parts = ((file, part) for file in files for part in _parts(file, size, reading))
    return [Shard(number, file, part) for number, (file, part) in enumerate(parts)]


class ShardReader:
    """It keeps its place in a file of `RecordRange`s. Shards come in order, so it reads that file once."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._file: CorpusFile | None = None
        self._records: Iterator[Record | BadRecord] = iter(())
        self._position = 0

    def read(self, shard: Shard) -> list[Record | BadRecord]:
        _, (name, path, kind), part = shard
        if isinstance(part, RecordRange):
            return self._read_on(shard.file, part)
        if isinstance(part, range):
            from ..formats.parquet import parquet_records

            return list(parquet_records(path, name, self._reading.fields, part))
        text = decoded(read_range(path, name, part))
        if kind == "jsonl":
            return list(json_line_records(text.split("\n"), name, self._reading.fields, part.line))
        passages = paragraphs([text.lstrip("\ufeff").replace("\r\n", "\n")])
        return list(passage_records(passages, kind, name, part.line))

    def _read_on(self, file: CorpusFile, part: RecordRange) -> list[Record | BadRecord]:
        if file != self._file or part.start < self._position:
            self._file, self._records, self._position = file, _all_records(file, self._reading), 0
        skipped, self._position = part.start - self._position, part.start + part.size
        records = list(islice(self._records, skipped, skipped + part.size))
        if _crc(records) != part.crc:
            raise changed(file.name, part.line)
        return records


def _corpus_file(name: str, reading: Reading) -> CorpusFile:
    if name == "-" or not os.path.isfile(name):
        raise InputError.at(name, 0, "a stream cannot be cut into shards", "Save it as a file")
    opened = open_input(name, reading, strict=False)
    if opened.doubt:
        print("Warning:", opened.doubt, file=sys.stderr)
    with opened.explaining_guess():
        if (kind := opened.kind) in TREEBANK_KINDS:
            raise InputError.at(name, 0, f"the file is a treebank ({kind}), not prose", "Use parse --workers")
        if kind in ("csv", "tsv"):
            next(opened.records(reading.fields), None)
    return CorpusFile(name, Path(name).absolute(), "text" if kind in ("lines", "words") else kind)


def _parts(file: CorpusFile, size: int, reading: Reading) -> Iterable[LineRange | RecordRange | range]:
    name, path, kind = file
    if kind == "parquet":
        from ..formats.parquet import row_ranges

        return row_ranges(path, name, size, reading.fields)
    if kind in ("text", "jsonl") and reading.encoding is None and not is_wide(path, name):
        return line_ranges(path, name, size, at_blank_lines=kind == "text")
    return _record_ranges(_all_records(file, reading), size)


def _all_records(file: CorpusFile, reading: Reading) -> Iterator[Record | BadRecord]:
    """A bad byte spoils only its record, except in HTML, whose parser would hide it."""
    opened = open_input(file.path, reading._replace(kind=file.kind), file.name, strict=file.kind == "html")
    return opened.records(reading.fields)


def _record_ranges(records: Iterable[Record | BadRecord], size: int) -> Iterator[RecordRange]:
    """Ranges whose texts have a little over `size` characters."""
    held: list[Record | BadRecord] = []
    start = filled = 0
    for record in records:
        held.append(record)
        filled += len(record.text if isinstance(record, Record) else record.cause) + 1
        if filled >= size:
            yield RecordRange(start, len(held), held[0].line, _crc(held))
            start, held, filled = start + len(held), [], 0
    if held:
        yield RecordRange(start, len(held), held[0].line, _crc(held))


def _crc(records: list[Record | BadRecord]) -> int:
    return zlib.crc32(ascii([record[1:] for record in records]).encode())
