"""Aligned columns for a terminal."""

from collections.abc import Sequence
from unicodedata import category, east_asian_width

from .escaping import visible

# One huge word should not push every other row off the screen.
_MAX_PADDING = 30


def format_table(rows: Sequence[Sequence[str]], indent: str = "") -> str:
    cells = [[visible(cell) for cell in row] for row in rows]
    widths = [min(max(map(text_width, column)), _MAX_PADDING) for column in zip(*cells, strict=True)]
    lines = (
        "  ".join(cell + " " * (width - text_width(cell)) for cell, width in zip(row, widths, strict=True))
        for row in cells
    )
    return "".join(indent + line.rstrip(" ") + "\n" for line in lines)


def text_width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(1 + (east_asian_width(c) in "WF") for c in text if category(c) not in ("Mn", "Me", "Cf"))
