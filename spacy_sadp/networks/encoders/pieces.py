"""Words to wordpieces, and paragraphs to windows that fit the encoder."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from tokenizers import Tokenizer

from ..spelling import plain

# Ids of the features that are added to each wordpiece. Case is one of them, as the encoder may be uncased.
(PADDING, NO_LETTERS, LOWER, TITLE, UPPER, MIXED, INNER_PIECE, LAST_PIECE, JOINED, SPACED) = range(10)
FEATURES = 10

_MAX_CHARACTERS = 64
_MAX_PIECES = 8
_CACHED_WORDS = 50_000
_STOP = re.compile(r"[.!?…。！？؟।]+")


class Paragraph(NamedTuple):
    words: list[str]
    spaced: list[bool]  # whether whitespace stands before each word
    rows: list[int]  # where each word's vector goes


class Window(NamedTuple):
    ids: list[int]
    features: list[tuple[int, int, int]]
    picks: list[int]  # the last piece of each word that takes its vector from this window
    rows: list[int]


class WordSplitter:
    """Cuts word by word, so that every word has pieces of its own, whatever stands beside it."""

    def __init__(self, tokenizer_json: str, window: int, margin: int) -> None:
        if window < 2 * margin + 2 * _MAX_PIECES:
            raise ValueError(f"A window of {window} wordpieces is too short for two margins of {margin}.")
        self.window, self.margin = window, margin
        self.tokenizer_json = tokenizer_json
        self._tokenizer = Tokenizer.from_str(tokenizer_json)
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        # Otherwise "[SEP]" in a text would be read as the special token.
        self._tokenizer.encode_special_tokens = True
        probe = self._tokenizer.encode("?")
        own = [i for i, special in enumerate(probe.special_tokens_mask) if not special]
        self._opening, self._closing = probe.ids[: own[0]], probe.ids[own[-1] + 1 :]
        self._invisible = self._tokenizer.encode(" *", add_special_tokens=False).ids
        self._cache: dict[str, tuple[list[int], int]] = {}

    def __reduce__(self) -> tuple[type, tuple[str, int, int]]:
        # A pickled Tokenizer forgets encode_special_tokens.
        return type(self), (self.tokenizer_json, self.window, self.margin)

    def windows(self, paragraph: Paragraph) -> Iterator[Window]:
        cut = [self._cut(word) for word in paragraph.words]
        bounds = [0, *accumulate(len(pieces) for pieces, _ in cut)]
        for start, end in self._cores(paragraph.words, bounds):
            first = bisect_left(bounds, bounds[start] - self.margin)
            last = bisect_right(bounds, bounds[end] + self.margin) - 1
            ids, features = list(self._opening), [(PADDING,) * 3] * len(self._opening)
            for (pieces, case), spaced in zip(cut[first:last], paragraph.spaced[first:last], strict=True):
                gap = SPACED if spaced else JOINED
                ids += pieces
                features += [(case, INNER_PIECE, gap)] * (len(pieces) - 1) + [(case, LAST_PIECE, gap)]
            shift = len(self._opening) - bounds[first] - 1
            picks = [bound + shift for bound in bounds[start + 1 : end + 1]]
            features += [(PADDING,) * 3] * len(self._closing)
            yield Window(ids + self._closing, features, picks, paragraph.rows[start:end])

    def _cores(self, words: Sequence[str], bounds: Sequence[int]) -> Iterator[tuple[int, int]]:
        """Runs of words that fit a window with their margins. They end at a full stop where they can."""
        start = 0
        while start < len(words):
            limit = max(0, bounds[start] - self.margin) + self.window
            end = len(words)
            if bounds[end] > limit:
                end = bisect_right(bounds, limit - self.margin) - 1
                stops = (
                    i for i in range(end, start + (end - start) // 4, -1) if _STOP.fullmatch(words[i - 1])
                )
                end = next(stops, end)
            yield start, end
            start = end

    def _cut(self, word: str) -> tuple[list[int], int]:
        if len(word) > _MAX_CHARACTERS:
            word = word[: _MAX_CHARACTERS // 2] + word[-_MAX_CHARACTERS // 2 :]
        if (known := self._cache.get(word)) is None:
            pieces = (
                self._tokenizer.encode(" " + plain(word), add_special_tokens=False).ids or self._invisible
            )
            if len(pieces) > _MAX_PIECES:
                pieces = pieces[: _MAX_PIECES // 2] + pieces[-_MAX_PIECES // 2 :]
            if len(self._cache) >= _CACHED_WORDS:
                self._cache.clear()
            known = self._cache[word] = (pieces, _case(word))
        return known


def _case(word: str) -> int:
    if word.islower():
        return LOWER
    if word.istitle():
        return TITLE
    if word.isupper():
        return UPPER
    return NO_LETTERS if word.lower() == word else MIXED
