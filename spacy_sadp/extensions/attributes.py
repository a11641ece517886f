"""The extension attributes of Doc, Span and Token."""

from collections.abc import Iterable, Iterator, Mapping, MutableMapping

from spacy.tokens import Doc, Span, Token

from .assignment import assigned_sentences
from .edge import Edge
from .graph import EnhancedGraph
from .located import locate, store
from .source import comments_of
from .span_root import span_root
from .storage import DEFAULT_KEY, stored_keys

# Edges, (head, dependent, label) triples, or the result of `to_json()`.
Assignable = Iterable[Edge | tuple[Token | int | None, Token | int, str]] | Mapping[str, object]


class Graphs(MutableMapping[str, EnhancedGraph]):
    """All of a Doc's graphs, by key."""

    def __init__(self, doc: Doc) -> None:
        self._doc = doc

    def __getitem__(self, key: str) -> EnhancedGraph:
        located = locate(self._doc, key)
        if located is None:
            raise KeyError(f"The Doc has no graph {key!r}. It has {list(self)}.")
        return EnhancedGraph(self._doc, located)

    def __setitem__(self, key: str, value: Assignable | None) -> None:
        if not isinstance(key, str):
            raise TypeError(f"The key of a graph is a string, not {key!r}.")
        store(self._doc, key, None if value is None else assigned_sentences(self._doc, key, value))

    def __delitem__(self, key: str) -> None:
        if key not in self:
            raise KeyError(key)
        store(self._doc, key, None)

    def __contains__(self, key: object) -> bool:
        return key in stored_keys(self._doc)

    def __iter__(self) -> Iterator[str]:
        return iter(stored_keys(self._doc))

    def __len__(self) -> int:
        return len(stored_keys(self._doc))

    def __repr__(self) -> str:
        return f"Graphs({list(self)})"


def _doc_graph(doc: Doc) -> EnhancedGraph | None:
    located = locate(doc, DEFAULT_KEY)
    return None if located is None else EnhancedGraph(doc, located)


def _set_doc_graph(doc: Doc, value: Assignable | None) -> None:
    Graphs(doc)[DEFAULT_KEY] = value


def _heads(token: Token) -> tuple[Edge, ...] | None:
    located = locate(token.doc, DEFAULT_KEY)
    return None if located is None else located.edges_at(token, incoming=True)


def _children(token: Token) -> tuple[Edge, ...] | None:
    located = locate(token.doc, DEFAULT_KEY)
    return None if located is None else located.edges_at(token, incoming=False)


def _span_edges(span: Span) -> tuple[Edge, ...] | None:
    located = locate(span.doc, DEFAULT_KEY)
    if located is None:
        return None
    edges = (edge for token in span for edge in located.edges_at(token, incoming=True))
    return tuple(edge for edge in edges if edge.head is None or span.start <= edge.head.i < span.end)


def _span_root(span: Span) -> Token | None:
    located = locate(span.doc, DEFAULT_KEY)
    index = None if located is None else span_root(located.sentences, span.start, span.end)
    return None if located is None or index is None else located.token(span.doc, index)


def register_extensions() -> None:
    # The name is common, and this runs for every pipeline: an application's own extension stays.
    if not Doc.has_extension("graphs"):
        Doc.set_extension("graphs", getter=Graphs)
    Doc.set_extension("enhanced_deps", getter=_doc_graph, setter=_set_doc_graph, force=True)
    Doc.set_extension("conllu_comments", getter=comments_of, force=True)
    Token.set_extension("enhanced_heads", getter=_heads, force=True)
    Token.set_extension("enhanced_children", getter=_children, force=True)
    Span.set_extension("enhanced_deps", getter=_span_edges, force=True)
    Span.set_extension("enhanced_root", getter=_span_root, force=True)
