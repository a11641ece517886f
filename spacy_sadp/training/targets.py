"""Targets that are worked out once for each sentence, however often the epochs regroup it."""

from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

import numpy as np
import torch
from spacy.training import Example
from spacy.vocab import Vocab

from ..extensions.conversion import gaps_of
from ..formats.sentence import Sentence
from ..networks.batch import Arcs
from ..networks.words import Gold
from ..pipeline.parser import GraphParser
from .corpus import Lesson, example_of

_ANNOTATION = attrgetter("form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps")


class _Packed(NamedTuple):
    """One sentence's `Gold`, as a few small arrays."""

    levels: np.ndarray  # (nodes,)
    tree: np.ndarray  # (3, edges): dependents, heads and labels
    graph: np.ndarray
    tags: np.ndarray  # (columns, words)


class Targets:
    """What a parser should predict for a batch. remember: whether the sentences will come again."""

    def __init__(self, parser: GraphParser, *, remember: bool) -> None:
        self._parser, self._remember = parser, remember
        self._known: dict[int, _Packed] = {}

    def __call__(self, batch: Sequence[Example]) -> Gold:
        lessons = [example for example in batch if isinstance(example, Lesson)]
        if not lessons:
            return self._parser.targets(batch)
        parts = [
            self._packed(lesson.predicted.vocab, sentence)
            for lesson in lessons
            for sentence in lesson.sentences
        ]
        levels, trees, graphs, tags = zip(*parts, strict=True)
        return Gold(
            lengths=_longs(np.array([len(nodes) - 1 for nodes in levels])),
            levels=_longs(np.concatenate(levels)),
            tree=_arcs(trees),
            graph=_arcs(graphs),
            tags=dict(zip(self._parser.inventory.tag_ids, _longs(np.hstack(tags)), strict=True)),
        )

    def _packed(self, vocab: Vocab, sentence: Sentence) -> _Packed:
        words = [*sentence.words, *(node.word for node in sentence.empty_nodes)]
        key = hash(tuple(map(_ANNOTATION, words)))
        if key in self._known:
            return self._known[key]
        gold = self._parser.targets([example_of(vocab, [sentence], gaps_of(sentence))])
        tags = _ints(list(gold.tags.values())).reshape(len(gold.tags), len(sentence.words))
        packed = _Packed(_ints([gold.levels])[0], _ints(gold.tree[1:]), _ints(gold.graph[1:]), tags)
        if self._remember:
            self._known[key] = packed
        return packed


def _ints(rows: Sequence[torch.Tensor]) -> np.ndarray:
    return np.array([row.numpy() for row in rows], dtype=np.int32)


def _longs(values: np.ndarray) -> torch.Tensor:
    return torch.from_numpy(values.astype(np.int64))


def _arcs(graphs: Sequence[np.ndarray]) -> Arcs:
    sentences = np.repeat(np.arange(len(graphs)), [graph.shape[1] for graph in graphs])
    return Arcs(_longs(sentences), *_longs(np.hstack(graphs)))
