"""ELAS from raw text, when a treebank's text is written in other styles."""

import argparse
import re
import textwrap
from dataclasses import replace

import spacy_sadp
from spacy_sadp.extensions.conversion import doc_to_sentences
from spacy_sadp.formats.conllu import read_conllu
from spacy_sadp.metrics.scores import evaluate
from spacy_sadp.training.inputs import raw_paragraphs

TYPOGRAPHY = {'"': "”", "'": "’", "--": "—", "...": "…"}


def typeset(form: str) -> str:
    return TYPOGRAPHY.get(form) or re.sub("'", "’", form)


def wrapped(text: str) -> str:
    return textwrap.fill(text, 60, break_long_words=False, break_on_hyphens=False)


# Each style changes the words, and then the layout of a paragraph.
STYLES = {
    "as it is": (str, str),
    "curly quotes, em dashes and ellipses": (typeset, str),
    "wrapped at 60 characters": (str, wrapped),
    "no capitals": (str.lower, str),
    "all capitals": (str.upper, str),
}


def restyled(sentence, change):
    return replace(
        sentence,
        words=[replace(word, form=change(word.form)) for word in sentence.words],
        multiword_tokens=[replace(token, form=change(token.form)) for token in sentence.multiword_tokens],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold")
    parser.add_argument("--model", default="en_small")
    parser.add_argument("--parser", default="sadp")
    args = parser.parse_args()
    nlp = spacy_sadp.load(args.model, args.parser)
    print("| Style | ELAS | Words | Sentences |")
    for name, (change, lay_out) in STYLES.items():
        gold = [restyled(sentence, change) for sentence in read_conllu(args.gold)]
        docs = nlp.pipe(map(lay_out, raw_paragraphs(gold)))
        scores = evaluate(gold, (sentence for doc in docs for sentence in doc_to_sentences(doc)))
        print(
            f"| {name} | {scores['elas']:.1f} | {scores['words']:.1f} | {scores['sentences']:.1f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
