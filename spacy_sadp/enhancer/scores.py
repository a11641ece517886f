"""How well graphs made from gold trees match gold graphs."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..formats.sentence import Sentence
from ..graph.arcs import Arc
from ..graph.labels import STEP_SEPARATOR, relation_of
from ..metrics.scores import Tally


class GraphScores(NamedTuple):
    """F1 in percent. added: over the edges that the tree lacks, with their full labels."""

    elas: float
    eulas: float
    added: float


def score_graphs(gold: Iterable[Sentence], graphs: Iterable[Sequence[Arc]]) -> GraphScores:
    elas, eulas, added = Tally(), Tally(), Tally()
    for sentence, graph in zip(gold, graphs, strict=True):
        sides = sentence.graph(), graph
        basic = set(map(_universal, sentence.tree()))
        elas.compare(*sides)
        eulas.compare(*(map(_universal, side) for side in sides))
        added.compare(*([arc for arc in side if _universal(arc) not in basic] for side in sides))
    return GraphScores(elas.f1, eulas.f1, added.f1)


def _universal(arc: Arc) -> Arc:
    return arc._replace(label=STEP_SEPARATOR.join(map(relation_of, arc.label.split(STEP_SEPARATOR))))
