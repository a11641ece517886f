"""The shortest way through the graph from one word to another."""

from spacy.tokens import Span, Token

from ..extensions.edge import Edge
from ..extensions.located import LocatedGraph, locate
from ..extensions.span_root import span_root
from ..extensions.storage import DEFAULT_KEY
from ..graph.arcs import Arc
from ..graph.index import EdgeIndex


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
    (number,) = located.overlapping(first, first + 1)
    sentence = located.sentences[number]
    if last not in sentence.tokens:
        return None
    start, goal = sentence.tokens.index(first) + 1, sentence.tokens.index(last) + 1
    path = _best_path(located.index(number), start, goal, directed)
    return None if path is None else tuple(located.edge(doc, sentence, arc) for arc in path)


def _best_path(index: EdgeIndex, start: int, goal: int, directed: bool) -> tuple[Arc, ...] | None:
    layer: dict[int, tuple[float, tuple[Arc, ...]]] = {start: (0.0, ())}
    seen = {0}
    while layer and goal not in layer:
        seen.update(layer)
        before, layer = layer, {}
        for word, (total, path) in before.items():
            for arc in index.outgoing[word] + ([] if directed else index.incoming[word]):
                other, score = arc.head + arc.dependent - word, total + (arc.score or 0.0)
                if other not in seen and (other not in layer or score > layer[other][0]):
                    layer[other] = score, (*path, arc)
    return layer[goal][1] if layer else None


def _head_word(located: LocatedGraph, end: Token | Span) -> int:
    start, stop = (end.i, end.i + 1) if isinstance(end, Token) else (end.start, end.end)
    word = span_root(located.sentences, start, stop)
    if word is None:
        raise ValueError(f"{end.text!r} at token {start} holds no word. Only words have edges.")
    return word
