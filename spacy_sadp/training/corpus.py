"""Corpus readers: CoNLL-U treebanks as spaCy examples."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from spacy import registry
from spacy.language import Language
from spacy.training import Example
from spacy.vocab import Vocab

from ..extensions.conversion import annotate_as_gold, gaps_of, words_to_doc
from ..formats.sentence import Sentence
from .inputs import with_gold_tags
from .treebank import read_treebank
from .truncation import truncated
from .variation import vary

Corpus = Callable[[Language], Iterator[Example]]

_JOINED_PARAGRAPHS = 0.3


class Lesson(Example):
    """An example for `fit` that carries its sentences in place of a reference Doc, which is slow to make."""

    def __init__(self, vocab: Vocab, sentences: Sequence[Sentence], gaps: Sequence[str]) -> None:
        doc = words_to_doc(vocab, _forms(sentences), gaps)
        super().__init__(doc, doc)
        self.sentences = sentences


@registry.readers("spacy-sadp.Treebank.v1")
def create_treebank_reader(
    path: Path | None, limit: int = 0, task: str = "enhanced", gold_tags: bool = False
) -> Corpus:
    """One example for each sentence, with gold words. `limit` takes an even sample of that many."""
    sentences = _loader(path, task)

    def read(nlp: Language) -> Iterator[Example]:
        stride = -(-len(sentences()) // limit) if limit else 1
        for sentence in sentences()[::stride]:
            example = example_of(nlp.vocab, [sentence], gaps_of(sentence), gold_tags)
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
    return RunReader(path, max_words, vary_text, single_sentences, truncate, task, gold_tags)


@dataclass
class RunReader:
    path: Path | None
    max_words: int
    vary_text: bool
    single_sentences: float
    truncate: bool
    task: str
    gold_tags: bool

    def __call__(self, nlp: Language) -> Iterator[Example]:
        return (example_of(nlp.vocab, *run, self.gold_tags) for run in self._written_runs())

    def lessons(self, nlp: Language) -> Iterator[Example]:
        """The same pass, without references unless the input takes its tags from them."""
        return self(nlp) if self.gold_tags else (Lesson(nlp.vocab, *run) for run in self._written_runs())

    @cached_property
    def _sentences(self) -> list[Sentence]:
        size, sentences = self.max_words, _loader(self.path, self.task)()
        if kept := [truncated(s, size) for s in sentences if self.truncate or len(s.words) <= size]:
            return kept
        raise ValueError(f"{self.path}: every sentence has more than {size} words. Raise max_words.")

    def _written_runs(self) -> Iterator[tuple[list[Sentence], list[str]]]:
        chance = random.Random(random.random())
        runs = cut_into_runs(self._sentences, self.max_words, self.single_sentences, chance)
        chance.shuffle(runs)
        for run in runs:
            yield vary(run, chance) if self.vary_text else (run, [gap for s in run for gap in gaps_of(s)])


def _loader(path: Path | None, task: str) -> Callable[[], list[Sentence]]:
    @cache
    def load() -> list[Sentence]:
        if path is None:
            raise ValueError("A treebank reader has no path. Give --paths.train FILE and --paths.dev FILE.")
        return read_treebank(path, task)

    return load


def cut_into_runs(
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


def example_of(
    vocab: Vocab, sentences: Sequence[Sentence], gaps: Sequence[str], gold_tags: bool = False
) -> Example:
    reference = words_to_doc(vocab, _forms(sentences), gaps)
    annotate_as_gold(reference, sentences)
    predicted = words_to_doc(vocab, _forms(sentences), gaps)
    return Example(with_gold_tags(predicted, reference) if gold_tags else predicted, reference)


def _forms(sentences: Sequence[Sentence]) -> list[str]:
    return [word.form for sentence in sentences for word in sentence.words]
