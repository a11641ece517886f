"""What an encoder's wordpieces say about words. They were counted from far more text than a treebank has."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import exp, inf, log1p
from typing import NamedTuple

WORD_START = "▁"
_LONGEST = 12
_UNKNOWN = -20.0


class Gap(NamedTuple):
    """A place between two atoms."""

    odds: float  # the log-odds that a piece ends there
    before: int  # the atoms of the likeliest piece that ends or goes on there, before it
    after: int  # and those after it


class Vocabulary:
    """pieces: the log-probability of each, as SentencePiece's unigram model has them."""

    def __init__(self, pieces: Mapping[str, float] | None = None) -> None:
        self.pieces = pieces or {}

    def __bool__(self) -> bool:
        return bool(self.pieces)

    def likelihood(self, word: str) -> float:
        """The log-probability of a word that follows a space."""
        return _totals(self._spans([WORD_START, *word]), len(word) + 1)[-1]

    def gaps(self, atoms: Sequence[str]) -> list[Gap]:
        size, spans = len(atoms), self._spans(atoms)
        ahead = _totals(spans, size)
        behind = _totals(sorted((size - end, size - start, score) for start, end, score in spans), size)[::-1]
        across = [_UNKNOWN] * size
        # For each atom, the likeliest piece that holds it.
        owners = [(-inf, 0, 0)] * size
        for start, end, score in spans:
            share = ahead[start] + score + behind[end] - ahead[-1]
            for place in range(start, end):
                owners[place] = max(owners[place], (share, start, end))
                if place > start:
                    across[place] = _sum(across[place], share)
        return [
            Gap(ahead[i] + behind[i] - ahead[-1] - across[i], i - owners[i - 1][1], owners[i][2] - i)
            for i in range(1, size)
        ]

    def _spans(self, atoms: Sequence[str]) -> list[tuple[int, int, float]]:
        """By their starts. A single atom is always a piece."""
        return [
            (start, end, self.pieces.get(text, _UNKNOWN))
            for start in range(len(atoms))
            for end, text in enumerate(accumulate(atoms[start : start + _LONGEST]), start + 1)
            if end == start + 1 or text in self.pieces
        ]


def _totals(spans: Sequence[tuple[int, int, float]], size: int) -> list[float]:
    """The log-probability of the text up to each place, over all ways to cut it."""
    totals = [0.0] + [-inf] * size
    for start, end, score in spans:
        totals[end] = _sum(totals[end], totals[start] + score)
    return totals


def _sum(first: float, second: float) -> float:
    return max(first, second) + log1p(exp(-abs(first - second)))
