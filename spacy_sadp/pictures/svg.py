"""Drawings as SVG. It has no style sheet and no IDs, so pictures cannot clash with the page around them."""

from collections.abc import Iterator, Sequence
from math import dist

from .drawing import (
    LABEL_SIZE,
    MARGIN,
    SCORE_SIZE,
    TAG_SIZE,
    WORD_SIZE,
    Box,
    Drawing,
    Point,
    Route,
    score_text,
)
from .text import FONTS, escaped, is_right_to_left, shown

COLOURS = {
    "paper": "#ffffff",
    "band": "#f4f7fb",
    "box": "#e5ebf3",
    "match": "#ffdf85",
    "rule": "#d5dbe3",
    "ink": "#1b222c",
    "muted": "#5b6675",
    "basic": "#3f4b5b",
    "added": "#0a62d0",
    "dropped": "#707a88",
    "mistaken": "#cf3a0b",
}
_RADIUS = 7
_ARROW = 7


def to_svg(drawings: Sequence[Drawing], title: str, *, scores: bool = False) -> str:
    """The drawings one below another, on their own background so that they suit a dark page too."""
    width = round(max((drawing.width for drawing in drawings), default=2 * MARGIN))
    parts, top = [], 0
    for drawing in drawings:
        parts += [f'<g transform="translate(0 {top})">', *_Painter(drawing, width, scores).parts(), "</g>"]
        top += round(drawing.height)
    height = top or 2 * MARGIN
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" aria-label="{escaped(title)}" '
        f'font-family="{FONTS}" text-anchor="middle" direction="ltr">',
        f'<rect class="paper" width="{width}" height="{height}" rx="8"{_fill("paper")}/>',
        *parts,
        "</svg>",
    ])  # fmt: skip


class _Painter:
    def __init__(self, drawing: Drawing, width: int, scores: bool) -> None:
        self._drawing, self._width, self._scores = drawing, width, scores
        self._mirrored = is_right_to_left(box.word.text for box in drawing.boxes if not box.word.echo)

    def parts(self) -> Iterator[str]:
        for index, band in enumerate(self._drawing.bands):
            if index % 2:
                yield (
                    f'<rect class="band" y="{_number(band.top)}" width="{self._width}" '
                    f'height="{_number(band.height)}"{_fill("band")}/>'
                )
            centre = (MARGIN + 26, band.top + band.height / 2)
            yield self._text("step", band.title, centre, LABEL_SIZE, _fill("muted"))
        for top in self._drawing.breaks:
            yield f'<rect class="break" y="{_number(top)}" width="{self._width}" height="1"{_fill("rule")}/>'
        yield from map(self._edge, self._drawing.routes)
        for number, box in enumerate(self._drawing.boxes, 1):
            yield self._word(number, box)

    def _word(self, place: int, box: Box) -> str:
        word = box.word
        direction = ' direction="rtl"' if is_right_to_left([word.text], self._mirrored) else ""
        kind = " echo" * bool(word.echo) + " match" * word.matched
        fill = _fill("match" if word.matched else "paper" if word.echo else "box")
        outline = f' stroke="{COLOURS["dropped"]}" stroke-dasharray="2 3"' if word.echo else ""
        ink = _fill("muted" if word.echo else "ink") + direction
        return "".join([
            f'<g class="word{kind}" data-word="{self._in_sentence(place)}">',
            "" if shown(word.text) == word.text else f"<title>{escaped(word.text)}</title>",
            f'<rect x="{_number(self._x(box.centre) - box.width / 2)}" y="{_number(box.top)}" '
            f'width="{_number(box.width)}" height="{_number(box.height)}" rx="6"{fill}{outline}/>',
            self._text("form", word.caption, (box.centre, box.top + 16), WORD_SIZE, ink),
            word.tag and self._text("tag", word.tag, (box.centre, box.top + 35), TAG_SIZE, _fill("muted")),
            "</g>",
        ])  # fmt: skip

    def _in_sentence(self, place: int) -> int:
        """The number of the word in a box. The root is 0."""
        return place and (self._drawing.boxes[place - 1].word.number or place)

    def _edge(self, route: Route) -> str:
        link, boxes = route.link, self._drawing.boxes
        head = shown(boxes[link.head - 1].word.text) if link.head else "ROOT"
        score = "" if link.score is None else score_text(link.score)
        title = f"{link.label}({head}, {shown(boxes[link.dependent - 1].word.text)}) {score}".rstrip()
        colour = COLOURS["mistaken" if link.mistaken else link.role]
        dashes = ' stroke-dasharray="3 3"' if link.role == "dropped" else ""
        thickness = 2.2 if link.mistaken or link.matched else 1.3
        *line, (x, y) = route.tip
        back = y + (_ARROW if line[-1][1] > y else -_ARROW)
        path = self._path(route.tail) + self._path([*line, (x, back)])
        arrow = " ".join(map(self._point, [(x, y), (x - 3.5, back), (x + 3.5, back)]))
        hidden = "" if self._scores else ' visibility="hidden"'
        return "".join([
            f'<g class="edge {link.role}{" mistaken" * link.mistaken}" '
            f'data-head="{self._in_sentence(link.head)}" '
            f'data-dependent="{self._in_sentence(link.dependent)}" '
            f'fill="{colour}"><title>{escaped(title)}</title>',
            f'<path d="{path}" fill="none" stroke="{colour}" '
            f'stroke-width="{thickness}"{dashes}/><polygon points="{arrow}"/>',
            self._text("label", link.label, route.label, LABEL_SIZE),
            score and self._text("score", score, route.score, SCORE_SIZE, hidden),
            "</g>",
        ])  # fmt: skip

    def _text(self, kind: str, text: str, centre: Point, size: float, attributes: str = "") -> str:
        # Not every viewer knows dominant-baseline.
        place = f'x="{_number(self._x(centre[0]))}" y="{_number(centre[1] + size * 0.32)}"'
        return f'<text class="{kind}" {place} font-size="{size}"{attributes}>{escaped(shown(text))}</text>'

    def _path(self, points: Sequence[Point]) -> str:
        """Straight lines with rounded corners."""
        if not points:
            return ""
        path = f"M{self._point(points[0])}"
        for before, corner, after in zip(points, points[1:], points[2:], strict=False):
            start, end = _towards(corner, before), _towards(corner, after)
            path += f"L{self._point(start)}Q{self._point(corner)} {self._point(end)}"
        return f"{path}L{self._point(points[-1])}"

    def _point(self, point: Point) -> str:
        return f"{_number(self._x(point[0]))},{_number(point[1])}"

    def _x(self, x: float) -> float:
        return self._width - x if self._mirrored else x


def _fill(colour: str) -> str:
    return f' fill="{COLOURS[colour]}"'


def _towards(corner: Point, other: Point) -> Point:
    share = _RADIUS / max(dist(corner, other), _RADIUS)
    return corner[0] + (other[0] - corner[0]) * share, corner[1] + (other[1] - corner[1]) * share


def _number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")
