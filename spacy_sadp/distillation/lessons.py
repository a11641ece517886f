"""What a student reads: the teacher's shards in turn, each shuffled with a part of the treebank."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random

from ..formats.sentence import Sentence
from ..training.corpus import cut_into_runs
from ..training.variation import vary

# Runs of sentences to runs with more in them, each with whether a line break follows each sentence.
Additions = Callable[[Sequence[Sequence[Sentence]], Random], Iterable[tuple[list[Sentence], list[bool]]]]

_MAX_WORDS, _SINGLE_SENTENCES = 100, 0.35


class Course:
    def __init__(self, treebank: Sequence[Sentence], words: int, add: Additions | None) -> None:
        """words: how many of the treebank's go with each shard."""
        self._gold, self._add = _short_runs(treebank, Random(0)), add
        Random(0).shuffle(self._gold)
        self._runs = -(-words * len(self._gold) // sum(len(s.words) for run in self._gold for s in run))

    def lessons(self, number: int, shard: Sequence[Sentence]) -> Iterator[tuple[list[Sentence], list[str]]]:
        """Runs of sentences, with the gap after each word. number: how many shards were read before."""
        random, first = Random(number), number * self._runs
        runs = _short_runs(shard, random) + [
            self._gold[i % len(self._gold)] for i in range(first, first + self._runs)
        ]
        mixed = list(self._add(runs, random)) if self._add else [(run, [False] * len(run)) for run in runs]
        random.shuffle(mixed)
        for run, breaks in mixed:
            sentences, gaps = vary(run, random)
            end = 0
            for sentence, ends_line in zip(sentences, breaks, strict=True):
                end += len(sentence.words)
                if ends_line:
                    gaps[end - 1] = "\n"
            yield sentences, gaps


def _short_runs(sentences: Sequence[Sentence], random: Random) -> list[list[Sentence]]:
    kept = [sentence for sentence in sentences if len(sentence.words) <= _MAX_WORDS]
    return cut_into_runs(kept, _MAX_WORDS, _SINGLE_SENTENCES, random)
