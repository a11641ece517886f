"""Atoms: the pieces of text that are never cut. Any place between two of them may be."""

import re
import unicodedata
from collections.abc import Container, Iterator
from functools import lru_cache
from itertools import pairwise

DIGIT = "digit"
_MARK, _FLAG = "mark", "flag"
_JOINER = "\u200d"
_ADDRESS = re.compile(
    r"((?:https?://|www\.)[!-~]*[\w/]|(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+)", re.ASCII
)


@lru_cache(maxsize=2**16)
def kind_of(character: str) -> str:
    """A letter's script in capitals (THAI), and otherwise a class that is not in capitals."""
    category = unicodedata.category(character)
    if category[0] == "L":
        return unicodedata.name(character, "UNNAMED").partition(" ")[0]
    if category[0] == "M" or category == "Cf" or "\U0001f3fb" <= character <= "\U0001f3ff":
        return _MARK
    if "\U0001f1e6" <= character <= "\U0001f1ff":
        return _FLAG
    return DIGIT if category == "Nd" else category


def fold(text: str) -> str:
    """`text` in lower case and with plain apostrophes, at the same length."""
    return text.replace("İ", "i").lower().replace("’", "'")


def shape_of(atom: str) -> str:
    first = atom[:1]
    if first.isalpha():
        return ("X" if atom.isupper() else "Xx" if first.isupper() else "x") + str(min(len(atom), 4))
    return f"d{min(len(atom), 5)}" if first.isdecimal() else fold(first)


def split_atoms(chunk: str, unspaced: Container[str]) -> list[str]:
    """Addresses, runs of digits or of one script's letters, and other characters, each with its marks.

    chunk: text with no whitespace. unspaced: the scripts in which each letter is an atom.
    """
    atoms: list[str] = []
    for index, part in enumerate(_ADDRESS.split(chunk)):
        if index % 2:
            atoms.append(part)
        elif part:
            atoms += [part[start:end] for start, end in pairwise([0, *_edges(part, unspaced), len(part)])]
    return atoms


def _edges(text: str, unspaced: Container[str]) -> Iterator[int]:
    current = _MARK
    for index, kind in enumerate(map(kind_of, text)):
        if kind == _MARK:
            continue
        if kind == current == _FLAG:
            current = "So"
            continue
        goes_on = kind == current and (kind == DIGIT or (kind.isupper() and kind not in unspaced))
        if not (goes_on or current == _MARK or text[index - 1] == _JOINER):
            yield index
        current = kind
