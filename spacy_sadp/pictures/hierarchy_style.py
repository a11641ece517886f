"""SADP's hierarchies: a row for each step, holding the words and edges that the step adds.

Each word has a column to itself. Its edges leave downwards, turn along a lane at the top of their
dependent's row, and drop through their label, so no line meets another edge's label or a word.
"""

import heapq
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence

from ..graph.arcs import Arc
from ..graph.hierarchy import hierarchies
from .drawing import (
    MARGIN,
    PORT_GAP,
    WORD_GAP,
    Band,
    Box,
    Drawing,
    Route,
    box_height,
    box_width,
    label_width,
    spread,
)
from .figure import Figure, FigureEdge

_TITLE_WIDTH = 64
_LANE = 9
_STRIP = 50  # the height of a label, its score, and the line through them
_PADDING = 10
_SCORE_SHIFT = 15  # a score stands beside its line


def with_steps(figure: Figure) -> Figure:
    """The graph's edges, and each word's step. What the root does not reach starts at step 1."""
    size, links = len(figure.words), [link for link in figure.links if link.role != "dropped"]
    children = defaultdict(list)
    for link in links:
        children[link.head].append(link.dependent)
    dependents = {link.dependent for link in links}
    arcs, reached = [Arc(*link[:3]) for link in links], set()
    for start in [0, *sorted(range(1, size + 1), key=dependents.__contains__)]:
        if start and start not in reached:
            arcs.append(Arc(0, start, "root"))
        pending = [start]
        while pending:
            reached.add(node := pending.pop())
            pending += children.pop(node, ())
    steps, _ = hierarchies(size, arcs)
    words = [word._replace(step=step) for word, step in zip(figure.words, steps[1:], strict=True)]
    return Figure(words, links, figure.text)


def draw_hierarchies(figure: Figure) -> Drawing:
    steps = sorted({word.step for word in figure.words})
    row_of_step = {step: row for row, step in enumerate(steps)}
    rows = [-1, *(row_of_step[word.step] for word in figure.words)]
    links = figure.links
    goes_back = [rows[link.head] >= rows[link.dependent] for link in links]
    centres, widths, tails, tips = _columns(figure, goes_back)

    # A head's edges of one kind share their lane. A back edge turns below its head.
    turns = [
        rows[link.head] + 1 if back else rows[link.dependent]
        for link, back in zip(links, goes_back, strict=True)
    ]
    runs: dict[int, dict[Hashable, list[float]]] = defaultdict(lambda: defaultdict(list))
    for link, row, tail, tip in zip(links, turns, tails, tips, strict=True):
        if link.head:
            runs[row][tail] += tail, tip
    lanes = {row: _lanes(runs[row]) for row in range(len(steps) + 1)}
    revisited = {rows[link.dependent] for link, back in zip(links, goes_back, strict=True) if back}

    bands, starts, tops, height = [], [0.0], [], box_height(figure)
    for row, step in enumerate(steps):
        tops.append(starts[row] + _PADDING + _LANE * max(lanes[row].values(), default=0) + _STRIP)
        starts.append(tops[row] + height + (_STRIP if row in revisited else _PADDING))
        bands.append(Band(f"Step {step}", starts[row], starts[-1] - starts[row]))
    overhang = _PADDING + _LANE * max(lanes[len(steps)].values(), default=-1) + _LANE

    routes = []
    for link, back, row, tail, tip in zip(links, goes_back, turns, tails, tips, strict=True):
        end, away = (tops[rows[link.dependent]] + height, 1) if back else (tops[rows[link.dependent]], -1)
        line = []
        if link.head:
            y = starts[row] + _PADDING + _LANE * lanes[row][tail]
            line = [(tail, tops[rows[link.head]] + height), (tail, y), (tip, y), (tip, end + away * 32)]
        arrow = [(tip, end + away * 14), (tip, end)]
        score = (tip + _SCORE_SHIFT, end + away * 37)
        routes.append(Route(link, line, (tip, end + away * 23), arrow, score))
    boxes = [
        Box(word, centre, tops[row], width, height)
        for word, centre, row, width in zip(figure.words, centres, rows[1:], widths, strict=True)
    ]
    return Drawing(centres[-1] + widths[-1] / 2 + 2 * MARGIN, starts[-1] + overhang, boxes, routes, bands)


def _columns(figure: Figure, goes_back: Sequence[bool]) -> tuple[list[float], ...]:
    """The centre and width of each word, and the x at which each edge starts and ends."""
    # For each word, the slots above it and below it: a key, and the width that it needs.
    above: dict[int, dict[Hashable, float]] = defaultdict(dict)
    below: dict[int, dict[Hashable, float]] = defaultdict(dict)
    # Slots stand in the order of the words that they lead to, which spares crossings.
    ends = [(link.head, False, index) for index, link in enumerate(figure.links)]
    ends += [(link.dependent, True, index) for index, link in enumerate(figure.links)]
    for _, is_tail, index in sorted(ends):
        link, back = figure.links[index], goes_back[index]
        if is_tail:
            below[link.head][_trunk(link, back)] = PORT_GAP
        else:
            slot = max(label_width(link), 0 if link.score is None else 4 * _SCORE_SHIFT - 6) + 4
            (below if back else above)[link.dependent][index] = slot

    centres, widths, edge = [], [], float(MARGIN + _TITLE_WIDTH)
    x: dict[Hashable, float] = {}
    for number, word in enumerate(figure.words, 1):
        fans = [above[number], below[number]]
        widths.append(max(box_width(word), *(sum(fan.values()) for fan in fans)))
        centres.append(edge + widths[-1] / 2)
        edge += widths[-1] + WORD_GAP
        for fan in fans:
            x.update(zip(fan, (centres[-1] + offset for offset in spread(list(fan.values()))), strict=True))
    tails = [x.get(_trunk(link, back), 0.0) for link, back in zip(figure.links, goes_back, strict=True)]
    return centres, widths, tails, [x[index] for index in range(len(figure.links))]


def _trunk(link: FigureEdge, back: bool) -> Hashable:
    return link.head, link.role, back


def _lanes(runs: Mapping[Hashable, Sequence[float]]) -> dict[Hashable, int]:
    """A lane for each horizontal run, such that runs in one lane do not overlap."""
    lanes = {}
    busy: list[tuple[float, int]] = []
    for key in sorted(runs, key=lambda key: min(runs[key])):
        is_free = busy and busy[0][0] + PORT_GAP < min(runs[key])
        lanes[key] = heapq.heappop(busy)[1] if is_free else len(busy)
        heapq.heappush(busy, (max(runs[key]), lanes[key]))
    return lanes
