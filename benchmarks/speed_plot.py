"""Accuracy against speed, drawn from the first table of docs/speed.md."""

from collections import defaultdict
from itertools import dropwhile, takewhile
from pathlib import Path

from matplotlib.figure import Figure

from spacy_sadp.experiments.figures import as_svg

DOCS = Path(__file__).parents[1] / "docs"
MARKERS = {"DynGL": "o", "SADP": "^"}
# A peer that scores less is drawn as a line, like those that give no graph.
LOWEST = 85


def rows() -> list[tuple[str, float, float]]:
    """Each system's name, its ratio to the reference, and its ELAS or 0."""
    lines = (DOCS / "speed.md").read_text(encoding="utf-8").splitlines()
    table = takewhile(lambda line: line.startswith("|"), dropwhile(lambda line: line[:1] != "|", lines))
    cells = [[cell.strip().replace("`", "") for cell in line.split("|")[1:-1]] for line in table][2:]
    return [(row[0], float(row[2].split()[0]), float(row[-1] or 0)) for row in cells]


def main() -> None:
    figure = Figure(figsize=(6.4, 3.8), layout="constrained")
    axes = figure.subplots()
    ours: dict[str, list[tuple[float, float, str]]] = defaultdict(list)
    for name, ratio, elas in rows():
        model, _, parser = name.partition(", ")
        if parser in MARKERS and elas > LOWEST:
            ours[parser].append((ratio, elas, model))
            continue
        axes.axvline(ratio, color="0.55", linestyle=":")
        note = f"{name}\n({f'ELAS {elas:.0f}' if elas else 'no graph'})"
        place = {"xycoords": ("data", "axes fraction"), "xytext": (-3, 0), "textcoords": "offset points"}
        # The fast end of the curves is at the bottom.
        axes.annotate(
            note,
            (ratio, 0.4 if ratio > 0.5 else 0.03),
            rotation=90,
            ha="right",
            color="0.35",
            fontsize=8,
            **place,
        )
    for parser, points in ours.items():
        ratios, scores, _ = zip(*sorted(points), strict=True)
        axes.plot(ratios, scores, marker=MARKERS[parser], label=parser)
    for ratio, elas, model in ours["DynGL"]:
        axes.annotate(model, (ratio, elas), xytext=(6, 4), textcoords="offset points")
    axes.set(xscale="log", xlabel="speed, as a multiple of en_core_web_sm", ylabel="ELAS from raw text")
    axes.set_xticks(ticks := [0.03, 0.1, 0.3, 1], map(str, ticks))
    axes.margins(0.15)
    axes.legend()
    (DOCS / "figures" / "speed.svg").write_text(as_svg(figure), encoding="utf-8")


if __name__ == "__main__":
    main()
