"""The tables and figures of the SADP paper."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from ..graph.tasks import ENHANCED
from ..models.calibration import FOUND, GIVEN
from .analyses import add_breakdowns, add_speeds, hierarchy_scores
from .datasets import Dataset
from .figures import Series, chart
from .outputs import Result, mean
from .reports import Report
from .study import Study
from .systems import BASELINES, BIAFFINE, LAYERS, SADP, UDIFY, System, variants

_PAPER_BATCH = 16

Runs = Mapping[str, Sequence[Sequence[Result]]]  # for each system and dataset, a result for each seed


def paper(study: Study, report: Report) -> None:
    datasets = study.datasets("paper", ENHANCED, report)
    runs = _runs(study, [*BASELINES, UDIFY, SADP], datasets)
    for metric in ("elas", "gms"):
        _add_table(report, f"{metric.upper()} from gold words (Table 1)", datasets, _means(runs, metric))
    for index in range(len(datasets)):
        firsts = {name: results[index][0] for name, results in runs.items()}
        add_breakdowns(
            report, firsts, "test", ["sentence-length", "edge-length", "enhancement", "label"], "ELAS"
        )
    add_speeds(report, {name: results[0][0] for name, results in runs.items() if name != UDIFY.name})


def ablations(study: Study, report: Report) -> None:
    datasets = study.datasets("ablations", ENHANCED, report)
    names = [dataset.name for dataset in datasets]
    whole = [study.runs(SADP, dataset) for dataset in datasets]
    runs: dict[str, list[list[Result]]] = {SADP.name: whole}
    for dataset in datasets:
        for system in variants(_steps(study, dataset)):
            runs.setdefault(system.name, []).append(study.runs(system, dataset))
    scores = _means(runs, "elas")
    _add_table(report, "ELAS of the variants (Figure 3)", datasets, scores)
    report.figure("variants", chart(names, scores, x="language", y="ELAS", bars=True))

    found = [[hierarchy_scores(result) for result in results] for results in whole]
    accuracy, oracle = (
        [fmean(seed[key] for seed in seeds) for seeds in found] for key in ("accuracy", "oracle")
    )
    placed = {"Words in their gold hierarchy": accuracy}
    told: dict[str, Sequence[float | None]] = {"ELAS": scores[SADP.name], "ELAS with the oracle": oracle}
    _add_table(report, "Hierarchies (Figure 4)", datasets, {**placed, **told})
    report.figure("hierarchies", chart(names, placed, x="language", y="%", bars=True))
    report.figure("oracle", chart(names, told, x="language", y="ELAS", bars=True))

    layers = _means(_runs(study, list(LAYERS.values()), datasets), "elas")
    by_depth = {f"L = {depth}": layers[system.name] for depth, system in LAYERS.items()}
    baseline = _means(_runs(study, [BIAFFINE], datasets), "elas")
    _add_table(report, "ELAS by the number of layers (Figure 5)", datasets, {**by_depth, **baseline})
    lines = {name: [row[index] for row in by_depth.values()] for index, name in enumerate(names)}
    lines |= {
        f"{name}, biaffine": [score] * len(LAYERS)
        for name, score in zip(names, baseline[BIAFFINE.name], strict=True)
    }
    report.figure("layers", chart(list(by_depth), lines, x="layers", y="ELAS"))


def languages(study: Study, report: Report) -> None:
    columns = {
        "ELAS, gold words": ("elas", GIVEN),
        "GMS, gold words": ("gms", GIVEN),
        "ELAS, raw text": ("elas", FOUND),
        "GMS, raw text": ("gms", FOUND),
        "Words": ("words", FOUND),
        "Sentences": ("sentences", FOUND),
    }
    rows = []
    for dataset in study.datasets("languages", ENHANCED, report):
        results = study.runs(SADP, dataset, raw_text=True)
        rows.append([dataset.name, *(mean(results, metric, kind=kind) for metric, kind in columns.values())])
    report.table("SADP in each language (Table 1)", ["Language", *columns], rows)


def _runs(study: Study, systems: Sequence[System], datasets: Sequence[Dataset]) -> Runs:
    return {system.name: [study.runs(system, dataset) for dataset in datasets] for system in systems}


def _means(runs: Runs, metric: str) -> dict[str, list[float | None]]:
    return {name: [mean(seeds, metric) for seeds in results] for name, results in runs.items()}


def _add_table(report: Report, title: str, datasets: Sequence[Dataset], scores: Series) -> None:
    several = len(datasets) > 1
    rows = [[name, *row, *[fmean(score or 0 for score in row)] * several] for name, row in scores.items()]
    report.table(title, ["System", *(dataset.name for dataset in datasets), *["Mean"] * several], rows)


def _steps(study: Study, dataset: Dataset) -> int:
    budget = study.budget(SADP, dataset)
    return budget.steps or budget.epochs * dataset.train.read_bytes().count(b"\n\n") // _PAPER_BATCH
