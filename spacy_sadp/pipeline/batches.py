"""Docs and gold sentences as the network's tensors."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence

import numpy as np
import torch
from spacy.tokens import Doc

from ..extensions import storage
from ..extensions.words import DocWords
from ..graph.arcs import Arc
from ..graph.grammar.trees import AFTER_SPACE
from ..graph.hierarchy import hierarchies
from ..graph.tasks import SEMANTIC
from ..models.inventory import GoldSentence, Inventory, graph_classes
from ..models.lexicon import folded
from ..networks.batch import Arcs
from ..networks.tagger import LINE_BREAK, NO_GAP, SPACE
from ..networks.words import Gold, Words
from .lines import line_starts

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
    rows = np.concatenate([np.array(words.tokens, dtype=np.int64) for words in doc_words])
    sizes = list(map(len, doc_words))
    rows += np.cumsum([0, *map(len, docs[:-1])]).repeat(sizes)
    spaced = np.array([flag for words in doc_words for flag in words.spaced], dtype=bool)
    line_ends = np.array([count for words in doc_words for count in words.line_ends])
    starts = _known_starts(docs, rows) if keep_starts else np.zeros_like(rows)
    hints, offset = np.zeros(len(rows), dtype=np.float32), 0
    for words in filter(None, doc_words):
        lines = line_starts(words)
        for word, flag in lines.known.items():
            starts[offset + word] = starts[offset + word] or flag
        for word, hint in lines.hints.items():
            hints[offset + word] = hint
        starts[offset] = 1
        offset += len(words)
    starts[line_ends > 1] = 1
    gaps = np.where(line_ends > 0, LINE_BREAK, np.where(spaced, SPACE, NO_GAP))
    batch = Words(_longs(rows), _longs(gaps), _longs(starts), start_hints=torch.from_numpy(hints))
    if (grammar := inventory.grammar) is None:
        return batch
    traits = _by_form(doc_words, lambda form: grammar.traits_of(folded(form)))
    return batch._replace(grammar=grammar, traits=traits | AFTER_SPACE * spaced)


def fitting_edits(doc_words: Sequence[DocWords], inventory: Inventory) -> torch.Tensor:
    """For `Gold`."""
    return torch.from_numpy(_by_form(doc_words, inventory.edits.fitting))


def _by_form(doc_words: Sequence[DocWords], value_of: Callable[[str], object]) -> np.ndarray:
    forms = [form for words in doc_words for form in words.forms]
    values = {form: value_of(form) for form in set(forms)}
    return np.array(list(map(values.__getitem__, forms)))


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


def _known_starts(docs: Sequence[Doc], rows: np.ndarray) -> np.ndarray:
    """A sentence that starts with whitespace starts at the next word."""
    flags = np.concatenate([doc.to_array("SENT_START") for doc in docs]).astype(np.int64)
    starts_since_last_word = np.diff(np.cumsum(flags == 1)[rows], prepend=0)
    return np.where(starts_since_last_word > 0, 1, flags[rows])


def _arcs(graphs: Sequence[Sequence[Arc]], ids: Mapping[Hashable, int]) -> Arcs:
    """A label that the parser was not initialized with is -1: its edge is learned, and its name is not."""
    table = [
        (i, arc.dependent, arc.head, ids.get(arc.label, -1)) for i, arcs in enumerate(graphs) for arc in arcs
    ]
    return Arcs(*_longs(table).reshape(-1, 4).unbind(1))


def _longs(values: object) -> torch.Tensor:
    return torch.tensor(values, dtype=torch.long, device="cpu")
