"""Matches as JSON lines, the rows of a table or the pictures of a page."""

import re
from collections.abc import Iterable, Iterator

from ...pictures.figure import Figure, FigureWord, dropped_links, graph_links
from ...pictures.look import Look
from ...pictures.page import figure_html, graphs_page
from ...search.patterns.records import Columns, MatchJson, match_json
from ...search.patterns.semgrex import SemgrexPattern
from ..escaping import csv_line, json_line
from ..searching import Hit


def as_json(hits: Iterable[Hit], pattern: SemgrexPattern) -> Iterator[str]:
    for hit in hits:
        yield json_line({**hit.location._asdict(), "sent_id": hit.sent_id, **_json(hit, pattern)})


def as_rows(hits: Iterable[Hit], pattern: SemgrexPattern, format: str) -> Iterator[str]:
    columns = Columns(pattern, ["source", "line", "sent_id"], ["id"])
    yield csv_line(columns.names, format)
    for hit in hits:
        source, line, identifier = hit.location
        record = columns.record([source, line, hit.sent_id], _json(hit, pattern), [identifier])
        # Spaces in place of line ends, one for one, so that the offsets still hold.
        record["sentence"] = re.sub(r"[\t\r\n]", " ", hit.graph.text)
        yield csv_line(record.values(), format)


def as_page(hits: Iterable[Hit], pattern: SemgrexPattern, look: Look) -> Iterator[str]:
    figures = (figure_html(_figure(hit), look, str(hit.location).removesuffix(":")) for hit in hits)
    return graphs_page(figures, pattern.text, "Nothing matches.")


def _json(hit: Hit, pattern: SemgrexPattern) -> MatchJson:
    return match_json(hit.graph, pattern, hit.found, in_sentence=True)


def _figure(hit: Hit) -> Figure:
    """A named word has its name under it, in place of its tag."""
    graph, matched = hit.graph, set(hit.found.words)
    words = []
    for number in graph.words:
        place, names = graph.place(number), [name for name, word in hit.found.nodes.items() if word == number]
        words.append(FigureWord(place.text, " · ".join(names) or place.upos or "", matched=number in matched))
    links = [
        link._replace(matched={link.head, link.dependent} <= matched)
        for link in graph_links(graph.tree, graph.arcs)
    ]
    return Figure(words, links + dropped_links(graph.tree, graph.arcs), " ".join(graph.text.split()))
