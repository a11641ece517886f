"""Words in a row, with basic edges above them and added edges below."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from .brackets import CORNERS, Anchor, Side
from .drawing import MARGIN, WORD_GAP, Box, Drawing, Route, box_height, box_width, label_width
from .figure import Figure

_LEVEL = 27
_SCORE_RISE = 12
# The middle of a long edge may be off the screen, so its label stays near the dependent.
_LABEL_REACH = 320


def draw_aligned(figures: Sequence[Figure]) -> list[Drawing]:
    """Drawings of figures that have equally many words, with each word at the same place in all."""
    size = len(figures[0].words)
    pairs = [
        [
            Side(size, [link for link in figure.links if (link.role == "added") == below])
            for below in (False, True)
        ]
        for figure in figures
    ]
    sides = [side for pair in pairs for side in pair]
    widths = [
        max(*(box_width(figure.words[n]) for figure in figures), *(side.fans[n + 1] + 8 for side in sides))
        for n in range(size)
    ]
    margin = max([MARGIN, *(label_width(root.link) / 2 for side in sides for root in side.roots)])
    centres = [0.0, *accumulate(_pitches(widths, sides), initial=margin + widths[0] / 2)]

    drawings = []
    for figure, (above, below) in zip(figures, pairs, strict=True):
        top, height = MARGIN + _depth(above), box_height(figure)
        boxes = [
            Box(word, x, top, w, height) for word, x, w in zip(figure.words, centres[1:], widths, strict=True)
        ]
        routes = [*_routes(above, centres, top, -1), *_routes(below, centres, top + height, 1)]
        right, bottom = centres[-1] + widths[-1] / 2, top + height + _depth(below)
        drawings.append(Drawing(right + margin, bottom + MARGIN, boxes, routes))
    return drawings


def _depth(side: Side) -> float:
    return side.levels and side.levels * _LEVEL + 6


def _pitches(widths: Sequence[float], sides: Sequence[Side]) -> list[float]:
    """The distances between neighbouring words' centres, widened until every label fits."""
    pitches = [(left + right) / 2 + WORD_GAP for left, right in pairwise(widths)]
    demands = [
        (
            end.word - start.word,
            start.word - 1,
            label_width(bracket.link) + CORNERS + start.offset - end.offset,
        )
        for side in sides
        for bracket, (start, end) in zip(side.brackets, side.stretches, strict=True)
    ]
    for count, first, needed in sorted(demands):
        spanned = pitches[first : first + count]
        if count and (shortfall := needed - sum(spanned)) > 0:
            pitches[first : first + count] = [pitch + shortfall / count for pitch in spanned]
    return pitches


def _routes(side: Side, centres: Sequence[float], base: float, outward: int) -> Iterator[Route]:
    def x(anchor: Anchor) -> float:
        return centres[anchor.word] + anchor.offset

    for bracket, (start, end) in zip(side.brackets, side.stretches, strict=True):
        link, y = bracket.link, base + outward * bracket.level * _LEVEL
        tail, tip = x(Anchor(link.head, bracket.tail)), x(Anchor(link.dependent, bracket.tip))
        half = label_width(link) / 2
        reach = min((x(end) - x(start)) / 2, _LABEL_REACH + half)
        middle, half = (x(end) - reach, half) if tail < tip else (x(start) + reach, -half)
        yield Route(
            link,
            [(tail, base), (tail, y), (middle - half, y)],
            (middle, y),
            [(middle + half, y), (tip, y), (tip, base)],
            (middle, y + outward * _SCORE_RISE),
        )
    for root in side.roots:
        tip, y = x(Anchor(root.link.dependent, root.tip)), base + outward * root.level * _LEVEL
        line = [(tip, y - outward * 9), (tip, base)]
        yield Route(root.link, [], (tip, y), line, (tip, y + outward * _SCORE_RISE))
