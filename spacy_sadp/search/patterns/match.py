"""What `GraphMatcher.find` returns."""

from spacy.tokens import Span, Token

from ...extensions.edge import Edge
from .doc_graph import DocGraph
from .records import Cell, Columns, MatchJson, Named, match_json
from .results import Found


class KeyedMatchJson(MatchJson):
    key: str | int


class Match:
    """One way in which a sentence satisfies a pattern."""

    __slots__ = ("_found", "_graph", "_pattern", "key")

    def __init__(self, key: str | int, pattern: Named, graph: DocGraph, found: Found) -> None:
        self.key = key
        self._pattern, self._graph, self._found = pattern, graph, found

    @property
    def root(self) -> Token:
        """The word of the pattern's first node."""
        return self._graph.token(self._found.words[0])

    @property
    def tokens(self) -> tuple[Token, ...]:
        """The word of each node that matched, named or not, in the pattern's order."""
        return tuple(map(self._graph.token, self._found.words))

    @property
    def sentence(self) -> Span:
        return self._graph.span

    @property
    def nodes(self) -> dict[str, Token | None]:
        """The named nodes. One in an optional part or an alternative that did not match is None."""
        words = self._found.nodes
        return {
            name: self._graph.token(words[name]) if name in words else None
            for name in self._pattern.node_names
        }

    @property
    def edges(self) -> dict[str, Edge | None]:
        arcs = self._found.edges
        return {
            name: self._graph.edge(arcs[name]) if name in arcs else None for name in self._pattern.edge_names
        }

    def __getitem__(self, name: str) -> Token | Edge | None:
        """The Token or Edge of that name, or None if its part did not match."""
        named = self.nodes | self.edges
        if name not in named:
            raise KeyError(f"The pattern names no {name!r}. It names {list(named)}.")
        return named[name]

    def __contains__(self, name: object) -> bool:
        return name in self._found.nodes or name in self._found.edges

    def __eq__(self, other: object) -> bool:
        return self._identity() == other._identity() if isinstance(other, Match) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        named = "".join(f", {name}={token and token.text!r}" for name, token in self.nodes.items())
        return f"Match({self.key!r}, {self.root.text!r}{named})"

    def to_json(self) -> KeyedMatchJson:
        """Plain data, with offsets into the Doc's text."""
        return {"key": self.key, **match_json(self._graph, self._pattern, self._found, in_sentence=False)}

    def to_record(self) -> dict[str, Cell]:
        """One flat row: each named word's text and offsets, and each named edge's label."""
        return Columns(self._pattern, ["key"]).record([self.key], self.to_json())

    def _identity(self) -> tuple:
        words, nodes, edges = self._found
        sentence = id(self._graph.doc), self._graph.parsed.tokens[0]
        return self.key, sentence, words, tuple(nodes.items()), tuple(edges.items())


class Matches(list[Match]):
    def to_json(self) -> list[KeyedMatchJson]:
        return [match.to_json() for match in self]

    def to_records(self) -> list[dict[str, Cell]]:
        """Rows for `pandas.DataFrame`."""
        return [match.to_record() for match in self]
