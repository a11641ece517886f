"""`search --count-by`: how often each combination of values is matched."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from ..pictures.page import table_page
from ..search.patterns.attributes import attribute_named
from ..search.patterns.errors import PatternError
from ..search.patterns.semgrex import SemgrexPattern
from .escaping import csv_line, json_line
from .searching import Hit
from .table import format_table

Value = str | int | None


class Frequencies:
    def __init__(self, keys: str, pattern: SemgrexPattern) -> None:
        """keys: such as "verb.lemma,thing.lower"."""
        self._pattern = pattern
        self._keys = list(dict.fromkeys(key.strip() for key in keys.split(",")))
        self.attributes: list[str] = []
        self._readers = list(map(self._reader, self._keys))

    def table(self, hits: Iterable[Hit], format: str) -> Iterator[str]:
        """The commonest first, and equal counts in the order of their values."""
        counts = Counter(tuple(read(hit) for read in self._readers) for hit in hits)
        ordered = sorted(counts.items(), key=lambda item: (-item[1], list(map(_shown, item[0]))))
        names = [*self._keys, "count_" if "count" in self._keys else "count"]
        rows = [(*values, count) for values, count in ordered]
        if format == "jsonl":
            yield from (json_line(dict(zip(names, row, strict=True))) for row in rows)
        elif format in ("csv", "tsv"):
            yield from (csv_line(row, format) for row in [names, *rows])
        elif format == "html":
            yield from table_page(self._pattern.text, names, [list(map(_shown, row)) for row in rows])
        else:
            lines = [(f"{row[-1]:>7}", *map(_shown, row[:-1])) for row in [names, *rows]]
            yield format_table(lines)

    def _reader(self, key: str) -> Callable[[Hit], Value]:
        name, _, written = key.partition(".")
        nodes, edges = self._pattern.node_names, self._pattern.edge_names
        if name in edges and written in ("", "label"):
            return lambda hit: arc.label if (arc := hit.found.edges.get(name)) else None
        if key in ("source", "id") and name not in nodes:
            return lambda hit: getattr(hit.location, key)
        if name not in (*nodes, "match"):
            known = [f"{node}.lemma" for node in (*nodes, "match")] + [f"{edge}.label" for edge in edges]
            raise ValueError(
                f"--count-by: the pattern names no node {name!r}. Name one with {{}}={name or 'name'}, "
                f"or count by {', '.join(known)}, source or id."
            )
        try:
            attribute = attribute_named(written or "word", 0, lambda name: False)
        except PatternError as error:
            raise ValueError(f"--count-by: {error.problem}") from None
        self.attributes.append(attribute)
        # A sentence's matches come together.
        values = lru_cache(maxsize=1)(lambda graph: graph.values(attribute))

        def read(hit: Hit) -> Value:
            word = hit.found.nodes.get(name) if name in nodes else hit.found.words[0]
            return None if word is None else values(hit.graph)[word - 1]

        return read


def _shown(value: Value) -> str:
    return "" if value is None else str(value)
