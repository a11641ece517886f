"""The CPU time of `doc._.triples`, as a share of that of the parse.

python benchmarks/triples_time.py en_ewt-ud-dev.conllu
"""

import argparse
import time

import torch

import spacy_sadp
from spacy_sadp.formats.conllu import read_conllu

SENTENCES_IN_A_TEXT = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", metavar="TREEBANK.conllu")
    parser.add_argument("--model", default="en_small", metavar="NAME_OR_FOLDER")
    args = parser.parse_args()

    torch.set_num_threads(1)
    sentences = [sentence.text() for sentence in read_conllu(args.treebank)]
    starts = range(0, len(sentences), SENTENCES_IN_A_TEXT)
    texts = [" ".join(sentences[start : start + SENTENCES_IN_A_TEXT]) for start in starts]
    for name in ("sadp", "dyngl"):
        nlp = spacy_sadp.load(args.model, name)
        # The weights and the word lists are read on first use.
        nlp(texts[0])._.triples.to_json()
        start = time.process_time()
        docs = list(nlp.pipe(texts))
        parsed = time.process_time()
        count = sum(len(doc._.triples) for doc in docs)
        parse, triples = parsed - start, time.process_time() - parsed
        print(f"{name}: parse {parse:.1f} s, {count:,} triples {triples:.2f} s, {triples / parse:.1%} more")


if __name__ == "__main__":
    main()
