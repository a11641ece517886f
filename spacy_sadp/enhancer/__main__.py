"""The steps of project.yml that train and score an enhancer."""

from collections.abc import Sequence
from pathlib import Path

from ..formats.sentence import Sentence
from ..steps import report, run_step, splits, training_file
from ..training.treebank import read_treebank
from .model import Enhancer
from .recipes import any_language_sentences, english_sentences
from .scores import score_graphs
from .storage import ENGLISH, check_output, load_enhancer, write_enhancer


def fit(*, train: str, start: str, output: Path) -> None:
    _train(read_treebank(training_file(train)), output, True, load_enhancer(start) if start else None)


def evaluate(model: str, *, dev: str, test: str, train: str = "") -> None:
    enhancer, paths = load_enhancer(model), splits(train, dev, test)
    del paths["train"]
    if not paths:
        report("Nothing to score. Add --vars.dev FILE or --vars.test FILE.")
    for split, path in paths.items():
        gold = read_treebank(path)
        scores = score_graphs(gold, (sentence.graph() for sentence in enhancer.enhance(gold)))
        copied = score_graphs(gold, (sentence.tree() for sentence in gold))
        print(
            f"{split}: ELAS {scores.elas:.2f} (copying the tree: {copied.elas:.2f}), "
            f"EULAS {scores.eulas:.2f}, F1 on added edges {scores.added:.2f}"
        )


def ship(name: str, *, data: Path, output: Path) -> None:
    lexical = name == ENGLISH
    _train(english_sentences(data) if lexical else any_language_sentences(data), output / name, lexical)


def _train(sentences: Sequence[Sentence], output: Path, lexical: bool, start: Enhancer | None = None) -> None:
    from .training import train_enhancer

    check_output(output)
    words = sum(len(sentence.words) for sentence in sentences)
    report(f"Training an enhancer on {len(sentences):,} sentences and {words:,} words.")
    write_enhancer(train_enhancer(sentences, lexical=lexical, start=start), output)
    report(f"Saved it in {output}.")


def main(argv: Sequence[str] | None = None) -> None:
    run_step({"fit": fit, "evaluate": evaluate, "ship": ship}, argv)


if __name__ == "__main__":
    main()
