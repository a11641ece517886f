"""The network's analysis of a batch, as a graph and tags for each Doc."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..extensions.storage import PackedSentence, ParsedSentence
from ..extensions.words import DocWords
from ..graph.arcs import Arc
from ..graph.marker_sites import MarkerSites
from ..graph.packed import PackedArcs, WordArcs
from ..graph.relative_clauses import with_antecedent_edges
from ..graph.tasks import ENHANCED, SEMANTIC, TREE
from ..models.calibration import FOUND, GIVEN, calibrated, curve_name
from ..models.inventory import PARALLEL, Inventory
from ..networks.parser import MAX_SENTENCE_WORDS, ParserNetwork, sentence_parts
from ..networks.settings import FEATS, LEMMA_EDIT, UPOS, XPOS, ParserSettings
from ..networks.words import Analysis, Words

_ATTRIBUTES = {UPOS: "POS", XPOS: "TAG", FEATS: "MORPH"}


class DocResult(NamedTuple):
    packed: list[PackedSentence]
    attributes: dict[str, list[str]]  # for each spaCy attribute, the value of each word

    @property
    def sentences(self) -> list[ParsedSentence]:
        return [sentence.unpacked() for sentence in self.packed]


def doc_results(
    analysis: Analysis,
    batch: Words,
    doc_words: Sequence[DocWords],
    network: ParserNetwork,
    inventory: Inventory,
) -> list[DocResult]:
    forms = [form for words in doc_words for form in words.forms]
    tokens = [token for words in doc_words for token in words.tokens]
    is_found, bounds = _in_found_sentences(batch, doc_words), [*analysis.starts, len(forms)]

    def scored(arcs: WordArcs, name: str) -> WordArcs:
        given, found = (
            calibrated(arcs.probability, inventory.calibration.get(curve_name(name, sentences)))
            for sentences in (GIVEN, FOUND)
        )
        return arcs._replace(probability=np.where(is_found[arcs.dependent], found, given).round(4))

    tree = None if analysis.tree is None else scored(analysis.tree, "tree")
    parses = _parses(forms, bounds, tree, scored(analysis.graph, network.kind), network.settings, inventory)
    sentences = [
        PackedSentence(tokens[a:b], *parse) for (a, b), parse in zip(pairwise(bounds), parses, strict=True)
    ]
    attributes = _attributes(analysis, forms, inventory)
    results, start = [], 0
    for words in doc_words:
        end = start + len(words)
        own = sentences[bisect_left(bounds, start) : bisect_left(bounds, end)]
        results.append(DocResult(own, {name: values[start:end] for name, values in attributes.items()}))
        start = end
    return results


def _parses(
    forms: Sequence[str],
    bounds: Sequence[int],
    tree: WordArcs | None,
    graph: WordArcs,
    settings: ParserSettings,
    inventory: Inventory,
) -> list[tuple[PackedArcs, PackedArcs]]:
    """Each sentence's tree and graph. Only the few that need more than the arrays say are unpacked."""
    has_rule = settings.task == ENHANCED and settings.sadp is not None and settings.sadp.back_edges == "rule"
    unnamed: list[int]
    if tree is None or has_rule:
        labels, unnamed = _names(inventory.graph_labels, graph.label), []
    else:
        labels, unnamed = inventory.batch_markers.labels(forms, tree, graph)
    graphs = graph.by_sentence(bounds, labels)
    if tree is None:
        trees = graphs if settings.task == TREE else [PackedArcs.of(())] * len(graphs)
    else:
        trees = tree.by_sentence(bounds, _names(inventory.tree_labels, tree.label))
    parses = list(zip(trees, graphs, strict=True))

    sentence_of = np.searchsorted(bounds, graph.dependent, side="right") - 1
    is_odd = (np.diff(bounds) > MAX_SENTENCE_WORDS) | has_rule
    is_odd[sentence_of[np.array([PARALLEL in name for name in inventory.graph_labels])[graph.label]]] = True
    for i in np.flatnonzero(is_odd).tolist():
        parses[i] = _completed(forms[bounds[i] : bounds[i + 1]], *parses[i], settings, inventory, has_rule)
    waiting, firsts = defaultdict(list), np.searchsorted(graph.dependent, bounds).tolist()
    for edge, i in zip(unnamed, sentence_of[unnamed].tolist(), strict=True):
        if not is_odd[i]:
            waiting[i].append(edge - firsts[i])
    for i, edges in waiting.items():
        basic, arcs, names = trees[i].arcs(), graphs[i].arcs(), list(graphs[i].labels)
        sites = MarkerSites(forms[bounds[i] : bounds[i + 1]], basic, arcs)
        for edge in edges:
            names[edge] = inventory.markers.filled(arcs[edge], sites)
        parses[i] = trees[i], graphs[i]._replace(labels=tuple(names))
    return parses


def _completed(
    forms: Sequence[str],
    packed_tree: PackedArcs,
    packed_graph: PackedArcs,
    settings: ParserSettings,
    inventory: Inventory,
    has_rule: bool,
) -> tuple[PackedArcs, PackedArcs]:
    tree = packed_tree.arcs()
    graph = [arc._replace(label=name) for arc in packed_graph.arcs() for name in arc.label.split(PARALLEL)]
    if len(forms) > MAX_SENTENCE_WORDS and settings.task != SEMANTIC:
        tree, graph = _join_parts(tree, graph)
    if has_rule:
        graph = with_antecedent_edges(tree, graph)
    if settings.task == ENHANCED:
        graph = inventory.markers.restore(forms, tree, graph)
    return ParsedSentence((), tree, graph).packed()[1:]


def _in_found_sentences(batch: Words, doc_words: Sequence[DocWords]) -> np.ndarray:
    """For each word, whether any sentence start in its Doc was left to the network."""
    sizes = [len(words) for words in doc_words if words]
    is_open = np.logical_or.reduceat(batch.starts.cpu().numpy() == 0, np.cumsum([0, *sizes[:-1]]))
    return is_open.repeat(sizes)


def _attributes(analysis: Analysis, forms: Sequence[str], inventory: Inventory) -> dict[str, list[str]]:
    tags, tree = analysis.tags, analysis.tree
    attributes = {
        name: _names(inventory.tags[key], tags[key]) for key, name in _ATTRIBUTES.items() if key in tags
    }
    if LEMMA_EDIT in inventory.tags:
        labels = np.zeros(len(forms)) if tree is None else tree.label + 1
        is_copula = labels == inventory.tree_ids.get("cop", -2) + 1
        attributes["LEMMA"] = inventory.lemmatizer(forms, tags, is_copula, analysis.edit_scores)
    return attributes


def _names(names: Sequence[str], classes: np.ndarray) -> list[str]:
    return np.array(names, dtype=object)[classes].tolist()


def _join_parts(tree: list[Arc], graph: list[Arc]) -> tuple[list[Arc], list[Arc]]:
    """Hang the roots of an over-long sentence's later parts on the first part's root, as `dep`."""
    first_part = len(sentence_parts(0, len(tree))[0])
    root = next(arc.dependent for arc in tree if arc.head == 0)

    def joined(arc: Arc) -> Arc:
        if arc.head or arc.dependent <= first_part:
            return arc
        return Arc(root, arc.dependent, "dep" + arc.label.removeprefix("root"), 0.0)

    return list(map(joined, tree)), list(map(joined, graph))
