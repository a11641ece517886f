"""The enhancer's steps in project.yml. They are not public: run them through `spacy project run`."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from ..formats.sentence import Sentence
from ..training.treebank import read_treebank
from .model import Enhancer
from .recipes import any_language_sentences, english_sentences
from .scores import score_graphs
from .storage import ANY_LANGUAGE, ENGLISH, check_output, load_enhancer, write_enhancer


def _report(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def _train(sentences: Sequence[Sentence], output: Path, lexical: bool, start: Enhancer | None = None) -> None:
    from .training import train_enhancer

    check_output(output)
    words = sum(len(sentence.words) for sentence in sentences)
    _report(f"Training an enhancer on {len(sentences):,} sentences and {words:,} words.")
    write_enhancer(train_enhancer(sentences, lexical=lexical, start=start), output)
    _report(f"Saved it in {output}.")


def _fit(args: argparse.Namespace) -> None:
    if not args.train:
        raise ValueError("The enhancer has nothing to learn from. Give a treebank with --vars.train FILE.")
    start = load_enhancer(args.start) if args.start else None
    _train(read_treebank(args.train), args.output, lexical=True, start=start)


def _evaluate(args: argparse.Namespace) -> None:
    enhancer = load_enhancer(args.model)
    if not (args.dev or args.test):
        _report("Nothing to score. Add --vars.dev FILE or --vars.test FILE.")
    for split in ("dev", "test"):
        if path := getattr(args, split):
            gold = read_treebank(path)
            scores = score_graphs(gold, (sentence.graph() for sentence in enhancer.enhance(gold)))
            copied = score_graphs(gold, (sentence.tree() for sentence in gold))
            print(
                f"{split}: ELAS {scores.elas:.2f} (copying the tree: {copied.elas:.2f}), "
                f"EULAS {scores.eulas:.2f}, F1 on added edges {scores.added:.2f}"
            )


def _ship(args: argparse.Namespace) -> None:
    lexical = args.name == ENGLISH
    sentences = english_sentences(args.data) if lexical else any_language_sentences(args.data)
    _train(sentences, args.output / args.name, lexical)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m spacy_sadp.enhancer", description=__doc__)
    steps = parser.add_subparsers(required=True)
    fit = steps.add_parser("fit")
    fit.set_defaults(step=_fit)
    fit.add_argument("--train", default="")
    fit.add_argument("--start", default="")
    fit.add_argument("--output", type=Path, required=True)
    evaluate = steps.add_parser("evaluate")
    evaluate.set_defaults(step=_evaluate)
    evaluate.add_argument("model")
    evaluate.add_argument("--dev", default="")
    evaluate.add_argument("--test", default="")
    ship = steps.add_parser("ship")
    ship.set_defaults(step=_ship)
    ship.add_argument("name", choices=(ENGLISH, ANY_LANGUAGE))
    ship.add_argument("--data", type=Path, required=True)
    ship.add_argument("--output", type=Path, required=True)
    args = parser.parse_args()
    try:
        args.step(args)
    except (ValueError, OSError) as error:
        parser.exit(2, f"{error}\n")
    except KeyboardInterrupt:
        parser.exit(130, "Stopped.\n")


if __name__ == "__main__":
    main()
