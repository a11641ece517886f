"""The head word of a span."""

from bisect import bisect_left
from collections.abc import Sequence

from ..graph.index import EdgeIndex
from .storage import ParsedSentence


def span_root(sentences: Sequence[ParsedSentence], start: int, end: int) -> int | None:
    """The word nearest the graph's root, in the first sentence that the tokens `start:end` touch.

    Conjuncts are equally near, so a word with no head inside the span goes first, and then the tree decides.
    """
    found = bisect_left(sentences, start, key=lambda sentence: sentence.tokens[-1])
    if found == len(sentences):
        return None
    tokens, tree, graph = sentences[found]
    inside = {word for word, token in enumerate(tokens, 1) if start <= token < end}
    if not inside:
        return None
    in_graph, in_tree = EdgeIndex(len(tokens), graph).depths(), EdgeIndex(len(tokens), tree).depths()
    governed = {arc.dependent for arc in graph if arc.head in inside}
    return tokens[min(inside, key=lambda word: (in_graph[word], word in governed, in_tree[word], word)) - 1]
