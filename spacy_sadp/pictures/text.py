"""Users' text in a picture: made safe, shortened and measured."""

import html
import re
from collections.abc import Iterable
from functools import lru_cache
from unicodedata import bidirectional, category, east_asian_width, name

# Unless a Tamil font is named, Chromium on Linux draws some Tamil words as empty boxes.
FONTS = "Helvetica, Arial, 'Liberation Sans', 'Noto Sans Tamil', sans-serif"
_MAX_CHARACTERS = 60

# What XML forbids, what drives a terminal, and the marks that reorder the text around them.
_ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")

# The viewer picks the font, so widths are estimates, in ems, that err on the wide side.
_ASCII_WIDTHS = {
    character: width
    for width, characters in {
        0.25: "ijl'|",
        0.3: " !,./:;I[\\]ft",
        0.36: '"()*-`r{}',
        0.52: "Jcksvxyz^",
        0.6: "+<=>~",
        0.7: "&ABEFKPSTVXYZ",
        0.78: "CDGHNOQRUw",
        0.86: "Mm",
        1.02: "%@W",
    }.items()
    for character in characters
}
_SCRIPT_WIDTHS = {"LATIN": 0.6, "GREEK": 0.66, "CYRILLIC": 0.68, "HEBREW": 0.62, "ARABIC": 0.62, "THAI": 0.68}


def escaped(text: str) -> str:
    """`text` for an element or a quoted attribute, in XML or HTML."""
    return html.escape(_visible(text))


def shown(text: str) -> str:
    """A word or label as it is drawn."""
    if all(category(character) == "Cf" for character in text):
        text = ascii(text)[1:-1]
    text = _visible(text)
    return text if len(text) <= _MAX_CHARACTERS else text[: _MAX_CHARACTERS - 1] + "…"


def text_width(text: str, size: float) -> float:
    return size * sum(map(_character_width, shown(text)))


def is_right_to_left(texts: Iterable[str], default: bool = False) -> bool:
    """By a vote of the words, so that a foreign name at the start does not turn a sentence round."""
    votes = sum(map(_direction, texts))
    return votes > 0 if votes else default


def _direction(text: str) -> int:
    strong = (kind for kind in map(bidirectional, text) if kind in ("L", "R", "AL"))
    return {"L": -1, "R": 1, "AL": 1, "": 0}[next(strong, "")]


def _visible(text: str) -> str:
    return _ACTIVE.sub(lambda match: ascii(match[0])[1:-1], text)


@lru_cache(maxsize=4096)
def _character_width(character: str) -> float:
    if character.isascii():
        return _ASCII_WIDTHS.get(character, 0.57)
    kind = category(character)
    if kind in ("Mn", "Me", "Cf"):
        return 0.0
    if kind in ("So", "Cn"):
        return 1.3
    if east_asian_width(character) in "WF":
        return 1.05
    return _SCRIPT_WIDTHS.get(name(character, "").partition(" ")[0], 1.0) * (1.25 if kind == "Lu" else 1)
