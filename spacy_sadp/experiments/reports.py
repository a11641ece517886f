"""A workflow's tables and figures: one Markdown page, the same numbers as JSON, and SVG files."""

import json
from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure

from ..formats.errors import printable
from ..writing import write_text
from .figures import as_svg

Cell = str | float | None


class Report:
    def __init__(self, folder: Path, name: str, scale: str) -> None:
        self._folder, self._name = folder, name
        self._parts = [f"# {name}", scale]
        self._tables: dict[str, list[dict[str, Cell]]] = {}

    def note(self, text: str) -> None:
        if text not in self._parts:
            self._parts.append(text)

    def table(self, title: str, header: Sequence[str], rows: Sequence[Sequence[Cell]]) -> None:
        self._tables[title] = [dict(zip(header, row, strict=True)) for row in rows]
        lines = [_row(header), "|---" * len(header) + "|", *map(_row, rows)]
        self._parts += [f"## {title}", "\n".join(lines)]

    def figure(self, name: str, figure: Figure) -> None:
        file = f"{self._name}-{name}.svg"
        write_text(self._folder / file, as_svg(figure))
        self._parts.append(f"![{name}]({file})")

    def write(self) -> str:
        page = "\n\n".join(self._parts) + "\n"
        write_text(self._folder / f"{self._name}.md", page)
        write_text(self._folder / f"{self._name}.json", json.dumps(self._tables, indent=1) + "\n")
        return page


def _row(cells: Sequence[Cell]) -> str:
    return "| " + " | ".join(map(_cell, cells)) + " |"


def _cell(cell: Cell) -> str:
    if isinstance(cell, str):
        return printable(cell).replace("|", "\\|").replace("<", "\\<")
    return "" if cell is None else f"{cell:,}" if isinstance(cell, int) else f"{cell:.1f}"
