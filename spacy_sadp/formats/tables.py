"""The records of a CSV or TSV file, as spreadsheets and scripts save them."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from .errors import InputError, quote
from .files import MAX_LINE_CHARACTERS
from .records import DEFAULT_ID_FIELD, BadRecord, Fields, Record, listed, record_of

_DELIMITERS = ",;\t|"
# How far down the header may stand, below a title or Excel's `sep=;`.
_HEADER_LINES = 20
# Many tools write tabs between cells and leave quotation marks as they are: `"Yes," she said`.
_UNQUOTED = re.compile(r'(?:^|\t)"(?:[^"\t]|"")*+"[^\t\n]')
_NAME = re.compile(r"[^\W\d][\w ()./#%-]*")
_QUOTING = "Put a cell that holds a delimiter, a line break or a quotation mark in quotation marks"


class _Header(NamedTuple):
    names: list[str]
    delimiter: str


def table_records(lines: Iterable[str], source: str, fields: Fields) -> Iterator[Record | BadRecord]:
    csv.field_size_limit(MAX_LINE_CHARACTERS)
    numbered = enumerate(lines, 1)
    if (header := _find_header(numbered, source, fields)) is None:
        return
    text_column = _column(header.names, fields.text, source)
    id_column = _column(header.names, fields.id or DEFAULT_ID_FIELD, source)
    if id_column is None and fields.id is not None:
        raise _no_column(source, fields.id, "--id-field", header.names)
    assert text_column is not None
    for number, line in numbered:
        try:
            cells = _row(line, (more for _, more in numbered), header)
        except csv.Error as error:
            cause = f"a quotation mark in the row that starts here is not closed rightly ({error})"
            raise InputError.at(source, number, cause, f"{_QUOTING}, and double those inside it") from None
        filled = _trimmed(cells)
        # Tables that were joined repeat their header.
        if not filled or filled == header.names:
            continue
        if not len(filled) <= len(header.names) <= len(cells):
            cause = f"the row has {len(cells)} cells, but the header has {len(header.names)}. {_QUOTING}"
            yield BadRecord(source, number, None, cause)
            continue
        identifier = None if id_column is None else cells[id_column].strip() or None
        values = {fields.id or DEFAULT_ID_FIELD: identifier, fields.text: cells[text_column]}
        yield record_of(values, "csv", source, number, fields)


def _find_header(numbered: Iterator[tuple[int, str]], source: str, fields: Fields) -> _Header | None:
    """The first line that has the text field. The delimiter is the one that makes a cell of that field."""
    widest: list[str] = []
    above: list[_Header] = []
    for _, line in islice((each for each in numbered if each[1].strip()), _HEADER_LINES):
        headers = [_Header(_trimmed(_cells([line], each, strict=False)), each) for each in _DELIMITERS]
        headers.sort(key=lambda header: -len(header.names))
        for header in headers:
            if _column(header.names, fields.text, source) is not None:
                if true_header := next((each for each in above if _heads(each, header, fields)), None):
                    raise _no_column(source, fields.text, "--text-field", true_header.names)
                # A lone column has no delimiter, and spreadsheets quote only their own.
                return header if header.delimiter in line else header._replace(delimiter="\x1f")
        if not line.lower().startswith("sep="):
            above.append(headers[0])
            widest = max(widest, headers[0].names, key=len) if len(widest) < 2 else widest
    if widest:
        raise _no_column(source, fields.text, "--text-field", widest)
    return None


def _heads(upper: _Header, lower: _Header, fields: Fields) -> bool:
    """Whether `upper` is the header, and `lower` a row in which a cell, such as a type, says "text"."""
    if upper.delimiter != lower.delimiter or not 1 < len(lower.names) <= len(upper.names):
        return False
    has_id = (fields.id or DEFAULT_ID_FIELD).lower() in map(str.lower, lower.names)
    return not has_id and all(map(_NAME.fullmatch, upper.names[not upper.names[0] :]))


def _row(line: str, more: Iterator[str], header: _Header) -> list[str]:
    if header.delimiter == "\t" and _UNQUOTED.search(line):
        cells = line.rstrip("\n").split("\t")
        if len(_trimmed(cells)) <= len(header.names):
            return cells
    cells = _cells(chain([line], more), header.delimiter, strict=True)
    if header.delimiter == "\t" and any(_holds_rows(cell, len(header.names)) for cell in cells):
        raise csv.Error("the cell would take in the rows below")
    return cells


def _holds_rows(cell: str, columns: int) -> bool:
    """Bare quotation marks in two rows enclose a row's tabs for each line break. Indents do not count."""
    lines = [line.lstrip("\t") for line in cell.split("\n") if line]
    return sum(line.count("\t") for line in lines) >= (len(lines) - 1) * (columns - 1) > 0


def _cells(lines: Iterable[str], delimiter: str, *, strict: bool) -> list[str]:
    return next(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict), [])


def _trimmed(cells: list[str]) -> list[str]:
    """Without the spaces around cells, and the empty cells that spreadsheets add to a row."""
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _column(names: list[str], field: str, source: str) -> int | None:
    exact = [index for index, name in enumerate(names) if name == field]
    found = exact or [index for index, name in enumerate(names) if name.lower() == field.lower()]
    if len(found) > 1:
        raise InputError.at(source, 0, f"{len(found)} columns are named {quote(field)}", "Rename all but one")
    return found[0] if found else None


def _no_column(source: str, field: str, option: str, names: list[str]) -> InputError:
    remedy = f"Set {option} to one of {listed(names)}, or add a header row"
    return InputError.at(source, 0, f"the table has no column {quote(field)}", remedy)
