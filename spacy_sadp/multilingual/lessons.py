"""Training batches. Each has one language, drawn in proportion to the square root of its size."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple

import numpy as np
import torch

from ..formats.sentence import Sentence
from ..models.inventory import Inventory
from ..networks.encoders.pieces import Paragraph, WordSplitter
from ..networks.tagger import LINE_BREAK, NO_GAP, SPACE
from ..networks.words import Gold, Words
from ..pipeline.batches import gold_targets
from ..training.corpus import cut_into_runs
from ..training.truncation import truncated
from ..training.variation import vary
from .contractions import contracted
from .gold import gold_of

_LONGEST_SENTENCE, _RUN_WORDS, _SINGLE_SENTENCES = 100, 70, 0.35
# Treebanks nearly always end a sentence with a stop, and people do not.
_UNSTOPPED = 0.1
_CONTRACTED = 0.15
# How many runs are sorted by length at a time.
_POOL = 150
_GAPS = {"": NO_GAP, " ": SPACE, "\n": LINE_BREAK}


class Lesson(NamedTuple):
    lang: str
    paragraphs: list[Paragraph]
    words: Words
    gold: Gold


class _Run(NamedTuple):
    sentences: list[Sentence]
    gaps: list[str]  # before each word

    def paragraph(self, first: int = 0) -> Paragraph:
        forms = [word.form for sentence in self.sentences for word in sentence.words]
        return Paragraph(forms, list(map(bool, self.gaps)), list(range(first, first + len(forms))))


def lessons(
    treebanks: Mapping[str, Sequence[Sentence]],
    inventories: Mapping[str, Inventory],
    splitter: WordSplitter,
    pieces: int,
    random: Random,
) -> Iterator[Lesson]:
    """Without end. pieces: about how many a batch has, with its padding."""
    streams = {
        lang: _batches(_runs(found, random), splitter, pieces, random) for lang, found in treebanks.items()
    }
    shares = {lang: sum(len(s.words) for s in found) ** 0.5 for lang, found in treebanks.items()}
    # Each language takes its turn when it is due, so that none is missing from the last steps by chance.
    due = {lang: random.random() / share for lang, share in shares.items()}
    while True:
        lang = min(due, key=due.__getitem__)
        due[lang] += 1 / shares[lang]
        yield _lesson(next(streams[lang]), inventories[lang])


def _runs(treebank: Sequence[Sentence], random: Random) -> Iterator[_Run]:
    sentences = [truncated(sentence, _LONGEST_SENTENCE) for sentence in treebank]
    while True:
        runs = cut_into_runs(sentences, _RUN_WORDS, _SINGLE_SENTENCES, random)
        random.shuffle(runs)
        for *others, last in runs:
            if random.random() < _UNSTOPPED and last.words[-1].deprel == "punct":
                last = truncated(last, len(last.words) - 1)
            run = [*others, last]
            written, gaps = vary(list(map(contracted, run)) if random.random() < _CONTRACTED else run, random)
            yield _Run(written, [" ", *gaps[:-1]])


def _batches(
    runs: Iterator[_Run], splitter: WordSplitter, pieces: int, random: Random
) -> Iterator[list[_Run]]:
    while True:
        pool = list(islice(runs, max(_POOL, pieces // 4)))
        sizes = [sum(len(window.pieces) for window in splitter.windows(run.paragraph())) for run in pool]
        batches: list[list[_Run]] = []
        for i in sorted(range(len(pool)), key=lambda i: -sizes[i]):
            if not batches or (len(batches[-1]) + 0.5) * sizes[i] > pieces:
                batches.append([])
            batches[-1].append(pool[i])
        # What is left over is too little for a batch of its own.
        if len(batches) > 1:
            batches[-2:] = [batches[-2] + batches[-1]]
        random.shuffle(batches)
        yield from batches


def _lesson(runs: Sequence[_Run], inventory: Inventory) -> Lesson:
    firsts = np.cumsum([0, *(len(run.gaps) for run in runs)]).tolist()
    paragraphs = list(map(_Run.paragraph, runs, firsts))
    gaps = torch.tensor([_GAPS[gap] for run in runs for gap in run.gaps], device="cpu")
    starts = torch.zeros_like(gaps)
    starts[firsts[:-1]] = 1
    gold = gold_targets([gold_of(sentence) for run in runs for sentence in run.sentences], inventory)
    edits = np.array([inventory.edits.fitting(form) for paragraph in paragraphs for form in paragraph.words])
    words = Words(torch.arange(len(gaps), device="cpu"), gaps, starts)
    return Lesson(inventory.lang, paragraphs, words, gold._replace(fitting_edits=torch.from_numpy(edits)))
