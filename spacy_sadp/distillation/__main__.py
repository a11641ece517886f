"""The steps of the workflow `distil`."""

from collections.abc import Sequence
from pathlib import Path

from ..graph.tasks import ENHANCED
from ..models.finding import DEFAULT_MODEL
from ..steps import report, run_step, splits, training_file
from ..training.loop import Budget
from ..training.run import Run
from . import learning, teaching


def teach(*, text: str, teacher: str, words: int, taught: Path) -> None:
    teaching.teach(text, teacher, words, taught, report)


def learn(
    *,
    taught: Path,
    train: str,
    dev: str,
    configs: Path,
    lang: str,
    parser: str,
    start: str,
    layers: int,
    units: int,
    width: int,
    encoder_rate: float,
    output: Path,
    minutes: float,
    steps: int,
    passes: int,
) -> None:
    if passes < 1:
        raise ValueError(f"`passes` is {passes}. Give 1 or more.")
    run = Run(
        configs=configs,
        train=training_file(train),
        dev=splits(train, dev).get("dev"),
        lang=lang,
        encoder="",
        parser=parser,
        task=ENHANCED,
        adapter=0,
        encoder_rate=encoder_rate,
        start=start or DEFAULT_MODEL,
        output=output,
        budget=Budget(minutes=minutes, steps=steps, epochs=passes),
    )
    learning.learn(run, learning.Shape(layers, units, width), taught, report)


def main(argv: Sequence[str] | None = None) -> None:
    run_step({"teach": teach, "learn": learn}, argv, "The same command goes on from where it was.")


if __name__ == "__main__":
    main()
