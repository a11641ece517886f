"""Words to wordpieces, and paragraphs to windows that fit the encoder."""

import re
import struct
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from ..spelling import plain

# Ids of the features that are added to each wordpiece. Case is one of them, as the encoder may be uncased.
(PADDING, NO_LETTERS, LOWER, TITLE, UPPER, MIXED, INNER_PIECE, LAST_PIECE, JOINED, SPACED) = range(10)
FEATURES = 10

_PIECE = struct.Struct("4i")
_MAX_CHARACTERS = 64
_MAX_PIECES = 8
_CACHED_WORDS = 50_000
# SentencePiece puts this before most punctuation, and most words of a script that has no spaces.
_SPACE = "▁"
_STOP = re.compile(r"[.!?…。！？؟।]+")


class Paragraph(NamedTuple):
    words: list[str]
    spaced: list[bool]  # whether whitespace stands before each word
    rows: list[int]  # where each word's vector goes


class Window(NamedTuple):
    pieces: np.ndarray  # (pieces, 4): the id and the three features
    picks: list[int]  # the last piece of each word that takes its vector from this window
    rows: list[int]


class WordSplitter:
    """Cuts word by word, so that every word has pieces of its own, whatever stands beside it."""

    def __init__(self, tokenizer_json: str, window: int, margin: int, skip_spaces: bool = False) -> None:
        """skip_spaces: whether to leave out a piece that is only the space before a word."""
        if window < 2 * margin + 2 * _MAX_PIECES:
            raise ValueError(f"A window of {window} wordpieces is too short for two margins of {margin}.")
        self.window, self.margin, self.skip_spaces = window, margin, skip_spaces
        self.tokenizer_json = tokenizer_json
        self._tokenizer = Tokenizer.from_str(tokenizer_json)
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        # Otherwise "[SEP]" in a text would be read as the special token.
        self._tokenizer.encode_special_tokens = True
        probe = self._tokenizer.encode("?")
        own = [i for i, special in enumerate(probe.special_tokens_mask) if not special]
        specials = [_PIECE.pack(piece, PADDING, PADDING, PADDING) for piece in probe.ids]
        self._opening, self._closing = b"".join(specials[: own[0]]), b"".join(specials[own[-1] + 1 :])
        self._invisible = self._tokenizer.encode(" *", add_special_tokens=False).ids
        self._space = self._tokenizer.token_to_id(_SPACE) if skip_spaces else None
        self._cache: dict[tuple[str, bool], bytes] = {}

    def __reduce__(self) -> tuple[type, tuple[str, int, int, bool]]:
        # A pickled Tokenizer forgets encode_special_tokens.
        return type(self), (self.tokenizer_json, self.window, self.margin, self.skip_spaces)

    def windows(self, paragraph: Paragraph) -> Iterator[Window]:
        if len(self._cache) >= _CACHED_WORDS:
            self._cache = {}
        known, words = self._cache, zip(paragraph.words, paragraph.spaced, strict=True)
        cut = [known.get(word) or known.setdefault(word, self._cut(*word)) for word in words]
        bounds = [0, *accumulate([len(pieces) // _PIECE.size for pieces in cut])]
        opening, closing = self._opening, self._closing
        for start, end in self._cores(paragraph.words, bounds):
            first = bisect_left(bounds, bounds[start] - self.margin)
            last = bisect_right(bounds, bounds[end] + self.margin) - 1
            pieces = np.frombuffer(b"".join([opening, *cut[first:last], closing]), np.int32).reshape(-1, 4)
            shift = len(opening) // _PIECE.size - bounds[first] - 1
            yield Window(
                pieces, [bound + shift for bound in bounds[start + 1 : end + 1]], paragraph.rows[start:end]
            )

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

    def _cut(self, word: str, spaced: bool) -> bytes:
        if len(word) > _MAX_CHARACTERS:
            word = word[: _MAX_CHARACTERS // 2] + word[-_MAX_CHARACTERS // 2 :]
        pieces = self._tokenizer.encode(" " + plain(word), add_special_tokens=False).ids
        pieces = [piece for piece in pieces if piece != self._space] or self._invisible
        if len(pieces) > _MAX_PIECES:
            pieces = pieces[: _MAX_PIECES // 2] + pieces[-_MAX_PIECES // 2 :]
        case, gap = _case(word), SPACED if spaced else JOINED
        inner = b"".join(_PIECE.pack(piece, case, INNER_PIECE, gap) for piece in pieces[:-1])
        return inner + _PIECE.pack(pieces[-1], case, LAST_PIECE, gap)


def _case(word: str) -> int:
    if word.islower():
        return LOWER
    if word.istitle():
        return TITLE
    if word.isupper():
        return UPPER
    return NO_LETTERS if word.lower() == word else MIXED
