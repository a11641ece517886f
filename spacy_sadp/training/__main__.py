"""The steps of project.yml. They are not public: run them through `spacy project run`."""

import argparse
import json
import sys
from pathlib import Path

from ..models.bundle import Bundle
from ..models.finding import open_model
from ..models.saved import SavedPipeline
from .assessment import assess, format_scores
from .calibrating import calibrate
from .loop import Budget
from .run import Run, train
from .treebank import read_treebank

_EWT = "assets/en_ewt-ud-{}.conllu"


def _report(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def _splits(args: argparse.Namespace) -> dict[str, Path]:
    """EWT, unless `train` is set. Then only the files that were named, so treebanks are never mixed."""
    named = {split: Path(path) for split in ("train", "dev", "test") if (path := getattr(args, split))}
    if args.train:
        return named
    splits = {split: Path(_EWT.format(split)) for split in ("train", "dev", "test")} | named
    if not splits["train"].exists():
        raise ValueError(
            f"{splits['train']} is missing. Run `spacy project assets`, or give your own treebank with "
            "--vars.train FILE --vars.dev FILE."
        )
    return splits


def _check(args: argparse.Namespace) -> None:
    for split, path in _splits(args).items():
        sentences = read_treebank(path, args.task)
        words = sum(len(sentence.words) for sentence in sentences)
        _report(f"{split}: {path} has {len(sentences):,} sentences and {words:,} words.")


def _fit(args: argparse.Namespace) -> None:
    if args.minutes < 0 or args.epochs < 1:
        raise ValueError("`minutes` must be 0 or more, and `epochs` 1 or more.")
    splits = _splits(args)
    run = Run(
        configs=args.configs,
        train=splits["train"],
        dev=splits.get("dev"),
        lang=args.lang,
        encoder=args.encoder,
        parser=args.parser,
        task=args.task,
        adapter=args.adapter,
        encoder_rate=args.encoder_rate,
        start=args.start,
        output=args.output,
        budget=Budget(minutes=args.minutes, epochs=args.epochs),
    )
    train(run, _report)


def _calibrate(args: argparse.Namespace) -> None:
    if dev := _splits(args).get("dev"):
        _report(f"Calibrating the scores on {dev}.")
        calibrate(open_model(args.model), read_treebank(dev, args.task))
    else:
        _report("The scores are left uncalibrated. Add --vars.dev FILE.")


def _evaluate(args: argparse.Namespace) -> None:
    treebanks = {
        split: read_treebank(path, args.task) for split, path in _splits(args).items() if split != "train"
    }
    if not treebanks:
        _report("Nothing to score. Add --vars.dev FILE or --vars.test FILE.")
        return
    _report(f"Scoring {' and '.join(treebanks)}, from gold words and from raw text.")
    scores = assess(open_model(args.model), treebanks)
    print(format_scores(scores))
    if args.scores:
        args.scores.write_text(json.dumps(scores, indent=2) + "\n", encoding="utf-8")


def _export(args: argparse.Namespace) -> None:
    if not SavedPipeline.is_in(args.pipeline):
        raise ValueError(
            f"{args.pipeline} holds no pipeline. Run `spacy project run train`, or set `output`."
        )
    model = open_model(args.pipeline)
    Bundle.from_pipeline(next(model.pipelines())).write(args.weights, model.learned_tokenizer())
    size = sum(path.stat().st_size for path in args.weights.iterdir())
    _report(f"Exported {size / 1e6:.1f} MB to {args.weights}.")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m spacy_sadp.training", description=__doc__)
    steps = parser.add_subparsers(required=True)
    data = argparse.ArgumentParser(add_help=False)
    for split in ("train", "dev", "test"):
        data.add_argument(f"--{split}", default="")
    data.add_argument("--task", default="enhanced")
    steps.add_parser("check", parents=[data]).set_defaults(step=_check)
    fit = steps.add_parser("fit", parents=[data])
    fit.set_defaults(step=_fit)
    for name, kind in {
        "configs": Path,
        "lang": str,
        "encoder": str,
        "parser": str,
        "adapter": int,
        "encoder-rate": float,
        "start": str,
        "output": Path,
        "minutes": float,
        "epochs": int,
    }.items():
        fit.add_argument(f"--{name}", type=kind, required=True)
    evaluate = steps.add_parser("evaluate", parents=[data])
    evaluate.set_defaults(step=_evaluate)
    evaluate.add_argument("model")
    evaluate.add_argument("--scores", type=Path)
    calibration = steps.add_parser("calibrate", parents=[data])
    calibration.set_defaults(step=_calibrate)
    calibration.add_argument("model")
    export = steps.add_parser("export")
    export.set_defaults(step=_export)
    export.add_argument("pipeline", type=Path)
    export.add_argument("weights", type=Path)
    args = parser.parse_args()
    try:
        args.step(args)
    except (ValueError, OSError) as error:
        parser.exit(2, f"{error}\n")
    except KeyboardInterrupt:
        parser.exit(130, "Stopped. The same command goes on from the last checkpoint.\n")


if __name__ == "__main__":
    main()
