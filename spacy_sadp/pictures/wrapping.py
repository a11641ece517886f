"""A long sentence in several rows.

An edge is drawn once, in the row of its dependent. A head from another row is repeated there as an echo, so
each row is a figure of its own, which any style can draw.
"""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate

from .drawing import Band, Box, Drawing, Point, Route
from .figure import Figure, FigureEdge, FigureWord

# Lays out figures that have equally many words.
DrawAligned = Callable[[Sequence[Figure]], list[Drawing]]

# A row may give up this share of its words, to end where fewer edges pass.
_SLACK = 0.3


def wrapped(figures: Sequence[Figure], draw: DrawAligned, width: int | None) -> list[Drawing]:
    """A drawing of each figure, all cut at the same words. A row of one word may be wider than `width`."""
    whole = draw(figures)
    if width is None or whole[0].width <= width:
        return whole
    cutter = _Cutter(figures)
    centres = [box.centre for box in whole[0].boxes]
    rows = []
    start = 0
    while start < len(centres):
        end = bisect_right(centres, centres[start] + width)
        while (row := draw(cutter.rows(start, end)))[0].width > width and end > start + 1:
            end -= 1
        if (better := cutter.best_end(start, end)) < end:
            shorter = draw(cutter.rows(start, better))
            if shorter[0].width <= width:
                row, end = shorter, better
        rows.append(row)
        start = end
    return [_stacked(own) for own in zip(*rows, strict=True)]


class _Cutter:
    def __init__(self, figures: Sequence[Figure]) -> None:
        self._figures, self._size = figures, len(figures[0].words)
        self._incoming: list[list[list[FigureEdge]]] = [[[] for _ in range(self._size)] for _ in figures]
        changes = [0] * (self._size + 1)
        for incoming, figure in zip(self._incoming, figures, strict=True):
            for link in figure.links:
                incoming[link.dependent - 1].append(link)
                if link.head:
                    changes[min(link.head, link.dependent)] += 1
                    changes[max(link.head, link.dependent)] -= 1
        self._passing = list(accumulate(changes))  # how many edges pass the gap after each word

    def best_end(self, start: int, end: int) -> int:
        """The last row gets at least two words, so that a full stop does not stand alone."""
        if end == self._size:
            return end
        ends = range(min(end, self._size - 2), end - int(_SLACK * (end - start)) - 1, -1)
        return min(ends, key=self._passing.__getitem__, default=end)

    def rows(self, start: int, end: int) -> list[Figure]:
        links = [[link for own in incoming[start:end] for link in own] for incoming in self._incoming]
        numbers = sorted({*range(start + 1, end + 1), *(link.head for own in links for link in own)} - {0})
        place = {0: 0} | {number: index for index, number in enumerate(numbers, 1)}

        def word(figure: Figure, number: int) -> FigureWord:
            echo = "↑" if number <= start else "↓" if number > end else ""
            return figure.words[number - 1]._replace(number=number, echo=echo)

        return [
            Figure(
                [word(figure, number) for number in numbers],
                [link._replace(head=place[link.head], dependent=place[link.dependent]) for link in own],
            )
            for figure, own in zip(self._figures, links, strict=True)
        ]


def _stacked(rows: Sequence[Drawing]) -> Drawing:
    boxes: list[Box] = []
    routes: list[Route] = []
    bands: list[Band] = []
    tops = list(accumulate((row.height for row in rows), initial=0.0))
    for row, top in zip(rows, tops, strict=False):
        routes += [_moved(route, top, len(boxes)) for route in row.routes]
        boxes += [box._replace(top=box.top + top) for box in row.boxes]
        bands += [band._replace(top=band.top + top) for band in row.bands]
    return Drawing(max(row.width for row in rows), tops[-1], boxes, routes, bands, tops[1:-1])


def _moved(route: Route, down: float, boxes_before: int) -> Route:
    def point(old: Point) -> Point:
        return old[0], old[1] + down

    link = route.link
    return Route(
        link._replace(head=link.head and link.head + boxes_before, dependent=link.dependent + boxes_before),
        list(map(point, route.tail)),
        point(route.label),
        list(map(point, route.tip)),
        point(route.score),
    )
