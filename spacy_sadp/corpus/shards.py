"""Cutting a corpus into shards, always at the same places, so that a worker can read one by itself."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePath
from typing import NamedTuple

from ..formats.errors import InputError
from .lines import LineRange, line_ranges, read_range
from .records import BadRecord, Record, json_records, record_of, text_records

_KIND_OF_SUFFIX = {".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl", ".parquet": "parquet"}


class CorpusFile(NamedTuple):
    name: str  # as the user gave it
    path: Path
    kind: str


class Shard(NamedTuple):
    number: int
    file: CorpusFile
    part: LineRange | range  # the rows, in Parquet


def corpus_files(names: Sequence[str], kind: str | None, leave_out: Path) -> list[CorpusFile]:
    """leave_out: a folder that is passed over when it lies in one of the named ones."""
    return [
        CorpusFile(file, Path(file).absolute(), kind or _kind_of(file))
        for name in names
        for file in _files_at(name, leave_out.resolve())
    ]


def plan_shards(files: Sequence[CorpusFile], size: int, text_field: str, id_field: str | None) -> list[Shard]:
    shards: list[Shard] = []
    for file in files:
        parts: Iterator[LineRange | range]
        if file.kind == "parquet":
            from .parquet import row_ranges

            parts = row_ranges(file.path, file.name, size, text_field, id_field)
        else:
            parts = line_ranges(file.path, file.name, size, at_blank_lines=file.kind == "text")
        for part in parts:
            shards.append(Shard(len(shards), file, part))
    return shards


def read_shard(shard: Shard, text_field: str, id_field: str | None) -> Iterator[Record | BadRecord]:
    _, (name, path, kind), part = shard
    if isinstance(part, range):
        from .parquet import read_rows

        rows = zip(part, read_rows(path, name, part, text_field, id_field), strict=True)
        return (record_of(fields, kind, name, row + 1, text_field, id_field) for row, fields in rows)
    data = read_range(path, name, part)
    if kind == "text":
        return text_records(data, name, part.line)
    return json_records(data, name, part.line, text_field, id_field)


def _files_at(name: str, leave_out: Path) -> list[str]:
    if os.path.isfile(name):
        return [name]
    if not os.path.isdir(name):
        is_stream = name == "-" or os.path.exists(name)
        cause = "a stream cannot be cut into shards" if is_stream else "no such file or folder"
        raise InputError.at(name, 0, cause, "Save it as a file" if is_stream else "Check the path")
    # Spark and its like leave files such as _SUCCESS and .part.crc beside the data.
    files = [
        str(path)
        for path in sorted(Path(name).rglob("*"))
        if not any(part.startswith((".", "_")) for part in path.relative_to(name).parts)
        and path.is_file()
        and not path.resolve().is_relative_to(leave_out)
    ]
    if not files:
        raise InputError.at(name, 0, "the folder has no files outside the output", "Check the path")
    return files


def _kind_of(file: str) -> str:
    return _KIND_OF_SUFFIX.get(PurePath(file.lower().removesuffix(".gz").removesuffix(".xz")).suffix, "text")
