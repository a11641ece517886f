"""Word and token F1 of the treebank tokenizer on raw text.

    python benchmarks/word_scores.py TRAIN DEV [TRAIN DEV ...]

Given the same file twice, it learns from nine tenths of it and scores every tenth sentence.
"""

import argparse
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import spacy
from spacy.language import Language

from spacy_sadp.formats.conllu import format_sentence, read_conllu
from spacy_sadp.formats.sentence import Sentence
from spacy_sadp.training.word_scores import texts_of, word_scores


def learned(path: Path) -> Language:
    config = {
        "nlp": {"tokenizer": {"@tokenizers": "spacy-sadp.TreebankTokenizer.v1"}},
        "initialize": {"tokenizer": {"path": str(path)}},
    }
    nlp = spacy.blank("xx", config=config)
    nlp.initialize()
    return nlp


def measure(train: Path, gold: Sequence[Sentence]) -> str:
    started = time.process_time()
    nlp = learned(train)
    trained = time.process_time()
    docs = list(nlp.pipe(texts_of(gold)))
    speed = sum(map(len, docs)) / (time.process_time() - trained)
    scores = word_scores(nlp.make_doc, gold)
    return f"{scores['words']:.2f} | {scores['tokens']:.2f} | {trained - started:.1f} | {speed:,.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="TRAIN DEV")
    files = parser.parse_args().files
    if len(files) % 2:
        parser.error("give a train file and a dev file for each treebank")
    print("| Dev file | Word F1 | Token F1 | Seconds to learn | Words a second |\n|---|---|---|---|---|")
    for train, dev in zip(files[::2], files[1::2], strict=True):
        gold = list(read_conllu(dev))
        with tempfile.TemporaryDirectory() as folder:
            if train == dev:
                train = Path(folder, "train.conllu")
                rest = (sentence for index, sentence in enumerate(gold) if index % 10)
                train.write_text("".join(map(format_sentence, rest)), encoding="utf-8")
                gold = gold[::10]
            print(f"| {dev.name} | {measure(train, gold)} |", flush=True)


if __name__ == "__main__":
    main()
