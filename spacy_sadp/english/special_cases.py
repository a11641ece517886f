"""A user's own tokenization rules, laid over the words that the general rules found."""

from collections.abc import Iterable, Mapping
from itertools import accumulate
from typing import Any

from spacy.attrs import NORM, ORTH, intify_attrs
from spacy.errors import Errors

# A word and its norm, if the rule gives one.
Piece = tuple[str, str | None]


def checked_pieces(string: str, substrings: Iterable[Mapping[Any, Any]]) -> list[Piece]:
    """Reads a rule in spaCy's form, raising spaCy's errors."""
    substrings = list(substrings)
    specs = [intify_attrs(dict(substring)) for substring in substrings]
    for substring, spec in zip(substrings, specs, strict=True):
        if len(spec) != len(substring) or spec.keys() - {ORTH, NORM}:
            others = [key for key in substring if key not in (ORTH, NORM, "ORTH", "NORM", "orth", "norm")]
            raise ValueError(Errors.E1005.format(attr=others, chunk=string))
    words = [spec.get(ORTH, "") for spec in specs]
    if "".join(words) != string or not all(words) or not string:
        raise ValueError(Errors.E997.format(chunk=string, orth="".join(words), token_attrs=substrings))
    return [(word, spec.get(NORM)) for word, spec in zip(words, specs, strict=True)]


class SpecialCases:
    """Rules that apply where their string starts and ends at word edges; leftmost, then longest, first."""

    def __init__(self) -> None:
        self.pieces: dict[str, list[Piece]] = {}
        self._lengths: dict[str, list[int]] = {}

    def add(self, string: str, pieces: list[Piece]) -> None:
        self.pieces[string] = pieces
        self._lengths[string[0]] = sorted({len(string), *self._lengths.get(string[0], ())}, reverse=True)

    def apply(
        self, text: str, words: list[str], spaces: list[bool]
    ) -> tuple[list[str], list[bool], dict[int, str]]:
        """The new words and spaces, and the norms that rules set, by word index."""
        starts = [0, *accumulate(len(word) + space for word, space in zip(words, spaces, strict=True))]
        word_ending_at = {starts[index] + len(word): index for index, word in enumerate(words)}
        new_words: list[str] = []
        new_spaces: list[bool] = []
        norms: dict[int, str] = {}
        index = 0
        while index < len(words):
            start = starts[index]
            pieces: list[Piece] = [(words[index], None)]
            for length in self._lengths.get(text[start], ()):
                if start + length in word_ending_at and text[start : start + length] in self.pieces:
                    pieces, index = self.pieces[text[start : start + length]], word_ending_at[start + length]
                    break
            for word, norm in pieces:
                if norm is not None:
                    norms[len(new_words)] = norm
                new_words.append(word)
                new_spaces.append(False)
            new_spaces[-1] = spaces[index]
            index += 1
        return new_words, new_spaces, norms
