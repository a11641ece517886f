"""Matches as lines of text: in their sentence, or aligned as a concordance."""

import re

from ..escaping import visible
from ..searching import Hit
from ..table import text_width

_CONTEXT = 200
# The columns to each side of the keyword's first character, in a concordance.
_LEFT, _RIGHT = 40, 48
_MARKED, _PLAIN = "\x1b[1;31m", "\x1b[m"
_WHITESPACE = re.compile(r"[ \t\r\n]+")


def as_text(hit: Hit, *, color: bool) -> str:
    """`FILE:LINE: sentence  [first word, name=word ...]`"""
    graph, (words, nodes, edges) = hit.graph, hit.found
    named = [f"{name}={graph.place(word).text}" for name, word in nodes.items()]
    named += [f"{name}={arc.label}" for name, arc in edges.items()]
    if words[0] not in nodes.values():
        named.insert(0, graph.place(words[0]).text)
    spans = sorted(set(_spans(hit)))
    start, end = max(0, spans[0][0] - _CONTEXT), spans[-1][1] + _CONTEXT
    context = "..." * (start > 0) + _excerpt(hit, start, end, color) + "..." * (end < len(graph.text))
    return f"{visible(str(hit.location))} {context}  [{visible(' '.join(named))}]\n"


def as_concordance(hit: Hit, *, color: bool) -> str:
    """The word of the pattern's first node starts in the same column on every line."""
    text, (middle, _) = hit.graph.text, _spans(hit)[0]
    start, end = max(0, middle - _LEFT), middle + _RIGHT
    while (left := text_width(_one_line(text[start:middle]).rstrip())) > _LEFT:
        start += 1
    while (right := text_width(_one_line(text[middle:end]))) > _RIGHT:
        end -= 1
    before = " " * (_LEFT - left) + _excerpt(hit, start, middle, color).rstrip()
    after = _excerpt(hit, middle, end, color) + " " * (_RIGHT - right)
    return f"{before}  {after}  {visible(str(hit.location).removesuffix(':'))}\n"


def _spans(hit: Hit) -> list[tuple[int, int]]:
    """Where the matched words stand in the sentence's text."""
    graph = hit.graph
    origin = graph.place(graph.words[0]).start
    return [(place.start - origin, place.end - origin) for place in map(graph.place, hit.found.words)]


def _excerpt(hit: Hit, start: int, end: int, color: bool) -> str:
    text, parts = hit.graph.text, []
    for first, last in sorted(set(_spans(hit))) if color else ():
        first, last = max(first, start), min(last, end)
        if first < last:
            parts += [_one_line(text[start:first]), _MARKED, _one_line(text[first:last]), _PLAIN]
            start = last
    return "".join([*parts, _one_line(text[start:end])])


def _one_line(text: str) -> str:
    return visible(_WHITESPACE.sub(" ", text))
