"""A workflow's tables and figures: one Markdown page, the same numbers as JSON, and SVG files."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..formats.errors import printable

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

    def figure(self, name: str, figure: Any) -> None:
        from .figures import save

        file = f"{self._name}-{name}.svg"
        save(figure, self._folder / file)
        self._parts.append(f"![{name}]({file})")

    def write(self) -> str:
        page = "\n\n".join(self._parts) + "\n"
        self._folder.mkdir(parents=True, exist_ok=True)
        (self._folder / f"{self._name}.md").write_text(page, encoding="utf-8")
        (self._folder / f"{self._name}.json").write_text(
            json.dumps(self._tables, indent=1) + "\n", encoding="utf-8"
        )
        return page


def _row(cells: Sequence[Cell]) -> str:
    return "| " + " | ".join(map(_cell, cells)) + " |"


def _cell(cell: Cell) -> str:
    if isinstance(cell, str):
        return printable(cell).replace("|", "\\|").replace("<", "\\<")
    return "" if cell is None else f"{cell:,}" if isinstance(cell, int) else f"{cell:.1f}"
