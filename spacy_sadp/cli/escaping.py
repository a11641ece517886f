"""Keeping users' text from acting as anything but text."""

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping

# Controls, line separators, and the marks that reorder what a terminal shows.
_ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def visible(text: str, keep: str = "") -> str:
    """The text with control characters written as escapes, except those in `keep`."""
    return _ACTIVE.sub(lambda match: match[0] if match[0] in keep else ascii(match[0])[1:-1], text)


def json_line(value: Mapping[str, object]) -> str:
    """One line of JSON, by any program's idea of a line."""
    return _ACTIVE.sub(lambda match: f"\\u{ord(match[0]):04x}", json.dumps(value, ensure_ascii=False)) + "\n"


def csv_line(cells: Iterable[object], format: str = "csv") -> str:
    """One row of CSV or TSV. Text that a spreadsheet would run as a formula starts with an apostrophe."""
    line = io.StringIO()
    csv.writer(line, delimiter="\t" if format == "tsv" else ",", lineterminator="\n").writerow(
        _inert(cell) if isinstance(cell, str) else cell for cell in cells
    )
    return line.getvalue()


def _inert(text: str) -> str:
    text = visible(text)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text
