"""Whether a difference between two systems is more than chance."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

from scipy.stats import ttest_rel

from ..formats.conllu import read_conllu
from ..formats.sdp import read_sdp
from ..graph.tasks import SEMANTIC, TREE
from ..metrics.significance import Bootstrap, paired_bootstrap
from ..models.calibration import GIVEN
from ..training.treebank import file_kind
from .outputs import gold_words
from .reports import Cell, Report
from .study import Study
from .systems import DYNGL, PLAIN, STATIC

# Section 5.4 of the DynGL paper: each task's workflow, metric and baseline.
_COMPARISONS = {TREE: ("trees", "las", PLAIN), SEMANTIC: ("semantic", "lf", STATIC["gat"])}
_BOOTSTRAP_HEADER = ["Metric", "First", "Second", "Difference", "95% interval", "p"]


def significance(study: Study, report: Report) -> None:
    seeds, system = study.scale.significance_seeds, DYNGL["gat"]
    by_seed: list[list[Cell]] = []
    by_sentence: list[list[Cell]] = []
    for task, (workflow, metric, baseline) in _COMPARISONS.items():
        for dataset in study.datasets(workflow, task, report, required=task == SEMANTIC and not by_seed):
            ours, theirs = (study.runs(side, dataset, seeds, raw_text=True) for side in (system, baseline))
            for test in dataset.tests:
                scores = [[run.scores[f"{test}-{GIVEN}"][metric] for run in side] for side in (ours, theirs)]
                place = [dataset.name, test, baseline.name]
                by_seed.append([*place, metric.upper(), *map(_spread, scores), _p(ttest_rel(*scores).pvalue)])
                gold = gold_words(dataset, test) if task == TREE else _read(dataset.tests[test])
                found = paired_bootstrap(gold, _read(ours[0].file(test)), _read(theirs[0].file(test)))
                by_sentence.append([*place, *_cells(found)])
    header = ["Data", "Test", "Baseline"]
    title = f"Mean ± standard deviation of {seeds} seeds, and a paired t-test"
    report.table(title, [*header, "Metric", system.name, "Baseline's score", "p"], by_seed)
    report.table(
        f"Paired bootstrap of {system.name} and the baseline, first seed",
        header + _BOOTSTRAP_HEADER,
        by_sentence,
    )


def compare_files(report: Report, gold: Path, first: Path, second: Path) -> None:
    found = paired_bootstrap(_read(gold), _read(first), _read(second))
    report.table("Paired bootstrap", _BOOTSTRAP_HEADER, [_cells(found)])


def _read(path: Path) -> Iterator[Any]:
    """Sentences of either kind. The bootstrap refuses a mixture."""
    return read_sdp(path) if file_kind(path) == ".sdp" else read_conllu(path)


def _spread(scores: Sequence[float]) -> str:
    return f"{fmean(scores):.2f} ± {stdev(scores):.2f}"


def _p(value: float) -> str:
    return f"{value:.2g}"


def _cells(found: Bootstrap) -> list[Cell]:
    figures = (f"{figure:.2f}" for figure in (found.first, found.second, found.difference))
    return [found.metric.upper(), *figures, f"{found.low:.2f} to {found.high:.2f}", _p(found.p_value)]
