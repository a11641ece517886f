"""The choices that turn a figure into a drawing."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from .arc_style import draw_aligned
from .drawing import Drawing
from .figure import Figure
from .hierarchy_style import draw_hierarchies
from .wrapping import wrapped

DEFAULT_WIDTH = 1100


class Look(NamedTuple):
    style: Literal["arcs", "hierarchies"] = "arcs"
    scores: bool = False
    width: int | None = DEFAULT_WIDTH
    punctuation: bool = True

    def draw(self, figure: Figure) -> Drawing:
        """For hierarchies, the figure must have its steps."""
        shown = figure if self.punctuation else figure.without_punctuation()
        return wrapped([shown], draw_aligned if self.style == "arcs" else _each_hierarchy, self.width)[0]


def _each_hierarchy(figures: Sequence[Figure]) -> list[Drawing]:
    return list(map(draw_hierarchies, figures))
