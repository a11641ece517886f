"""The edges on one side of a row of words: how high each runs, where it ends, and where its label may go."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from .drawing import PORT_GAP, label_width, spread
from .figure import FigureEdge

CORNERS = 16  # the part of a bracket's width that its label cannot use


class Anchor(NamedTuple):
    """A horizontal position, as an offset from the centre of a word. Words are numbered from 1."""

    word: int
    offset: float


@dataclass
class Bracket:
    link: FigureEdge
    level: int
    tail: float = 0.0  # the offset at the head
    tip: float = 0.0  # the offset at the dependent

    @property
    def ends(self) -> list[Anchor]:
        return sorted([Anchor(self.link.head, self.tail), Anchor(self.link.dependent, self.tip)])


class Side:
    def __init__(self, size: int, links: Sequence[FigureEdge]) -> None:
        self.brackets = _stacked(size, [link for link in links if link.head])
        self.levels = max((bracket.level for bracket in self.brackets), default=0)
        self.roots = [Bracket(link, self.levels + 1) for link in links if not link.head]
        self.levels += bool(self.roots)

        at_word: dict[int, list[Bracket]] = defaultdict(list)
        for bracket in (*self.brackets, *self.roots):
            for word in {bracket.link.head, bracket.link.dependent}:
                at_word[word].append(bracket)
        self.fans = [0.0, *(self._fan_out(word, at_word[word]) for word in range(1, size + 1))]
        """The width that the edges' ends take up at each word."""
        heights = [max((bracket.level for bracket in at_word[word]), default=0) for word in range(size + 1)]
        self.stretches = [self._clear_stretch(bracket, heights) for bracket in self.brackets]
        """For each bracket, the part that no other edge crosses. Its label goes there."""

    def _fan_out(self, word: int, brackets: list[Bracket]) -> float:
        """Lower brackets end nearer their other word, so that edges which share a word never cross."""

        def order(bracket: Bracket) -> tuple[int, int]:
            other = bracket.link.head + bracket.link.dependent - word
            if other in (0, word):
                return 0, 0
            return (-1, bracket.level) if other < word else (1, -bracket.level)

        def slot(link: FigureEdge) -> float:
            if link.head == link.dependent:
                return label_width(link) + CORNERS + PORT_GAP
            return label_width(link) if not link.head and len(self.roots) > 1 else PORT_GAP

        brackets = sorted(brackets, key=order)
        widths = [slot(bracket.link) for bracket in brackets]
        for bracket, width, centre in zip(brackets, widths, spread(widths), strict=True):
            if bracket.link.head == bracket.link.dependent:
                bracket.tail, bracket.tip = centre - (width - PORT_GAP) / 2, centre + (width - PORT_GAP) / 2
            elif bracket.link.head == word:
                bracket.tail = centre
            else:
                bracket.tip = centre
        return sum(widths)

    def _clear_stretch(self, bracket: Bracket, heights: Sequence[int]) -> tuple[Anchor, Anchor]:
        left, right = bracket.ends
        level = bracket.level
        crossings = [word for word in range(left.word + 1, right.word) if heights[word] > level]
        start, end = max(pairwise([left.word, *crossings, right.word]), key=lambda pair: pair[1] - pair[0])
        return (
            left if start == left.word else Anchor(start, self.fans[start] / 2),
            right if end == right.word else Anchor(end, -self.fans[end] / 2),
        )


def _stacked(size: int, links: Sequence[FigureEdge]) -> list[Bracket]:
    """Each bracket runs one level above the shorter ones that it overlaps."""
    # Cell 2n is over word n, and the odd cells are the gaps between words.
    skyline = [0] * (2 * size + 2)
    brackets = []
    for link in sorted(links, key=lambda link: abs(link.head - link.dependent)):
        left, right = sorted((2 * link.head, 2 * link.dependent))
        if left == right:
            level = skyline[left] = 1
        else:
            level = max(skyline[left + 1 : right]) + 1
            skyline[left + 1 : right] = [level] * (right - left - 1)
        brackets.append(Bracket(link, level))
    return brackets
