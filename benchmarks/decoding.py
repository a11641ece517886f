"""What each way of decoding scores from gold words, and what raw text loses to words and to sentences."""

import argparse
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from time import process_time

from spacy.language import Language
from spacy.tokens import Doc

import spacy_sadp
from spacy_sadp.extensions.conversion import doc_to_sentences, gaps_of, words_to_doc
from spacy_sadp.formats.conllu import read_conllu
from spacy_sadp.formats.sentence import Sentence
from spacy_sadp.metrics.scores import evaluate
from spacy_sadp.training.inputs import gold_word_docs, raw_paragraphs
from spacy_sadp.training.probing import encode


def decoders(model: str, gold: Sequence[Sentence]) -> None:
    print("| Encoder | Decoding | ELAS | GMS | Seconds above the encoder |")
    for precision, beams in (("int8", (1, 2, 4)), ("fp32", (1,))):
        nlp = spacy_sadp.load(model, int8=precision == "int8")
        parser = nlp.get_pipe("sadp_parser")
        batches = list(encode(nlp, "sadp_parser", gold_word_docs(nlp, gold)))
        ways = {
            "DynGL": (parser.network.without("sadp"), 1),
            "SADP alone": (parser.network.without("dyngl"), 1),
        }
        ways |= {f"SADP, beam {beam}": (parser.network, beam) for beam in beams}
        for name, (network, beam) in ways.items():
            start = process_time()
            results = [b.results(b.analysis(network, beam), network, parser.inventory) for b in batches]
            seconds = process_time() - start
            found = (s for batch, some in zip(batches, results, strict=True) for s in batch.sentences(some))
            scores = evaluate(gold, found)
            print(
                f"| {precision} | {name} | {scores['elas']:.2f} | {scores['gms']:.2f} | {seconds:.1f} |",
                flush=True,
            )


def gold_word_paragraphs(nlp: Language, gold: Sequence[Sentence], *, starts: bool) -> Iterator[Doc]:
    paragraphs: list[list[Sentence]] = []
    for sentence in gold:
        if sentence.starts_paragraph or not paragraphs:
            paragraphs.append([])
        paragraphs[-1].append(sentence)
    for sentences in paragraphs:
        forms = [word.form for sentence in sentences for word in sentence.words]
        gaps = [gap for sentence in sentences for gap in [*gaps_of(sentence)[:-1], " "]]
        doc = words_to_doc(nlp.vocab, forms, gaps)
        firsts = [i == 0 for sentence in sentences for i in range(len(sentence.words))]
        for token, first in zip(doc, firsts, strict=True) if starts else ():
            token.is_sent_start = first
        yield doc


def losses(model: str, gold: Sequence[Sentence], as_words: Sequence[Sentence]) -> None:
    nlp = spacy_sadp.load(model)

    def row(name: str, expected: Sequence[Sentence], inputs: Iterable[str | Doc]) -> None:
        scores = evaluate(
            expected, (sentence for doc in nlp.pipe(inputs) for sentence in doc_to_sentences(doc))
        )
        print(
            f"| {name} |",
            *(f"{scores[metric]:.2f} |" for metric in ("elas", "words", "sentences")),
            flush=True,
        )

    print("| Given | ELAS | Words | Sentences |")
    row("words and sentences, in their paragraphs", as_words, gold_word_paragraphs(nlp, gold, starts=True))
    row("words", as_words, gold_word_paragraphs(nlp, gold, starts=False))
    row("raw text", gold, raw_paragraphs(gold))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=("decoders", "losses"))
    parser.add_argument("gold")
    parser.add_argument("--model", default="en_small")
    args = parser.parse_args()
    gold = list(read_conllu(args.gold))
    as_words = [replace(sentence, multiword_tokens=[]) for sentence in gold]
    if args.table == "decoders":
        decoders(args.model, as_words)
    else:
        losses(args.model, gold, as_words)


if __name__ == "__main__":
    main()
