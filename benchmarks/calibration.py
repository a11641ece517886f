"""How well a model's edge scores come true, and the precision and recall of a threshold on them."""

import argparse
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

import spacy_sadp
from spacy_sadp.experiments.figures import as_svg
from spacy_sadp.formats.conllu import read_conllu
from spacy_sadp.training.assessment import INPUT_NAMES
from spacy_sadp.training.calibrating import Outcomes, outcomes

NETWORKS = {"blend": "SADP", "dyngl": "DynGL", "sadp": "SADP alone", "tree": "basic tree"}
THRESHOLDS = (0.0, 0.5, 0.8, 0.9, 0.95)


def precision_and_recall(found: Outcomes, threshold: float) -> tuple[float, float]:
    kept = found.right[found.scores >= threshold]
    return 100 * kept.mean(), 100 * kept.sum() / found.gold


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold")
    parser.add_argument("--model", default="en_small")
    parser.add_argument("--figure", type=Path, help="where to save the curves, as SVG")
    args = parser.parse_args()
    figure = Figure(figsize=(6, 3.6), layout="constrained")
    axes = figure.subplots()
    print("| Edges | Input | Calibration error |", *(f"{threshold} |" for threshold in THRESHOLDS))
    for key, found in outcomes(
        spacy_sadp.load(args.model), "sadp_parser", list(read_conllu(args.gold))
    ).items():
        network, kind = key.split("/")
        cells = ("{:.1f} / {:.1f} |".format(*precision_and_recall(found, at)) for at in THRESHOLDS)
        print(f"| {NETWORKS[network]} | {INPUT_NAMES[kind]} | {found.calibration_error():.4f} |", *cells)
        if network in ("blend", "dyngl"):
            thresholds = np.quantile(found.scores, np.linspace(0, 0.6, 61))
            precision, recall = zip(*(precision_and_recall(found, at) for at in thresholds), strict=True)
            axes.plot(recall, precision, label=f"{NETWORKS[network]}, {INPUT_NAMES[kind]}")
    axes.set(xlabel="recall (%)", ylabel="precision (%)")
    axes.grid(color="0.9")
    axes.legend()
    if args.figure:
        args.figure.write_text(as_svg(figure), encoding="utf-8")


if __name__ == "__main__":
    main()
