"""The shortest way through the graph from one word to another."""

from bisect import bisect_left
from itertools import pairwise

import networkx as nx
from spacy.tokens import Span, Token

from ..extensions.edge import Edge
from ..extensions.located import LocatedGraph, locate
from ..extensions.span_root import span_root
from ..extensions.storage import DEFAULT_KEY


def shortest_path(
    source: Token | Span, target: Token | Span, *, directed: bool = False
) -> tuple[Edge, ...] | None:
    """The fewest edges that lead from `source` to `target`, in order, or None if none do.

    A span, such as an entity, stands for its head word. Among equally short paths, the one with the highest
    sum of scores wins. directed: follow edges only from head to dependent.
    """
    for end in (source, target):
        if not isinstance(end, Token | Span):
            raise TypeError(
                f"A path joins tokens or spans, not {type(end).__name__}. Give doc[i] or an entity."
            )
    doc = source.doc
    if target.doc is not doc:
        raise ValueError(f"{source.text!r} and {target.text!r} are in different Docs. Give two parts of one.")
    located = locate(doc, DEFAULT_KEY)
    if located is None:
        raise ValueError('The Doc has no graph. Add a parser first: nlp.add_pipe("sadp_parser").')
    first, last = _head_word(located, source), _head_word(located, target)
    sentence = located.sentences[bisect_left(located.sentences, first, key=lambda found: found.tokens[-1])]

    graph = nx.DiGraph() if directed else nx.Graph()
    graph.add_nodes_from((first, last))
    # Of several edges between two words, the last added stays. Scores add up to less than one step.
    for arc in sorted(sentence.graph, key=lambda arc: arc.score or 0.0):
        if arc.head:
            ends = sentence.tokens[arc.head - 1], sentence.tokens[arc.dependent - 1]
            graph.add_edge(*ends, arc=arc, weight=len(sentence.tokens) + 1 - (arc.score or 0.0))
    try:
        words = nx.dijkstra_path(graph, first, last)
    except nx.NetworkXNoPath:
        return None
    return tuple(located.edge(doc, sentence, graph.edges[step]["arc"]) for step in pairwise(words))


def _head_word(located: LocatedGraph, end: Token | Span) -> int:
    start, stop = (end.i, end.i + 1) if isinstance(end, Token) else (end.start, end.end)
    word = span_root(located.sentences, start, stop)
    if word is None:
        raise ValueError(f"{end.text!r} at token {start} holds no word. Only words have edges.")
    return word
