"""Triples from predicted graphs, and from the gold basic tree alone, against triples from gold graphs."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

import spacy_sadp
from spacy_sadp.extensions.conversion import annotate_as_gold, gaps_of, words_to_doc
from spacy_sadp.formats.conllu import read_conllu
from spacy_sadp.formats.sentence import Sentence
from spacy_sadp.search.triples.extraction import triples_of

Keys = Counter[tuple]


def keys(docs: Iterable[Doc]) -> tuple[Keys, Keys]:
    """What must agree in each triple: its head words and status, and then also its spans and obliques."""
    core: Keys = Counter()
    whole: Keys = Counter()
    for number, doc in enumerate(docs):
        for triple in triples_of(doc) or ():
            spans = [span for span in (triple.subject, triple.predicate, triple.object) if span is not None]
            status = (triple.negated, triple.modality is None, triple.passive)
            key = (number, *(span.root.i for span in spans), *status)
            bounds = [(span.start, span.end) for span in spans]
            obliques = [(marker, span.start, span.end) for marker, span, _ in triple.obliques]
            core[key] += 1
            whole[(*key, *bounds, *obliques)] += 1
    return core, whole


def words_of(vocab: Vocab, sentence: Sentence) -> Doc:
    return words_to_doc(vocab, [word.form for word in sentence.words], gaps_of(sentence))


def annotated(sentences: Iterable[Sentence]) -> Iterator[Doc]:
    vocab = Vocab()
    for sentence in sentences:
        doc = words_of(vocab, sentence)
        annotate_as_gold(doc, [sentence])
        yield doc


def parsed(sentences: Sequence[Sentence], nlp: Language) -> Iterator[Doc]:
    docs = [words_of(nlp.vocab, sentence) for sentence in sentences]
    for doc in docs:
        for token in doc[1:]:
            token.is_sent_start = False
    return nlp.pipe(docs)


def report(name: str, gold: tuple[Keys, Keys], system: tuple[Keys, Keys]) -> None:
    (right, found, wanted), exact = [
        ((one & other).total(), other.total(), one.total()) for one, other in zip(gold, system, strict=True)
    ]
    shares = (
        right / max(found, 1),
        right / wanted,
        2 * right / (found + wanted),
        2 * exact[0] / sum(exact[1:]),
    )
    cells = " | ".join(f"{100 * share:.1f}" for share in shares)
    print(f"| {name} | {cells} | {wanted - right:,} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", metavar="GOLD.conllu")
    parser.add_argument("--model", default="en_small", metavar="NAME_OR_FOLDER")
    parser.add_argument("--parser", default="sadp", choices=("sadp", "dyngl"))
    parser.add_argument("--tree-only", action="store_true", help="load no model")
    args = parser.parse_args()

    sentences = list(read_conllu(args.gold))
    gold = keys(annotated(sentences))
    if not gold[0]:
        sys.exit(f"{args.gold} has no triples to compare with. Give a treebank that has DEPS.")
    print(f"{gold[0].total():,} triples from the gold graphs of {len(sentences):,} sentences\n")
    print("| Triples from | Precision | Recall | F1 | Exact F1 | Missed |\n|---|---|---|---|---|---|")
    trees = (sentence.with_parse(sentence.tree(), sentence.tree()) for sentence in sentences)
    report("the gold basic tree alone", gold, keys(annotated(trees)))
    if not args.tree_only:
        nlp = spacy_sadp.load(args.model, args.parser)
        report(f"predicted graphs (`{args.model}`, {args.parser})", gold, keys(parsed(sentences, nlp)))


if __name__ == "__main__":
    main()
