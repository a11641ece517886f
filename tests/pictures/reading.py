"""A picture's shapes, read back from its SVG."""

import re
from itertools import combinations, pairwise
from typing import NamedTuple
from xml.etree import ElementTree

from spacy_sadp.pictures.text import text_width

SVG = "{http://www.w3.org/2000/svg}"


class Rectangle(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def overlaps(self, other):
        return self[0] < other[2] and other[0] < self[2] and self[1] < other[3] and other[1] < self[3]

    def holds(self, x, y):
        return self.left <= x <= self.right and self.top - 0.2 <= y <= self.bottom + 0.2


def of_class(element, name):
    return [child for child in element.iter() if name in child.get("class", "").split()]


def texts(svg, name):
    return [element.text or "" for element in of_class(ElementTree.fromstring(svg), name)]


def titles(svg, name="edge"):
    return sorted(edge.findtext(SVG + "title") for edge in of_class(ElementTree.fromstring(svg), name))


def text_rectangle(text):
    x, y, size = (float(text.get(name)) for name in ("x", "y", "font-size"))
    half = text_width(text.text or "", size) / 2
    return Rectangle(x - half, y - 0.8 * size, x + half, y + 0.2 * size)


def word_rectangles(root):
    boxes = (word.find(SVG + "rect") for word in of_class(root, "word"))
    places = ([float(box.get(name)) for name in ("x", "y", "width", "height")] for box in boxes)
    return [Rectangle(x, y, x + width, y + height) for x, y, width, height in places]


def points(text):
    return [(float(x), float(y)) for x, y in re.findall(r"(-?[\d.]+),(-?[\d.]+)", text)]


def assert_tidy(svg):
    """Nothing written lies over anything else, no line runs through it, and edges join the right words."""
    root = ElementTree.fromstring(svg)
    words = word_rectangles(root)
    written = [text_rectangle(text) for name in ("label", "score", "step") for text in of_class(root, name)]
    shapes = words + written
    canvas = Rectangle(0, 0, float(root.get("width")), float(root.get("height")))
    assert all(canvas.holds(*shape[:2]) and canvas.holds(*shape[2:]) for shape in shapes)
    assert not [(a, b) for a, b in combinations(shapes, 2) if a.overlaps(b)]

    obstacles = written + [box._replace(top=box.top + 0.2, bottom=box.bottom - 0.2) for box in words]
    # In a wrapped sentence, a word's echoes have its number too.
    numbered = list(zip((int(word.get("data-word")) for word in of_class(root, "word")), words, strict=True))
    for edge in of_class(root, "edge"):
        head, dependent = int(edge.get("data-head")), int(edge.get("data-dependent"))
        lines = [points(line) for line in edge.find(SVG + "path").get("d").split("M")[1:]]
        tip = points(edge.find(SVG + "polygon").get("points"))[0]
        assert any(number == dependent and box.holds(*tip) for number, box in numbered)
        assert not head or any(number == head and box.holds(*lines[0][0]) for number, box in numbered)
        for (x1, y1), (x2, y2) in (pair for line in lines for pair in pairwise(line)):
            segment = Rectangle(min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2))
            assert canvas.holds(x1, y1)
            assert not any(map(segment.overlaps, obstacles))
