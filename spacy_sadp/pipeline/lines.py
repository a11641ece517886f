"""What the lines of a text say about its sentences. A wrapped line says nothing."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..extensions.words import DocWords

_BULLETS = "•◦▪▫‣⁃●○■□◆◇►▶▸➢➤✓✔✗✘☐☑☒"
_MARKER = re.compile(
    rf"(?:(?P<sign>[-–—*+·→⇒]|[{_BULLETS}])(?: \[[ xX]\])?"
    r"|(?P<count>\(?(?:\d{1,3}(?:\.\d+)*|[A-Za-z]|[ivxIVX]+))"
    rf"(?P<close>[.)]))(?: |$)|(?P<tight>[{_BULLETS}])"
)
_MARKER_WORDS = 6
# Added to the log-odds of a sentence start after a line that ended although the next word had room.
_SHORT_LINE = 4.0
_SLACK = 3


class LineStarts(NamedTuple):
    known: dict[int, int]  # 1 for a word that starts a sentence, -1 for one that does not
    hints: dict[int, float]


def line_starts(words: DocWords) -> LineStarts:
    found = LineStarts({}, {})
    if not any(words.line_ends):
        return found
    for paragraph in words.paragraphs():
        firsts = [
            paragraph.start,
            *(i for i in range(paragraph.start + 1, paragraph.stop) if words.line_ends[i]),
        ]
        lines = [range(*bounds) for bounds in pairwise([*firsts, paragraph.stop])]
        texts = [_text(words, line) for line in lines]
        for line, marker_words in _items(words, lines, texts):
            found.known.update({line.start: 1} | dict.fromkeys(line[1 : marker_words + 1], -1))
        width = max(map(len, texts))
        for line, (before, text) in zip(lines[1:], pairwise(texts), strict=True):
            had_room = len(before) + len(text.partition(" ")[0]) + _SLACK < width
            if had_room and text[0].isupper() and before[-1] not in ",-(":
                found.hints[line.start] = _SHORT_LINE
    return found


def _items(words: DocWords, lines: Sequence[range], texts: Sequence[str]) -> Iterator[tuple[range, int]]:
    """The lines that open a list item, and how many words each one's marker has.

    A wrapped line can open with a dash or a number too, so those need a second of their kind, or a colon.
    """
    markers = [_MARKER.match(text) for text in texts]
    kinds = [marker and _kind(marker) for marker in markers]
    counts = Counter(kinds)
    for line, marker, kind, before in zip(lines, markers, kinds, ["", *texts], strict=False):
        if marker and kind and (kind in _BULLETS or counts[kind] > 1 or before.endswith(":")):
            size = len(marker[0].rstrip())
            yield (
                line,
                sum(len(_text(words, line[:n])) <= size for n in range(1, min(len(line), _MARKER_WORDS))),
            )


def _kind(marker: re.Match[str]) -> str:
    """The same for the items of one list."""
    if count := marker["count"]:
        return ("1" if count[-1].isdigit() else "a" if count.islower() else "A") + marker["close"]
    return marker["sign"] or marker["tight"]


def _text(words: DocWords, line: range) -> str:
    return "".join(" " * words.spaced[i] + words.forms[i] for i in line).lstrip()
