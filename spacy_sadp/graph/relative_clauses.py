"""Back edges by rule, as in the SADP paper. Nearly all of them close the cycle of a relative clause."""

from collections.abc import Sequence

from .arcs import Arc
from .labels import MARKED_RELATIONS, relation_of
from .markers import PLACEHOLDER


def with_antecedent_edges(tree: Sequence[Arc], graph: Sequence[Arc]) -> list[Arc]:
    """Give the head of each `ref` edge the role that its relative pronoun has in the tree."""
    joined = {(arc.head, arc.dependent) for arc in graph}
    marked = {arc.head for arc in tree if relation_of(arc.label) == "case"}
    added = []
    for noun, pronoun, label, score in graph:
        role = tree[pronoun - 1]
        if label == "ref" and role.head not in (0, noun) and (role.head, noun) not in joined:
            takes_marker = pronoun in marked and relation_of(role.label) in MARKED_RELATIONS
            added.append(Arc(role.head, noun, role.label + f":{PLACEHOLDER}" * takes_marker, score))
            joined.add((role.head, noun))
    return [*graph, *added]
