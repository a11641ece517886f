"""Two changes to a UD graph that let every later step treat its clauses and names alike."""

from collections.abc import Sequence

from spacy.tokens import Token

from ...graph.arcs import Arc
from ...graph.labels import relation_of


def with_whole_names(tokens: Sequence[Token], graph: Sequence[Arc]) -> list[Arc]:
    """The entity "Johnson & Johnson" is one name, not two conjuncts."""

    def is_name(arc: Arc) -> bool:
        rest = tokens[arc.head : arc.dependent]
        return all(token.ent_iob_ == "I" for token in rest) and any(token.text == "&" for token in rest)

    joined = {arc.dependent: arc for arc in graph if arc.label.startswith("conj") and is_name(arc)}
    return [
        arc._replace(label="flat") if arc.dependent in joined else arc
        for arc in graph
        if joined.get(arc.dependent, arc) == arc
    ]


def with_outer_clauses(tokens: Sequence[Token], graph: Sequence[Arc]) -> list[Arc]:
    """In "the plan is that Ann signs", UD hangs both clauses on "signs". Here "is" heads the outer one."""
    arcs = list(graph)
    for verb in sorted({arc.head for arc in graph if arc.head and _is_outer(arc)}):
        copula = min((arc.dependent for arc in arcs if (arc.head, arc.label) == (verb, "cop")), default=verb)
        if copula < verb:
            relatives = {arc.dependent for arc in arcs if (arc.head, arc.label) == (verb, "acl:relcl")}
            arcs = [arc if arc.head in relatives else _lifted(arc, verb, copula, tokens) for arc in arcs]
    return arcs


def _lifted(arc: Arc, verb: int, copula: int, tokens: Sequence[Token]) -> Arc:
    if arc.dependent == verb:
        return arc._replace(dependent=copula)
    if arc.head != verb:
        return arc
    if arc.dependent == copula:
        return Arc(copula, verb, "ccomp", arc.score)
    if _is_outer(arc):
        return arc._replace(head=copula, label=relation_of(arc.label))
    follows_copula = arc.dependent == copula + 1 and arc.label == "advmod"
    if arc.dependent < copula or follows_copula or tokens[arc.dependent - 1].text == "?":
        return arc._replace(head=copula)
    return arc


def _is_outer(arc: Arc) -> bool:
    return arc.label in ("nsubj:outer", "csubj:outer")
