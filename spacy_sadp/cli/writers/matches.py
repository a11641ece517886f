"""A match as a line of text, of JSON or of CSV."""

import re
from typing import Any

from ...search.patterns.records import Columns, match_json
from ...search.patterns.semgrex import SemgrexPattern
from ..escaping import csv_line, json_line, visible
from ..searching import Hit

_CONTEXT = 200
_MARKED, _PLAIN = "\x1b[1;31m", "\x1b[m"
_WHITESPACE = re.compile(r"[ \t\r\n]+")


class MatchWriter:
    def __init__(self, pattern: SemgrexPattern, *, color: bool) -> None:
        self._pattern, self._color = pattern, color
        self._columns = Columns(pattern, ["source", "line", "sent_id"])
        self.csv_header = csv_line(self._columns.names)

    def as_text(self, hit: Hit) -> str:
        """`FILE:LINE: sentence  [first word, name=word ...]`"""
        graph, (words, nodes, edges) = hit.graph, hit.found
        named = [f"{name}={graph.place(word).text}" for name, word in nodes.items()]
        named += [f"{name}={arc.label}" for name, arc in edges.items()]
        if words[0] not in nodes.values():
            named.insert(0, graph.place(words[0]).text)
        return f"{visible(hit.source)}:{hit.line}: {self._context(hit)}  [{visible(' '.join(named))}]\n"

    def as_json(self, hit: Hit) -> str:
        return json_line({"source": hit.source, "line": hit.line, "sent_id": hit.sent_id, **self._json(hit)})

    def as_csv(self, hit: Hit) -> str:
        record = self._columns.record([hit.source, hit.line, hit.sent_id], self._json(hit))
        # Spaces in place of line ends, one for one, so that the offsets still hold.
        record["sentence"] = re.sub(r"[\t\r\n]", " ", record["sentence"])
        return csv_line(record.values())

    def _json(self, hit: Hit) -> dict[str, Any]:
        return match_json(hit.graph, self._pattern, hit.found, in_sentence=True)

    def _context(self, hit: Hit) -> str:
        graph, text = hit.graph, hit.graph.text
        origin = graph.place(graph.words[0]).start
        spans = sorted({(p.start - origin, p.end - origin) for p in map(graph.place, hit.found.words)})
        first, last = max(0, spans[0][0] - _CONTEXT), spans[-1][1] + _CONTEXT
        parts, at = ["..." * (first > 0)], first
        for start, end in spans if self._color else ():
            parts += [_one_line(text[at:start]), _MARKED, _one_line(text[start:end]), _PLAIN]
            at = end
        return "".join([*parts, _one_line(text[at:last]), "..." * (last < len(text))])


def _one_line(text: str) -> str:
    return visible(_WHITESPACE.sub(" ", text))
