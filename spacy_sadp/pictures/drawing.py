"""A figure after layout, in pixels, with its words from left to right. Both styles make one."""

from collections.abc import Sequence
from typing import NamedTuple

from .figure import Figure, FigureEdge, FigureWord
from .text import text_width

WORD_SIZE, TAG_SIZE, LABEL_SIZE, SCORE_SIZE = 17, 9.5, 13, 10
MARGIN = 16
WORD_GAP = 10
PORT_GAP = 9  # between the ends of two edges at one word

Point = tuple[float, float]


class Box(NamedTuple):
    word: FigureWord
    centre: float
    top: float
    width: float
    height: float


class Route(NamedTuple):
    """An edge runs along `tail`, breaks for its label, and runs along `tip` to its arrowhead."""

    link: FigureEdge
    tail: Sequence[Point]
    label: Point
    tip: Sequence[Point]
    score: Point


class Band(NamedTuple):
    title: str
    top: float
    height: float


class Drawing(NamedTuple):
    width: float
    height: float
    boxes: Sequence[Box]
    routes: Sequence[Route]
    bands: Sequence[Band] = ()
    breaks: Sequence[float] = ()  # the heights between the rows of a wrapped sentence


def box_width(word: FigureWord) -> float:
    return max(text_width(word.caption, WORD_SIZE), text_width(word.tag, TAG_SIZE), 10) + 16


def box_height(figure: Figure) -> float:
    return 44 if any(word.tag for word in figure.words) else 32


def label_width(link: FigureEdge) -> float:
    """With room for the score, which is drawn over or under the label."""
    score = 0 if link.score is None else text_width(score_text(link.score), SCORE_SIZE)
    return max(text_width(link.label, LABEL_SIZE) * 1.04, score) + 6


def score_text(score: float) -> str:
    return f"{score:.2f}"


def spread(widths: Sequence[float]) -> list[float]:
    """The centres of slots that stand side by side, around 0."""
    centres, edge = [], -sum(widths) / 2
    for width in widths:
        centres.append(edge + width / 2)
        edge += width
    return centres
