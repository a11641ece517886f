"""The records of a corpus, each a text with its place and id, or the reason why it has none."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..formats.errors import quote
from ..formats.text import paragraphs

DEFAULT_ID_FIELD = "id"
# spaCy's own limit. It bounds a worker's memory too.
MAX_CHARACTERS = 1_000_000

# Undecodable bytes are let through as lone surrogates, and JSON can spell one out.
_NOT_TEXT = re.compile("[\ud800-\udfff]")


class Record(NamedTuple):
    source: str
    line: int  # in Parquet, the row. Both count from 1.
    id: str | int | None
    text: str
    kind: str


class BadRecord(NamedTuple):
    source: str
    line: int
    id: str | int | None
    cause: str


def decoded(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def text_records(data: bytes, source: str, first_line: int) -> Iterator[Record | BadRecord]:
    for passage in paragraphs([decoded(data).lstrip("\ufeff").replace("\r\n", "\n")]):
        yield _checked(Record(source, first_line + passage.line - 1, None, passage.text, "text"))


def json_records(
    data: bytes, source: str, first_line: int, text_field: str, id_field: str | None
) -> Iterator[Record | BadRecord]:
    for number, line in enumerate(decoded(data).split("\n"), first_line):
        if not (line := line.lstrip("\ufeff").strip()):
            continue
        try:
            fields = json.loads(line, strict=False)
        except (ValueError, RecursionError) as error:
            yield BadRecord(source, number, None, f"the line is not JSON ({getattr(error, 'msg', error)})")
            continue
        if isinstance(fields, dict):
            yield record_of(fields, "jsonl", source, number, text_field, id_field)
        else:
            yield BadRecord(source, number, None, "the line is not a JSON object")


def record_of(
    fields: Mapping[str, object], kind: str, source: str, line: int, text_field: str, id_field: str | None
) -> Record | BadRecord:
    """id_field: None for the default one, which a record may lack."""
    text, identifier = fields.get(text_field), fields.get(id_field or DEFAULT_ID_FIELD)
    if identifier is None and id_field is not None:
        return BadRecord(source, line, None, f"the record has no {quote(id_field)} (--id-field)")
    if isinstance(identifier, bool) or not isinstance(identifier, str | int | None):
        return BadRecord(source, line, None, "the id is neither a string nor a whole number")
    if text is None:
        return BadRecord(source, line, identifier, f"the record has no {quote(text_field)} (--text-field)")
    if not isinstance(text, str):
        return BadRecord(source, line, identifier, f"{quote(text_field)} is not a string")
    return _checked(Record(source, line, identifier, text, kind))


def _checked(record: Record) -> Record | BadRecord:
    if len(record.text) > MAX_CHARACTERS:
        cause = f"the text has over {MAX_CHARACTERS:,} characters"
    elif _NOT_TEXT.search(record.text) or _NOT_TEXT.search(str(record.id)):
        cause = "the record is not valid UTF-8"
    else:
        return record
    return BadRecord(record.source, record.line, record.id, cause)
