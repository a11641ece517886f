"""Docs and gold sentences as the network's tensors."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence

import numpy as np
import torch
from spacy.tokens import Doc

from ..extensions import storage
from ..extensions.words import DocWords
from ..graph.arcs import Arc
from ..graph.hierarchy import hierarchies
from ..graph.tasks import SEMANTIC
from ..models.inventory import GoldSentence, Inventory, graph_classes
from ..networks.batch import Arcs
from ..networks.tagger import LINE_BREAK, NO_GAP, SPACE
from ..networks.words import Gold, Words

_BATCH_TOKENS = 20_000


def doc_batches(docs: Iterable[Doc], size: int) -> Iterator[list[Doc]]:
    """Bounded in tokens too, so that memory does not grow with the length of the texts."""
    batch: list[Doc] = []
    tokens = 0
    for doc in docs:
        batch.append(doc)
        tokens += len(doc)
        if len(batch) >= size or tokens >= _BATCH_TOKENS:
            yield batch
            batch, tokens = [], 0
    if batch:
        yield batch


def word_tensors(
    docs: Sequence[Doc], doc_words: Sequence[DocWords], inventory: Inventory, *, keep_starts: bool
) -> Words:
    rows: list[int] = []
    gaps: list[int] = []
    starts: list[int] = []
    offset = 0
    for doc, words in zip(docs, doc_words, strict=True):
        rows += [offset + i for i in words.tokens]
        offset += len(doc)
        gaps += [
            LINE_BREAK if ends else SPACE if spaced else NO_GAP
            for ends, spaced in zip(words.line_ends, words.spaced, strict=True)
        ]
        known = _known_starts(doc, words) if keep_starts else [0] * len(words)
        for paragraph in words.paragraphs():
            known[paragraph.start] = 1
        starts += known
    masks, kinds = inventory.edits.masks([form for words in doc_words for form in words.forms])
    return Words(_longs(rows), _longs(gaps), _longs(starts), torch.from_numpy(masks), _longs(kinds))


def first_parse(docs: Sequence[Doc], doc_words: Sequence[DocWords], key: str, component: str) -> torch.Tensor:
    """The edges that an earlier parser gave, for `Words`."""
    edges, offset = [], 0
    for doc, words in zip(docs, doc_words, strict=True):
        sentences = storage.read(doc, key)
        if sentences is None and words:
            raise ValueError(
                f"{component} has a static adjacency, but the Doc has no graph {key!r}. Run another "
                "parser with that graph_key first, and in training list it in annotating_components."
            )
        for tokens, _, graph in sentences or ():
            edges += [
                (offset + arc.dependent - 1, offset + arc.head - 1 if arc.head else -1) for arc in graph
            ]
            offset += len(tokens)
    return _longs(edges).reshape(-1, 2)


def gold_targets(sentences: Sequence[GoldSentence], inventory: Inventory) -> Gold:
    graphs = [graph_classes(sentence, inventory.markers, inventory.task) for sentence in sentences]
    lengths = [len(sentence.forms) for sentence in sentences]
    words = [word for sentence in sentences for word in sentence.tags]
    return Gold(
        lengths=_longs(lengths),
        levels=_longs(
            [
                level
                for size, graph in zip(lengths, graphs, strict=True)
                for level in ([0] * (size + 1) if inventory.task == SEMANTIC else hierarchies(size, graph)[0])
            ]
        ),
        tree=_arcs([sentence.tree for sentence in sentences], inventory.tree_ids),
        graph=_arcs(graphs, inventory.graph_ids),
        tags={
            column: _longs([ids.get(word.get(column), -1) for word in words])
            for column, ids in inventory.tag_ids.items()
        },
    )


def _known_starts(doc: Doc, words: DocWords) -> list[int]:
    """A sentence that starts with whitespace starts at the next word."""
    flags = doc.to_array("SENT_START").astype(np.int64)
    starts_since_last_word = np.diff(np.cumsum(flags == 1)[words.tokens], prepend=0)
    return np.where(starts_since_last_word > 0, 1, flags[words.tokens]).tolist()


def _arcs(graphs: Sequence[Sequence[Arc]], ids: Mapping[Hashable, int]) -> Arcs:
    """A label that the parser was not initialized with is -1: its edge is learned, and its name is not."""
    table = [
        (i, arc.dependent, arc.head, ids.get(arc.label, -1)) for i, arcs in enumerate(graphs) for arc in arcs
    ]
    return Arcs(*_longs(table).reshape(-1, 4).unbind(1))


def _longs(values: object) -> torch.Tensor:
    return torch.tensor(values, dtype=torch.long, device="cpu")
