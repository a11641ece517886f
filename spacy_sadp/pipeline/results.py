"""The network's analysis of a batch, as a graph and tags for each Doc."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, repeat
from typing import NamedTuple

import numpy as np

from ..extensions.storage import ParsedSentence
from ..extensions.words import DocWords
from ..graph.arcs import Arc
from ..graph.relative_clauses import with_antecedent_edges
from ..graph.tasks import ENHANCED, SEMANTIC, TREE
from ..models.calibration import FOUND, GIVEN, calibrated, curve_name
from ..models.inventory import FEATS, LEMMA_CASE, LEMMA_EDIT, PARALLEL, UPOS, XPOS, Inventory
from ..models.lemmas import lemmatize
from ..networks.parser import MAX_SENTENCE_WORDS, ParserNetwork, sentence_parts
from ..networks.words import Analysis, WordArcs, Words

_ATTRIBUTES = {UPOS: "POS", XPOS: "TAG", FEATS: "MORPH"}


class DocResult(NamedTuple):
    sentences: list[ParsedSentence]
    attributes: dict[str, list[str]]  # for each spaCy attribute, the value of each word


def doc_results(
    analysis: Analysis,
    batch: Words,
    doc_words: Sequence[DocWords],
    network: ParserNetwork,
    inventory: Inventory,
) -> list[DocResult]:
    forms = [form for words in doc_words for form in words.forms]
    attributes = _attributes(analysis, forms, inventory)
    bounds = [*analysis.starts, len(forms)]
    is_found = _in_found_sentences(batch, doc_words)

    def by_sentence(arcs: WordArcs | None, name: str, labels: Sequence[str]) -> Iterator[list[Arc]]:
        if arcs is None:
            return repeat([])
        given, found = (
            calibrated(arcs.probability, inventory.calibration.get(curve_name(name, sentences)))
            for sentences in (GIVEN, FOUND)
        )
        scores = np.where(is_found[arcs.dependent], found, given).round(4)
        return _sentence_arcs(arcs._replace(probability=scores), bounds, labels)

    sentences = zip(
        pairwise(bounds),
        by_sentence(analysis.tree, "tree", inventory.tree_labels),
        by_sentence(analysis.graph, network.kind, inventory.graph_labels),
        strict=False,
    )
    results, offset = [], 0
    for words in doc_words:
        parsed = []
        end = offset
        while end < offset + len(words):
            (start, end), tree, graph = next(sentences)
            tree, graph = _completed(forms[start:end], tree, graph, network, inventory)
            parsed.append(ParsedSentence(words.tokens[start - offset : end - offset], tree, graph))
        results.append(DocResult(parsed, {name: values[offset:end] for name, values in attributes.items()}))
        offset = end
    return results


def _completed(
    forms: Sequence[str], tree: list[Arc], graph: list[Arc], network: ParserNetwork, inventory: Inventory
) -> tuple[list[Arc], list[Arc]]:
    settings = network.settings
    if settings.task == TREE:
        tree = graph
    if len(forms) > MAX_SENTENCE_WORDS and settings.task != SEMANTIC:
        tree, graph = _join_parts(tree, graph)
    if settings.task != ENHANCED:
        return tree, graph
    if settings.sadp is not None and settings.sadp.back_edges == "rule":
        graph = with_antecedent_edges(tree, graph)
    return tree, inventory.markers.restore(forms, tree, graph)


def _in_found_sentences(batch: Words, doc_words: Sequence[DocWords]) -> np.ndarray:
    """For each word, whether any sentence start in its Doc was left to the network."""
    sizes = [len(words) for words in doc_words if words]
    is_open = np.logical_or.reduceat(batch.starts.cpu().numpy() == 0, np.cumsum([0, *sizes[:-1]]))
    return is_open.repeat(sizes)


def _attributes(analysis: Analysis, forms: Sequence[str], inventory: Inventory) -> dict[str, list[str]]:
    ids = {column: chosen.tolist() for column, chosen in analysis.tags.items()}
    attributes = {
        name: list(map(inventory.tags[column].__getitem__, ids[column]))
        for column, name in _ATTRIBUTES.items()
        if column in ids
    }
    if LEMMA_EDIT in ids:
        edits, casings = inventory.tags[LEMMA_EDIT], inventory.tags[LEMMA_CASE]
        words = list(zip(forms, ids[LEMMA_EDIT], ids[LEMMA_CASE], strict=True))
        lemmas = {word: lemmatize(word[0], edits[word[1]], casings[word[2]]) for word in set(words)}
        attributes["LEMMA"] = [lemmas[word] for word in words]
    return attributes


def _sentence_arcs(arcs: WordArcs, bounds: Sequence[int], labels: Sequence[str]) -> Iterator[list[Arc]]:
    cuts = np.searchsorted(arcs.dependent, bounds)
    shift = np.repeat(bounds[:-1], np.diff(cuts)) - 1
    heads = np.where(arcs.head < 0, 0, arcs.head - shift).tolist()
    names = map(labels.__getitem__, arcs.label.tolist())
    every = list(map(Arc, heads, (arcs.dependent - shift).tolist(), names, arcs.probability.tolist()))
    for first, last in pairwise(cuts.tolist()):
        sentence = every[first:last]
        if any(PARALLEL in arc.label for arc in sentence):
            sentence = [arc._replace(label=name) for arc in sentence for name in arc.label.split(PARALLEL)]
        yield sentence


def _join_parts(tree: list[Arc], graph: list[Arc]) -> tuple[list[Arc], list[Arc]]:
    """Hang the roots of an over-long sentence's later parts on the first part's root, as `dep`."""
    first_part = len(sentence_parts(0, len(tree))[0])
    root = next(arc.dependent for arc in tree if arc.head == 0)

    def joined(arc: Arc) -> Arc:
        if arc.head or arc.dependent <= first_part:
            return arc
        return Arc(root, arc.dependent, "dep" + arc.label.removeprefix("root"), 0.0)

    return list(map(joined, tree)), list(map(joined, graph))
