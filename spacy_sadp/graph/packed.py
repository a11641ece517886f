"""Edges without an object for each: a sentence's as bytes, and a whole batch's as arrays."""

import math
import struct
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from .arcs import Arc

# These are stored on Docs, so their layout is part of the graph format.
ENDS, SCORE = np.dtype("<i4"), np.dtype("<f8")
_ENDS, _SCORE = struct.Struct("<ii"), struct.Struct("<d")


class PackedArcs(NamedTuple):
    """One sentence's, numbered as `Arc`s are."""

    ends: bytes  # each edge's head and dependent
    scores: bytes  # NaN for none
    labels: Sequence[str]

    @classmethod
    def of(cls, arcs: Sequence[Arc]) -> Self:
        ends = b"".join(_ENDS.pack(*arc[:2]) for arc in arcs)
        scores = b"".join(_SCORE.pack(math.nan if arc.score is None else arc.score) for arc in arcs)
        return cls(ends, scores, tuple(arc.label for arc in arcs))

    def pairs(self) -> Iterator[tuple[int, int]]:
        """Heads and dependents."""
        return _ENDS.iter_unpack(self.ends)

    def arcs(self) -> list[Arc]:
        fields = zip(self.pairs(), self.labels, _SCORE.iter_unpack(self.scores), strict=True)
        return [Arc(*ends, label, None if math.isnan(score) else score) for ends, label, (score,) in fields]


class WordArcs(NamedTuple):
    """Edges between a batch's words, which are numbered through all its sentences. Head -1 is the root.

    They are ordered by dependent and head.
    """

    dependent: np.ndarray
    head: np.ndarray
    label: np.ndarray  # classes
    probability: np.ndarray

    def by_sentence(self, bounds: Sequence[int], labels: Sequence[str]) -> list[PackedArcs]:
        """bounds: each sentence's first word, and then the number of words. labels: each edge's."""
        cuts = np.searchsorted(self.dependent, bounds)
        shift = np.repeat(bounds[:-1], np.diff(cuts)) - 1
        heads = np.where(self.head < 0, 0, self.head - shift)
        ends = np.stack([heads, self.dependent - shift], axis=1).astype(ENDS).tobytes()
        scores, names, size = self.probability.astype(SCORE).tobytes(), tuple(labels), _ENDS.size
        return [
            PackedArcs(
                ends[first * size : last * size], scores[first * size : last * size], names[first:last]
            )
            for first, last in pairwise(cuts.tolist())
        ]
