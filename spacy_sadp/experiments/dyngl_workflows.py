"""The tables and figures of the DynGL paper."""

import numpy as np

from ..graph.tasks import SEMANTIC, TREE
from ..models.calibration import FOUND
from .analyses import add_breakdowns, add_speeds, adjacency
from .datasets import Dataset
from .figures import matrices
from .outputs import Result, mean
from .reports import Cell, Report
from .study import Study
from .systems import DYNGL, DYNGL_SYSTEMS, STATIC

_LENGTHS = ("sentence-length", "edge-length")
_SHOWN_WORDS = 10


def trees(study: Study, report: Report) -> None:
    runs = [_runs(study, dataset) for dataset in study.datasets("trees", TREE, report)]
    rows: list[list[Cell]] = [
        [
            result.dataset.name,
            name,
            *(mean([result], metric) for metric in ("uas", "las", "uas_nopunct", "las_nopunct")),
            *(mean([result], metric, kind=FOUND) for metric in ("las", "words")),
        ]
        for results in runs
        for name, result in results.items()
    ]
    header = ["UAS", "LAS", "UAS, no punctuation", "LAS, no punctuation", "LAS, raw text", "Words, raw text"]
    report.table("Basic trees", ["Treebank", "System", *header], rows)
    for results in runs:
        add_breakdowns(report, results, "test", _LENGTHS, "LAS with subtypes")
    add_speeds(report, runs[0])


def semantic(study: Study, report: Report) -> None:
    datasets = study.datasets("semantic", SEMANTIC, report)
    runs = [_runs(study, dataset) for dataset in datasets]
    rows: list[list[Cell]] = [
        [dataset.name, test, name, *(mean([result], metric, test) for metric in ("lf", "uf", "exact"))]
        for dataset, results in zip(datasets, runs, strict=True)
        for test in dataset.tests
        for name, result in results.items()
    ]
    report.table("Semantic graphs", ["Data", "Test", "System", "LF1", "UF1", "Exact"], rows)
    for dataset, results in zip(datasets, runs, strict=True):
        for test in dataset.tests:
            add_breakdowns(report, results, test, _LENGTHS, "LF1")
        _add_matrices(report, dataset, results)
    add_speeds(report, runs[0])


def _runs(study: Study, dataset: Dataset) -> dict[str, Result]:
    return {system.name: study.runs(system, dataset, 1, raw_text=True)[0] for system in DYNGL_SYSTEMS}


def _add_matrices(report: Report, dataset: Dataset, results: dict[str, Result]) -> None:
    """Figure 7. The sentence is chosen by its length alone, and not by which parser gets it right."""
    sentence = min(dataset.gold(list(dataset.tests)[-1]), key=lambda s: abs(len(s.words) - _SHOWN_WORDS))
    gold = np.zeros((len(sentence.words) + 1,) * 2)
    for arc in sentence.graph():
        gold[arc.dependent, arc.head] = 1
    panels = {
        system.name: adjacency(results[system.name], sentence) for system in (STATIC["gcn"], DYNGL["gcn"])
    }
    report.figure(
        f"{dataset.name}-adjacency",
        matrices([word.form for word in sentence.words], {**panels, "Gold": gold}),
    )
