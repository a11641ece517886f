"""Relative pronouns stand in for their antecedents until the last moment.

So one decision, the `ref` edge, moves all of a pronoun's edges, and a clause is never half converted.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from ..graph.arcs import Arc
from ..graph.index import EdgeIndex
from .paths import path_between
from .tree import Tree

REF = "ref"
# A `ref` whose pronoun hands its other edges over. Some treebanks let a relative adverb keep them.
HANDING_REF = "ref*"


def to_pronouns(tree: Tree, graph: Sequence[Arc]) -> list[Arc]:
    """The graph with the edges that antecedents have inside their relative clauses given to the pronouns."""
    index = EdgeIndex(len(tree) - 1, graph)
    handing = {node for node, arcs in enumerate(index.incoming) if all(arc.label == REF for arc in arcs)}
    arcs = []
    for arc in graph:
        if arc.dependent in handing:
            arc = arc._replace(label=HANDING_REF)
        elif found := [
            (len(path.nodes), pronoun)
            for _, pronoun, _, _ in index.outgoing[arc.dependent]
            if pronoun in handing
            and (path := path_between(tree, pronoun, arc.head))
            and tree.depths[path.nodes[path.turn]] > tree.depths[arc.dependent]
        ]:
            arc = arc._replace(dependent=min(found)[1])
        arcs.append(arc)
    return list(dict.fromkeys(arcs))


def to_antecedents(graph: Sequence[Arc], renamed: Mapping[str, str]) -> list[Arc]:
    """The reverse. An edge that moves may be `renamed`, and is as sure as it and its `ref` together."""
    refs: dict[int, list[Arc]] = defaultdict(list)
    for arc in graph:
        if arc.label == HANDING_REF:
            refs[arc.dependent].append(arc)
    arcs = []
    for arc in graph:
        if arc.label in (REF, HANDING_REF):
            arcs.append(arc._replace(label=REF))
        elif arc.dependent in refs:
            label = renamed.get(arc.label, arc.label)
            arcs += [
                Arc(arc.head, ref.head, label, (arc.score or 0.0) * (ref.score or 0.0))
                for ref in refs[arc.dependent]
                if ref.head != arc.head
            ]
        else:
            arcs.append(arc)
    return arcs


def without_refs(tree: Tree, graph: Sequence[Arc]) -> list[Arc]:
    """The pronouns keep their edges, with the labels that they have in the tree."""
    pronouns = {arc.dependent for arc in graph if arc.label == HANDING_REF}
    return [
        arc._replace(label=tree.labels[arc.dependent])
        if arc.dependent in pronouns and arc.head == tree.heads[arc.dependent]
        else arc
        for arc in graph
        if arc.label not in (REF, HANDING_REF)
    ]
