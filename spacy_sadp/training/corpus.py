"""Corpus readers: CoNLL-U treebanks as spaCy examples."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path

from spacy import registry
from spacy.language import Language
from spacy.training import Example

from ..extensions.conversion import annotate_as_gold, gaps_of, words_to_doc
from ..formats.sentence import Sentence
from .inputs import with_gold_tags
from .treebank import read_treebank
from .truncation import truncated
from .variation import vary

Corpus = Callable[[Language], Iterator[Example]]

_JOINED_PARAGRAPHS = 0.3


@registry.readers("spacy-sadp.Treebank.v1")
def create_treebank_reader(
    path: Path | None, limit: int = 0, task: str = "enhanced", gold_tags: bool = False
) -> Corpus:
    """One example for each sentence, with gold words. `limit` takes an even sample of that many."""
    sentences = _loader(path, task)

    def read(nlp: Language) -> Iterator[Example]:
        stride = -(-len(sentences()) // limit) if limit else 1
        for sentence in sentences()[::stride]:
            example = _example(nlp, [sentence], gaps_of(sentence), gold_tags)
            for token in example.predicted[1:]:
                token.is_sent_start = False
            yield example

    return read


@registry.readers("spacy-sadp.TreebankRuns.v1")
def create_run_reader(
    path: Path | None,
    max_words: int = 100,
    vary_text: bool = True,
    single_sentences: float = 0.45,
    truncate: bool = False,
    task: str = "enhanced",
    gold_tags: bool = False,
) -> Corpus:
    """Runs of consecutive sentences, which teach the boundaries too. Each pass cuts, varies and shuffles
    them anew. Sentences longer than `max_words` are left out, or with `truncate` cut short.
    """
    sentences = _loader(path, task)

    def read(nlp: Language) -> Iterator[Example]:
        chance = random.Random(random.random())
        kept = [truncated(s, max_words) for s in sentences() if truncate or len(s.words) <= max_words]
        runs = _runs(kept, max_words, single_sentences, chance)
        if not runs:
            raise ValueError(f"{path}: every sentence has more than {max_words} words. Raise max_words.")
        chance.shuffle(runs)
        for run in runs:
            if vary_text:
                yield _example(nlp, *vary(run, chance), gold_tags)
            else:
                yield _example(nlp, run, [gap for sentence in run for gap in gaps_of(sentence)], gold_tags)

    return read


def _loader(path: Path | None, task: str) -> Callable[[], list[Sentence]]:
    @cache
    def load() -> list[Sentence]:
        if path is None:
            raise ValueError("A treebank reader has no path. Give --paths.train FILE and --paths.dev FILE.")
        return read_treebank(path, task)

    return load


def _runs(
    sentences: Sequence[Sentence], max_words: int, singles: float, chance: random.Random
) -> list[list[Sentence]]:
    runs: list[list[Sentence]] = []
    room = 0
    for sentence in sentences:
        apart = sentence.starts_document or (
            sentence.starts_paragraph and chance.random() > _JOINED_PARAGRAPHS
        )
        if apart or len(sentence.words) > room:
            runs.append([])
            room = 0 if chance.random() < singles else chance.randint(max_words // 3, max_words)
        runs[-1].append(sentence)
        room -= len(sentence.words)
    return runs


def _example(nlp: Language, sentences: Sequence[Sentence], gaps: Sequence[str], gold_tags: bool) -> Example:
    forms = [word.form for sentence in sentences for word in sentence.words]
    reference = words_to_doc(nlp.vocab, forms, gaps)
    annotate_as_gold(reference, sentences)
    predicted = words_to_doc(nlp.vocab, forms, gaps)
    return Example(with_gold_tags(predicted, reference) if gold_tags else predicted, reference)
