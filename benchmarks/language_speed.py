"""A multilingual model's speed beside en_core_web_sm, on the same text of each language.

Run it from the repository's root as `python -m benchmarks.language_speed DATA`, with OMP_NUM_THREADS=1.
"""

import argparse
from collections import Counter
from pathlib import Path
from time import process_time

import spacy

from spacy_sadp.models.finding import open_model
from spacy_sadp.models.stored import PARSERS
from spacy_sadp.multilingual.pipelines import pipelines
from spacy_sadp.multilingual.treebanks import read_table
from spacy_sadp.training.word_scores import texts_of


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--model", default="xx_base")
    parser.add_argument("--languages", default="de en fi ru")
    parser.add_argument("--sentences", type=int, default=300)
    args = parser.parse_args()
    rows, reference = read_table(Path("assets/languages.tsv"), args.languages), spacy.load("en_core_web_sm")
    ours = [pipelines(open_model(args.model), [row.lang for row in rows], kind) for kind in PARSERS]
    print("| Language | Parser | Words a second | Ratio to en_core_web_sm |")
    for row, *own in zip(rows, *ours, strict=True):
        gold = row.found_in(args.data).test_sentences()[: args.sentences]
        systems, texts, seconds = [reference, *own], list(texts_of(gold)), Counter[int]()
        for nlp in systems:
            nlp("A first call loads the rest.")
        # In turns, so that the ratios hold when the machine's speed drifts.
        for part in (texts[first::3] for first in range(3)):
            for number, nlp in enumerate(systems):
                start = process_time()
                list(nlp.pipe(part))
                seconds[number] += process_time() - start
        words = sum(len(sentence.words) for sentence in gold)
        for number, kind in enumerate(PARSERS, 1):
            rate, ratio = words / seconds[number], seconds[0] / seconds[number]
            print(f"| {row.lang} | {kind} | {rate:,.0f} | {ratio:.3f} |")


if __name__ == "__main__":
    main()
