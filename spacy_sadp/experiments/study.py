"""Training the systems that a workflow asks for, each only once."""

import shutil
from collections.abc import Callable
from hashlib import sha256
from re import sub

import spacy
from spacy.training.initialize import init_nlp

from ..enhancer.training import train_enhancer
from ..graph.tasks import ENHANCED, SEMANTIC
from ..models.calibration import GIVEN
from ..models.saved import save_pipeline
from ..training.loop import Budget, fit
from ..training.run import choose_device
from ..training.treebank import read_treebank
from .configuring import Options, add_first_parser, build_config
from .datasets import Dataset, Library
from .outputs import Result
from .reports import Report
from .scales import SCALES
from .systems import UDIFY, System


class Study:
    def __init__(self, options: Options, tell: Callable[[str], None]) -> None:
        if options.scale not in SCALES:
            raise ValueError(f"Unknown scale {options.scale!r}. Choose one of {', '.join(SCALES)}.")
        self.options, self.scale, self._tell = options, SCALES[options.scale], tell
        self.folder = options.results / options.scale
        self._library = Library(options.data, self.folder / "data", self.scale)
        self._on_gpu = choose_device(tell)

    def report(self, workflow: str) -> Report:
        return Report(self.folder, workflow, f"Scale `{self.options.scale}`: {self.scale.description}.")

    def datasets(self, workflow: str, task: str, report: Report, *, required: bool = True) -> list[Dataset]:
        languages = (self.options.languages or self.scale.languages[workflow]).replace(",", " ").split()
        found = {lang: self._library.datasets(task, lang) for lang in languages}
        missing = ", ".join(lang for lang, datasets in found.items() if not datasets)
        datasets = [dataset for datasets in found.values() for dataset in datasets]
        if required and not datasets:
            raise ValueError(
                f"{self.options.data} has no data for the task {task} in {missing}. Give the folder of your "
                "treebanks as --vars.data; docs/papers.md says how the files are named."
            )
        if missing:
            report.note(f"No data for the task {task} was found in: {missing}.")
        for dataset in datasets:
            if dataset.note:
                report.note(f"{dataset.name}: {dataset.note}.")
        return datasets

    def budget(self, system: System, dataset: Dataset) -> Budget:
        return self.scale.budgets[SEMANTIC if dataset.task == SEMANTIC else system.config]

    def runs(
        self, system: System, dataset: Dataset, seeds: int = 0, *, raw_text: bool = False
    ) -> list[Result]:
        return [self._run(system, dataset, seed, raw_text) for seed in range(seeds or self.scale.seeds)]

    def _run(self, system: System, dataset: Dataset, seed: int, raw_text: bool) -> Result:
        config = build_config(system, dataset, seed, self.scale, self.options, raw_text)
        first = system.first and self._run(system.first, dataset, seed, raw_text)
        budget = self.budget(system, dataset)
        settings = {**config, "paths": config["paths"].get("vectors")}
        digest = sha256(
            repr((settings, budget, dataset.digest, first and first.folder.name)).encode()
        ).hexdigest()
        name = sub("[^a-z0-9]+", "-", f"{system.name} seed {seed} {digest[:8]}".lower())
        result = Result(self.folder / "runs" / f"{dataset.task}-{dataset.name}" / name, dataset)
        if not result.is_finished:
            self._tell(f"{dataset.name}: {system.name}, seed {seed}")
            if result.pipeline.exists():
                nlp = spacy.load(result.pipeline)
            else:
                if first:
                    add_first_parser(config, first.pipeline)
                nlp = init_nlp(config, use_gpu=0 if self._on_gpu else -1)
                fit(nlp, budget, result.folder / "checkpoints" / "last", self._tell)
                save_pipeline(nlp, result.pipeline)
                shutil.rmtree(result.folder / "checkpoints", ignore_errors=True)
            result.parse_tests(nlp, raw_text=raw_text)
        return _enhanced(result, seed) if system == UDIFY else result


def _enhanced(trees: Result, seed: int) -> Result:
    result = Result(trees.folder / "enhanced", trees.dataset)
    if not result.is_finished:
        enhancer = train_enhancer(read_treebank(trees.dataset.train, ENHANCED), seed=seed)
        result.finish({("test", GIVEN): list(enhancer.enhance(trees.sentences("test")))})
    return result
