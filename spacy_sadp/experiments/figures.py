"""The three kinds of figure that the papers have."""

from collections.abc import Mapping, Sequence
from io import StringIO
from typing import Any

import matplotlib
import numpy as np
from matplotlib.figure import Figure

# Words such as "$" are text, not formulas.
_STYLE: Any = {"text.parse_math": False, "svg.fonttype": "none", "svg.hashsalt": "sadp", "font.size": 9}

Series = Mapping[str, Sequence[float | None]]


@matplotlib.rc_context(_STYLE)
def chart(groups: Sequence[str], series: Series, *, x: str, y: str, bars: bool = False) -> Figure:
    """A line, or a bar in each group, for every series."""
    figure = Figure(figsize=(7.5, 3.4), layout="constrained")
    axes = figure.subplots()
    places, width = np.arange(len(groups)), 0.8 / len(series)
    for number, (name, values) in enumerate(series.items()):
        heights = np.array(values, dtype=float)
        if bars:
            axes.bar(places - 0.4 + width * (number + 0.5), heights, width, label=name)
        else:
            axes.plot(places, heights, marker="o", label=name)
    crowded = sum(map(len, groups)) > 60
    axes.set_xticks(places, groups, rotation=35 * crowded, ha="right" if crowded else "center")
    axes.set(xlabel=x, ylabel=y)
    figure.legend(loc="outside right upper", frameon=False)
    return figure


@matplotlib.rc_context(_STYLE)
def matrices(words: Sequence[str], panels: Mapping[str, np.ndarray]) -> Figure:
    """Adjacency matrices side by side, each indexed [dependent, head], with the root first."""
    figure = Figure(figsize=(3.3 * len(panels), 3.9), layout="constrained")
    names = ["ROOT", *words]
    for axes, (title, matrix) in zip(
        figure.subplots(1, len(panels), sharey=True), panels.items(), strict=True
    ):
        axes.pcolormesh(matrix[1:], cmap="Blues", vmin=0, vmax=1, edgecolors="0.9", linewidth=0.3)
        axes.set_xticks(np.arange(len(names)) + 0.5, names, rotation=90)
        axes.set_yticks(np.arange(len(words)) + 0.5, words)
        axes.set(title=title, xlabel="head", ylim=(len(words), 0), aspect="equal")
    return figure


@matplotlib.rc_context(_STYLE)
def as_svg(figure: Figure) -> str:
    figure.savefig(text := StringIO(), format="svg", metadata={"Date": None, "Creator": None})
    return text.getvalue()
