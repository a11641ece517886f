"""The network's analysis of a batch, as a graph and tags for each Doc."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..extensions.storage import ParsedSentence
from ..extensions.words import DocWords
from ..graph.arcs import Arc
from ..networks.parser import MAX_SENTENCE_WORDS, Analysis, WordArcs, sentence_parts
from ..networks.tagger import LEMMA_EDIT
from .gold import FEATS, LEMMA_CASE, UPOS, XPOS
from .inventory import PARALLEL, Inventory
from .lemmas import lemmatize

_ATTRIBUTES = {UPOS: "POS", XPOS: "TAG", FEATS: "MORPH"}


class DocResult(NamedTuple):
    sentences: list[ParsedSentence]
    attributes: dict[str, list[str]]  # for each spaCy attribute, the value of each word


def doc_results(analysis: Analysis, doc_words: Sequence[DocWords], inventory: Inventory) -> list[DocResult]:
    forms = [form for words in doc_words for form in words.forms]
    attributes = _attributes(analysis, forms, inventory)
    bounds = [*analysis.starts, len(forms)]
    sentences = zip(
        pairwise(bounds),
        _sentence_arcs(analysis.tree, bounds, inventory.tree_labels),
        _sentence_arcs(analysis.graph, bounds, inventory.graph_labels),
        strict=True,
    )
    results, offset = [], 0
    for words in doc_words:
        parsed = []
        end = offset
        while end < offset + len(words):
            (start, end), tree, graph = next(sentences)
            if end - start > MAX_SENTENCE_WORDS:
                tree, graph = _join_parts(tree, graph)
            graph = inventory.markers.restore(forms[start:end], tree, graph)
            parsed.append(ParsedSentence(words.tokens[start - offset : end - offset], tree, graph))
        results.append(DocResult(parsed, {name: values[offset:end] for name, values in attributes.items()}))
        offset = end
    return results


def _attributes(analysis: Analysis, forms: Sequence[str], inventory: Inventory) -> dict[str, list[str]]:
    tags = {
        column: [inventory.tags[column][i] for i in ids.tolist()] for column, ids in analysis.tags.items()
    }
    attributes = {name: tags[column] for column, name in _ATTRIBUTES.items() if column in tags}
    if LEMMA_EDIT in tags:
        attributes["LEMMA"] = list(map(lemmatize, forms, tags[LEMMA_EDIT], tags[LEMMA_CASE]))
    return attributes


def _sentence_arcs(arcs: WordArcs, bounds: Sequence[int], labels: Sequence[str]) -> Iterator[list[Arc]]:
    for start, (first, last) in zip(bounds, pairwise(np.searchsorted(arcs.dependent, bounds)), strict=False):
        yield [
            Arc(0 if head < 0 else head - start + 1, dependent - start + 1, name, round(probability, 4))
            for dependent, head, label, probability in zip(
                *(field[first:last].tolist() for field in arcs), strict=True
            )
            for name in labels[label].split(PARALLEL)
        ]


def _join_parts(tree: list[Arc], graph: list[Arc]) -> tuple[list[Arc], list[Arc]]:
    """Hang the roots of an over-long sentence's later parts on the first part's root, as `dep`."""
    first_part = len(sentence_parts(0, len(tree))[0])
    root = next(arc.dependent for arc in tree if arc.head == 0)

    def joined(arc: Arc) -> Arc:
        if arc.head or arc.dependent <= first_part:
            return arc
        return Arc(root, arc.dependent, "dep" + arc.label.removeprefix("root"), 0.0)

    return list(map(joined, tree)), list(map(joined, graph))
