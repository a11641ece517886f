"""Fitting a model's scores to how often its edges are right, and measuring that."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from spacy.language import Language

from ..extensions.storage import ParsedSentence
from ..formats.sentence import Sentence
from ..metrics.comparison import compare
from ..models.calibration import FOUND, curve_name, fit_curve
from ..models.inventory import Inventory
from ..models.stored import StoredModel
from ..pipeline.parser import graph_parsers
from .inputs import inputs_of
from .probing import encode

_BINS = 15


class Outcomes(NamedTuple):
    """Each predicted edge's score and whether it is right, and how many edges gold has."""

    scores: np.ndarray
    right: np.ndarray
    gold: int

    def calibration_error(self) -> float:
        """The expected gap between score and accuracy, over bins of equal width."""
        bins = np.minimum((self.scores * _BINS).astype(int), _BINS - 1)
        return float(np.abs(np.bincount(bins, self.scores - self.right)).sum() / len(bins))


def outcomes(nlp: Language, name: str, sentences: Sequence[Sentence]) -> dict[str, Outcomes]:
    """For each calibration curve that the parser `name` can use."""
    parser = graph_parsers(nlp)[name]
    networks = [parser.network]
    if parser.network.kind == "blend":
        networks += [parser.network.without("sadp"), parser.network.without("dyngl")]
    found = {}
    for kind, gold, inputs in inputs_of(nlp, sentences):
        parses: dict[str, list[tuple[Sentence, ParsedSentence]]] = defaultdict(list)
        for batch in encode(nlp, name, inputs):
            for network in networks:
                results = batch.results(batch.analysis(network), network, parser.inventory)
                parsed = (sentence for result in results for sentence in result.sentences)
                parses[network.kind] += zip(batch.sentences(results), parsed, strict=True)
        for network_kind, pairs in parses.items():
            found[curve_name(network_kind, kind)] = _judged(gold, pairs, "graph")
        if parser.network.tree is not None:
            found[curve_name("tree", kind)] = _judged(gold, parses[parser.network.kind], "tree")
    return found


def _judged(
    gold: Sequence[Sentence], pairs: Sequence[tuple[Sentence, ParsedSentence]], part: str
) -> Outcomes:
    stored = (getattr(parsed, part) for _, parsed in pairs)
    scores, right, total = [], [], 0
    for comparison in compare(gold, (sentence for sentence, _ in pairs)):
        parses = comparison.graphs if part == "graph" else comparison.trees
        expected, _ = parses.edge_sets()
        total += len(expected)
        for parse in parses.system:
            score_of = {arc[:2]: arc.score for arc in next(stored)}
            scores += [score_of[arc[:2]] for arc in parse.arcs]
            right += [edge in expected for edge in parse.edges()]
    return Outcomes(np.array(scores), np.array(right), total)


def calibrate(model: StoredModel, dev: Sequence[Sentence]) -> None:
    """Replace a model's curves. No weight changes."""
    model.save_inventories(calibrated_inventories(next(model.pipelines()), dev))


def calibrated_inventories(nlp: Language, dev: Sequence[Sentence]) -> dict[str, Inventory]:
    """For each parser, by its name."""
    inventories = {}
    curves: dict[str, list[float]] = {}
    for name, parser in graph_parsers(nlp).items():
        # With both parsers in a pipeline, DynGL is the network that SADP's blend has just calibrated.
        if parser.network.kind != "dyngl" or curve_name("blend", FOUND) not in curves:
            parser.set_network(parser.network, parser.inventory.with_calibration({}))
            curves = {key: fit_curve(*found[:2]) for key, found in outcomes(nlp, name, dev).items()}
        inventories[name] = parser.inventory.with_calibration(curves)
    return inventories
