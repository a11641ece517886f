"""Cutting a long sentence short, as the SADP paper does for training."""

from dataclasses import replace

from ..formats.sentence import Sentence
from ..graph.arcs import Arc
from ..graph.index import EdgeIndex


def truncated(sentence: Sentence, size: int) -> Sentence:
    """The first `size` words. One that lost its head hangs on the word nearest the root, as `dep`."""
    if len(sentence.words) <= size:
        return sentence
    tree = sentence.tree()
    graph = [arc for arc in sentence.graph() if max(arc.head, arc.dependent) <= size]
    if tree:
        top = min(range(1, size + 1), key=EdgeIndex(len(tree), tree).depths().__getitem__)
        tree = [arc if arc.head <= size else Arc(top, arc.dependent, "dep") for arc in tree[:size]]
        tree[top - 1] = Arc(0, top, "root")
        depth = EdgeIndex(size, tree).depths()
        for arc in sorted(tree, key=lambda arc: depth[arc.dependent]):
            if EdgeIndex(size, graph).depths()[arc.dependent] > size:
                graph.append(arc)
    tokens = [token for token in sentence.multiword_tokens if token.last <= size]
    return replace(sentence, words=sentence.words[:size], multiword_tokens=tokens).with_parse(tree, graph)
