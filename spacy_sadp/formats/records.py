"""A record is a text with its place and id, or the reason why it has none."""

import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from .errors import InputError, place, printable, quote
from .text import Passage

DEFAULT_ID_FIELD = "id"
# spaCy's own limit. It bounds a worker's memory too.
MAX_CHARACTERS = 1_000_000
MAX_JSON_CHARACTERS = 200_000_000
_MAX_LISTED = 30

# Undecodable bytes are let through as lone surrogates, and JSON can spell one out.
_NOT_TEXT = re.compile("[\ud800-\udfff]")

RecordId = str | int | None


class Fields(NamedTuple):
    text: str = "text"
    id: str | None = None  # None for the default one, which a record may lack


class Record(NamedTuple):
    source: str
    line: int  # in Parquet and in a JSON array, the record's number. Both count from 1.
    id: RecordId
    text: str
    kind: str


class BadRecord(NamedTuple):
    source: str
    line: int
    id: RecordId
    cause: str

    def error(self) -> InputError:
        return InputError(printable(f"{place(self.source, self.line)}: {self.cause}."))


class NullText(BadRecord):
    """The text field is there, but null, which is how data frames export an empty cell."""


def decoded(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def listed(names: Iterable[str]) -> str:
    quoted = list(map(quote, names))
    return ", ".join(quoted[:_MAX_LISTED]) + ", ..." * (len(quoted) > _MAX_LISTED)


def passage_records(
    passages: Iterable[Passage], kind: str, source: str, first_line: int = 1
) -> Iterator[Record | BadRecord]:
    for passage in passages:
        yield _checked(Record(source, first_line + passage.line - 1, None, passage.text, kind))


def json_line_records(
    lines: Iterable[str], source: str, fields: Fields, first_line: int = 1
) -> Iterator[Record | BadRecord]:
    for number, line in enumerate(lines, first_line):
        if not (line := line.lstrip("\ufeff").strip()):
            continue
        try:
            values = json.loads(line, strict=False)
        except (ValueError, RecursionError) as error:
            yield BadRecord(source, number, None, f"the line is not JSON ({getattr(error, 'msg', error)})")
        else:
            yield record_of(values, "jsonl", source, number, fields)


def json_array_records(chunks: Iterable[str], source: str, fields: Fields) -> Iterator[Record | BadRecord]:
    """The file is read whole. One object counts as an array of one."""
    text = io.StringIO()
    for chunk in chunks:
        if text.tell() + text.write(chunk) > MAX_JSON_CHARACTERS:
            cause = f"a JSON array is read whole, and this one has over {MAX_JSON_CHARACTERS:,} characters"
            raise InputError.at(source, 0, cause, "Save it as JSONL, with a record on each line")
    try:
        items = json.loads(text.getvalue(), strict=False)
    except (ValueError, RecursionError) as error:
        cause = f"the file is not JSON ({getattr(error, 'msg', error)})"
        remedy = "Give one array of objects, or one object on each line"
        raise InputError.at(source, getattr(error, "lineno", 0), cause, remedy) from None
    del text
    for number, values in enumerate(items if isinstance(items, list) else [items], 1):
        yield record_of(values, "json", source, number, fields)


def record_of(values: object, kind: str, source: str, line: int, fields: Fields) -> Record | BadRecord:
    if not isinstance(values, Mapping):
        return BadRecord(source, line, None, "the record is not a JSON object")

    def lacking(field: str, option: str) -> str:
        others = "" if field in values or not values else f", only {listed(values)}"
        return f"the record has no {quote(field)} ({option}){others}"

    text, identifier = values.get(fields.text), values.get(fields.id or DEFAULT_ID_FIELD)
    if identifier is None and fields.id is not None:
        return BadRecord(source, line, None, lacking(fields.id, "--id-field"))
    # A data frame turns a column of whole numbers into floats when one is missing.
    if isinstance(identifier, float) and identifier.is_integer() and abs(identifier) < 2**53:
        identifier = int(identifier)
    if isinstance(identifier, bool) or not isinstance(identifier, RecordId):
        return BadRecord(source, line, None, "the id is neither a string nor a whole number (--id-field)")
    if text is None:
        fault = NullText if fields.text in values else BadRecord
        return fault(source, line, identifier, lacking(fields.text, "--text-field"))
    if not isinstance(text, str):
        return BadRecord(source, line, identifier, f"{quote(fields.text)} is not a string")
    return _checked(Record(source, line, identifier, text, kind))


def _checked(record: Record) -> Record | BadRecord:
    if len(record.text) > MAX_CHARACTERS:
        cause = f"the text has over {MAX_CHARACTERS:,} characters"
    elif _NOT_TEXT.search(record.text) or _NOT_TEXT.search(str(record.id)):
        cause = "the record is not valid UTF-8"
    else:
        return record
    return BadRecord(record.source, record.line, record.id, cause)
