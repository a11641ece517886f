"""The steps of project.yml that train, score and export a parser."""

import json
from collections.abc import Sequence
from pathlib import Path

from ..models.bundle import Bundle
from ..models.finding import open_model
from ..models.saved import SavedPipeline
from ..steps import report, run_step, splits, training_file
from ..writing import writing_text
from . import calibrating, run
from .assessment import assess, format_scores
from .loop import Budget
from .treebank import read_treebank


def check(*, task: str, train: str, dev: str = "", test: str = "") -> None:
    training_file(train)
    for split, path in splits(train, dev, test).items():
        sentences = read_treebank(path, task)
        words = sum(len(sentence.words) for sentence in sentences)
        report(f"{split}: {path} has {len(sentences):,} sentences and {words:,} words.")


def fit(
    *,
    task: str,
    train: str,
    dev: str,
    configs: Path,
    lang: str,
    encoder: str,
    parser: str,
    adapter: int,
    encoder_rate: float,
    start: str,
    output: Path,
    minutes: float,
    epochs: int,
    steps: int = 0,
) -> None:
    settings = run.Run(
        configs=configs,
        train=training_file(train),
        dev=splits(train, dev).get("dev"),
        lang=lang,
        encoder=encoder,
        parser=parser,
        task=task,
        adapter=adapter,
        encoder_rate=encoder_rate,
        start=start,
        output=output,
        budget=Budget(minutes=minutes, steps=steps, epochs=epochs),
    )
    run.train(settings, report)


def calibrate(model: str, *, task: str, train: str, dev: str) -> None:
    if path := splits(train, dev).get("dev"):
        report(f"Calibrating the scores on {path}.")
        calibrating.calibrate(open_model(model), read_treebank(path, task))
    else:
        report("The scores are left uncalibrated. Add --vars.dev FILE.")


def evaluate(model: str, *, task: str, train: str, dev: str, test: str, scores: str = "") -> None:
    paths = splits(train, dev, test)
    if not (treebanks := {split: read_treebank(paths[split], task) for split in paths if split != "train"}):
        report("Nothing to score. Add --vars.dev FILE or --vars.test FILE.")
        return
    report(f"Scoring {' and '.join(treebanks)}, from gold words and from raw text.")
    rows = assess(open_model(model), treebanks)
    print(format_scores(rows))
    if scores:
        with writing_text(Path(scores)) as stream:
            print(json.dumps(rows, indent=2), file=stream)


def export(pipeline: Path, weights: Path) -> None:
    if not SavedPipeline.is_in(pipeline):
        raise ValueError(f"{pipeline} holds no pipeline. Run `spacy project run train`, or set `output`.")
    model = open_model(pipeline)
    Bundle.from_pipeline(next(model.pipelines())).write(weights, model.learned_tokenizer())
    size = sum(path.stat().st_size for path in weights.iterdir())
    report(f"Exported {size / 1e6:.1f} MB to {weights}.")


STEPS = (check, fit, calibrate, evaluate, export)


def main(argv: Sequence[str] | None = None) -> None:
    steps = {step.__name__: step for step in STEPS}
    run_step(steps, argv, "The same command goes on from the last checkpoint.")


if __name__ == "__main__":
    main()
