"""The value of `doc._.enhanced_deps`."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, TypedDict, overload

from spacy.tokens import Doc, Span, Token

from ..versions import GRAPH_FORMAT
from .edge import Edge
from .located import LocatedGraph

if TYPE_CHECKING:
    import networkx


WordJson = dict[str, int | str]  # i, start, end and text


class EdgeJson(TypedDict):
    head: WordJson | None
    dependent: WordJson
    label: str
    score: float | None


class GraphJson(TypedDict):
    format: int
    sentences: list[dict[str, int]]
    edges: list[EdgeJson]
    tree: list[EdgeJson]


class EnhancedGraph(Sequence[Edge]):
    """A Doc's edges, ordered by dependent, then head (root first), then label."""

    def __init__(self, doc: Doc, located: LocatedGraph) -> None:
        self._doc = doc
        self._located = located

    def __len__(self) -> int:
        return len(self._located.arcs)

    @overload
    def __getitem__(self, index: int) -> Edge: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Edge, ...]: ...
    def __getitem__(self, index: int | slice) -> Edge | tuple[Edge, ...]:
        if isinstance(index, slice):
            return tuple(self._located.edge(self._doc, *found) for found in self._located.arcs[index])
        return self._located.edge(self._doc, *self._located.arcs[index])

    def __iter__(self) -> Iterator[Edge]:
        return (self._located.edge(self._doc, sentence, arc) for sentence, arc in self._located.arcs)

    def __eq__(self, other: object) -> bool:
        return (
            list(self) == list(other) if isinstance(other, EnhancedGraph | list | tuple) else NotImplemented
        )

    def __repr__(self) -> str:
        form = self._located.form
        edges = ", ".join(
            f"{edge.label}({'ROOT' if edge.head is None else form(edge.head)}, {form(edge.dependent)})"
            for edge in self[:50]
        )
        return f"EnhancedGraph([{edges}{', ...' if len(self) > 50 else ''}])"

    @property
    def tree(self) -> tuple[Edge, ...]:
        """The basic UD tree, one edge for each word."""
        sentences = self._located.sentences
        return tuple(
            self._located.edge(self._doc, sentence, arc) for sentence in sentences for arc in sentence.tree
        )

    @property
    def sentences(self) -> tuple[Span, ...]:
        """The sentences that were parsed, without whitespace at their ends. No edge leaves its sentence."""
        doc, token = self._doc, self._located.token
        return tuple(
            doc[token(doc, sentence.tokens[0]).i : token(doc, sentence.tokens[-1]).i + 1]
            for sentence in self._located.sentences
        )

    def to_json(self) -> GraphJson:
        """Plain data with character offsets, which can be assigned back to a Doc of the same text."""
        return {
            "format": GRAPH_FORMAT,
            "sentences": [{"start": span.start_char, "end": span.end_char} for span in self.sentences],
            "edges": [_edge_json(edge) for edge in self],
            "tree": [_edge_json(edge) for edge in self.tree],
        }

    def to_records(self) -> list[dict[str, str | float | None]]:
        """One flat row for each edge, as `pandas.DataFrame` takes them. The root's head columns are None."""
        return [
            {
                **self._word_columns("head", edge.head),
                "label": edge.label,
                **self._word_columns("dependent", edge.dependent),
                "relation": edge.relation,
                "marker": edge.marker,
                "score": edge.score,
                "is_basic": edge.is_basic,
            }
            for edge in self
        ]

    def to_networkx(self) -> "networkx.MultiDiGraph":
        """Words as nodes, named by token index, and edges from head to dependent, keyed by label.

        A root node would join all sentences, so root words have `is_root` instead. No value is None, which
        GraphML could not hold: an assigned edge has no `score`.
        """
        import networkx

        graph = networkx.MultiDiGraph()
        for sentence in self._located.sentences:
            for token in (self._located.token(self._doc, i) for i in sentence.tokens):
                tags = {
                    "lemma": token.lemma_,
                    "pos": token.pos_,
                    "tag": token.tag_,
                    "entity": token.ent_type_,
                }
                graph.add_node(token.i, **self._word(token), **tags, is_root=False)
        for edge in self:
            if edge.head is None:
                graph.nodes[edge.dependent.i]["is_root"] = True
                continue
            data = {"label": edge.label, "relation": edge.relation, "is_basic": edge.is_basic}
            score = {} if edge.score is None else {"score": edge.score}
            graph.add_edge(edge.head.i, edge.dependent.i, edge.label, **data, **score)
        return graph

    def _word(self, token: Token) -> WordJson:
        return {**_word_json(token), "text": self._located.form(token)}

    def _word_columns(self, role: str, token: Token | None) -> dict[str, int | str | None]:
        word = {} if token is None else self._word(token)
        return {
            role: word.get("text"),
            **{f"{role}_{name}": word.get(name) for name in ("i", "start", "end")},
        }


def _edge_json(edge: Edge) -> EdgeJson:
    return {
        "head": None if edge.head is None else _word_json(edge.head),
        "dependent": _word_json(edge.dependent),
        "label": edge.label,
        "score": edge.score,
    }


def _word_json(token: Token) -> WordJson:
    return {"i": token.i, "start": token.idx, "end": token.idx + len(token), "text": token.text}
