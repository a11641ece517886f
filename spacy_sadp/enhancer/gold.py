"""A treebank's graph on the nodes of the enhancer's tree."""

from typing import NamedTuple

from ..formats.deps import parse_deps
from ..formats.sentence import Sentence
from ..graph.arcs import Arc
from ..graph.labels import relation_of
from .pronouns import to_pronouns
from .tree import Tree


class GoldGraph(NamedTuple):
    """unknown: nodes that teach nothing, since the treebank has other empty nodes there than the tree."""

    tree: Tree
    graph: list[Arc]
    unknown: set[int]


def read_gold(sentence: Sentence, gapping: bool) -> GoldGraph:
    tree = Tree(sentence, gapping)
    links = [link for n, word in enumerate(sentence.words, 1) for link in parse_deps(word.deps, (n, 0))]
    links += [link for node in sentence.empty_nodes for link in parse_deps(node.word.deps, node.id)]
    nodes = {node_id: node for node, node_id in enumerate(tree.ids) if not node_id[1]}
    unknown: set[int] = set()
    for empty, word in tree.promoted.items():
        heads = [link.head for link in links if link.dependent == tree.ids[word] and link.head not in nodes]
        if heads:
            nodes[heads[0]] = empty
        else:
            unknown.update([empty], *tree.children[empty].values())
    graph = []
    for link in links:
        if link.dependent in nodes and link.head in nodes:
            graph.append(Arc(nodes[link.head], nodes[link.dependent], link.label))
        elif link.dependent in nodes:
            unknown.add(nodes[link.dependent])
    graph = [arc for arc in graph if not _passes_an_empty_node(tree, arc)]
    return GoldGraph(tree, to_pronouns(tree, graph), unknown)


def _passes_an_empty_node(tree: Tree, arc: Arc) -> bool:
    """Against the guidelines, EWT also keeps the edges of the word that stood in for an empty node."""
    return any(
        (arc.head == word and tree.heads[arc.dependent] != word and arc.dependent not in tree.promoted)
        or (arc.dependent == word and arc.head != empty and relation_of(arc.label) == tree.relations[empty])
        for empty, word in tree.promoted.items()
    )
