"""Whether two systems differ by more than the choice of test sentences explains."""

from array import array
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, tee
from typing import Any, NamedTuple

import numpy as np

from ..formats.sdp import SdpSentence
from ..formats.sentence import Sentence
from ..graph.labels import relation_of
from .attachment import AnySentence, paired_sentences
from .comparison import Comparison, Parse, compare

# Sentences drawn at a time, which bounds memory.
_BLOCK = 1 << 18
_CORRECT, _GOLD, _SYSTEM = range(3)
_ROUNDING = 1e-9


class Bootstrap(NamedTuple):
    """Scores are in percent. `difference` is `first - second`; `low` and `high` bound its 95% interval."""

    metric: str
    first: float
    second: float
    difference: float
    low: float
    high: float
    p_value: float


def paired_bootstrap(
    gold: Iterable[AnySentence],
    first: Iterable[AnySentence],
    second: Iterable[AnySentence],
    *,
    samples: int = 10_000,
    seed: int = 0,
) -> Bootstrap:
    """Resample gold sentences, and compare `elas`, `las` if gold has no DEPS, or `lf` for semantic graphs.

    The p-value is two-sided: the share of samples that lie as far from the difference as it lies from 0.
    """
    if samples < 1:
        raise ValueError(f"samples is {samples}, but the bootstrap needs at least one. Use 10,000 or so.")
    metric, counts = _counts(gold, first, second)
    # (2, systems, sentences)
    terms = np.stack([counts[..., _CORRECT].T, (counts[..., _GOLD] + counts[..., _SYSTEM]).T])
    scores = _f1(terms.sum(axis=-1)).tolist()
    difference = scores[0] - scores[1]

    chance = np.random.default_rng(seed)
    size = len(counts)
    block = max(1, _BLOCK // size)
    differences = np.empty(samples)
    for start in range(0, samples, block):
        drawn = chance.integers(size, size=(min(block, samples - start), size))
        resampled = _f1(terms.take(drawn, axis=-1).sum(axis=-1))
        differences[start : start + block] = resampled[0] - resampled[1]
    low, high = np.percentile(differences, [2.5, 97.5]).tolist()
    extreme = int((np.abs(differences - difference) >= abs(difference) - _ROUNDING).sum())
    return Bootstrap(metric, scores[0], scores[1], difference, low, high, (extreme + 1) / (samples + 1))


def _f1(sums: np.ndarray) -> np.ndarray:
    correct, total = sums
    return 200 * correct / np.maximum(total, 1)


def _counts(gold: Iterable[Any], *systems: Iterable[Any]) -> tuple[str, np.ndarray]:
    """The metric, and its correct, gold and system counts: (sentences, systems, 3)."""
    stream = iter(gold)
    opening = next(stream, None)
    if opening is None:
        raise ValueError("The gold file has no sentences, so there is nothing to resample. Give a treebank.")
    semantic = isinstance(opening, SdpSentence)
    count = _semantic_counts if semantic else _syntactic_counts
    copies = tee(chain([opening], stream), len(systems))
    streams = [
        count(copy, _of_kind(system, type(opening))) for copy, system in zip(copies, systems, strict=True)
    ]
    flat = array("q")
    for rows in zip(*streams, strict=True):
        flat.extend(chain.from_iterable(rows))
    counts = np.asarray(flat).reshape(-1, len(systems), 1 if semantic else 2, 3)
    if semantic:
        return "lf", counts[:, :, 0]
    return ("elas", counts[:, :, 0]) if counts[:, :, 0, _GOLD].any() else ("las", counts[:, :, 1])


def _of_kind(sentences: Iterable[Any], kind: type) -> Iterator[Any]:
    for sentence in sentences:
        if not isinstance(sentence, kind):
            raise TypeError(
                f"Gold has {kind.__name__} objects, but a system has {type(sentence).__name__}. "
                "Read all three files in the same format."
            )
        yield sentence


def _semantic_counts(gold: Iterable[SdpSentence], system: Iterable[SdpSentence]) -> Iterator[list[int]]:
    for pair in paired_sentences(gold, system):
        expected, found = ({arc[:3] for arc in sentence.graph} for sentence in pair)
        yield [len(expected & found), len(expected), len(found)]


def _syntactic_counts(gold: Iterable[Sentence], system: Iterable[Sentence]) -> Iterator[list[int]]:
    """For each gold sentence, the three counts of ELAS and then those of LAS."""
    for comparison in compare(gold, system):
        homes = _homes(comparison)
        rows = [[0] * 6 for _ in comparison.gold.sentences]
        for offset, edges_of in ((0, Parse.edges), (3, _basic_edges)):
            expected, found = (
                Counter(edge for parse in side for edge in edges_of(parse)) for side in comparison.graphs
            )
            for column, edges in enumerate((expected & found, expected, found), offset):
                for (_, dependent, _), times in edges.items():
                    rows[homes[dependent]][column] += times
        yield from rows


def _homes(comparison: Comparison) -> dict[int, int]:
    """The gold sentence of each word of either side, by its shared name."""
    starts = [start for start, _ in comparison.gold.sentence_spans]
    gold, system = comparison.graphs
    names = (name for parse in system for name in parse.names[1:])
    homes = {
        name: bisect_right(starts, word.start) - 1
        for name, word in zip(names, comparison.system.words, strict=True)
    }
    return homes | {name: index for index, parse in enumerate(gold) for name in parse.names[1:]}


def _basic_edges(parse: Parse) -> list[tuple[Any, int, str]]:
    # A blank HEAD is a word to get right that nothing can match.
    return [
        (object() if word.head is None else parse.names[word.head], name, relation_of(word.deprel))
        for name, word in zip(parse.names[1:], parse.sentence.words, strict=True)
    ]
