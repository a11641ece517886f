"""The figures of a Doc or Span."""

from bisect import bisect_left
from collections.abc import Callable, Iterator

from spacy.tokens import Doc, Span, Token

from ..extensions.located import LocatedGraph, locate
from ..extensions.storage import DEFAULT_KEY, stored_keys
from .figure import Figure, FigureWord, dropped_links, graph_links


def figures_of(
    text: Doc | Span, key: str = DEFAULT_KEY, prepare: Callable[[Figure], Figure] | None = None
) -> Iterator[Figure]:
    """One for each sentence. `prepare` sees the whole sentence, before it is cut down to a Span."""
    span = text[:]
    if not len(span):
        return
    doc = span.doc
    located = locate(doc, key)
    if located is None:
        others = stored_keys(doc)
        remedy = (
            f"Set graph_key to one of {others}" if others else 'Parse it first: nlp.add_pipe("sadp_parser")'
        )
        raise ValueError(f"The Doc {doc[:8].text[:40]!r} has no graph {key!r} to draw. {remedy}.")
    sentences = located.sentences
    first = bisect_left(sentences, span.start, key=lambda sentence: sentence.tokens[-1])
    last = bisect_left(sentences, span.end, key=lambda sentence: sentence.tokens[0])
    for tokens, tree, graph in sentences[first:last]:
        start, end = bisect_left(tokens, span.start), bisect_left(tokens, span.end)
        if start < end:
            words = [_word(located, located.token(doc, index)) for index in tokens]
            figure = Figure(words, graph_links(tree, graph) + dropped_links(tree, graph))
            shown = " ".join(doc[tokens[start] : tokens[end - 1] + 1].text.split())
            yield (prepare(figure) if prepare else figure).cropped(start, end, shown)


def _word(located: LocatedGraph, token: Token) -> FigureWord:
    return FigureWord(located.form(token), " · ".join(filter(None, (token.pos_, token.ent_type_))))
