"""A stored graph, read once and indexed by token. It holds no reference to its Doc, so it can be cached."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property
from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Token

from ..graph.arcs import Arc
from ..graph.index import EdgeIndex
from ..graph.labels import relation_of
from . import storage
from .absence import Absence
from .edge import Edge
from .multiwords import Multiwords
from .storage import PackedSentence, ParsedSentence

_cache: "WeakKeyDictionary[Doc, dict[str, LocatedGraph | Absence]]" = WeakKeyDictionary()


class LocatedGraph:
    def __init__(self, doc: Doc, key: str, sentences: Sequence[ParsedSentence]) -> None:
        self.sentences = sentences
        self.bounds = storage.token_bounds(doc)
        self.witness = storage.entries_of(doc, key)[0]
        self._indexes: dict[int, EdgeIndex] = {}
        self._multiwords: Multiwords | None = None

    @cached_property
    def arcs(self) -> list[tuple[ParsedSentence, Arc]]:
        return [(sentence, arc) for sentence in self.sentences for arc in sentence.graph]

    def overlapping(self, start: int, end: int) -> range:
        """The numbers of the sentences that the tokens `start:end` touch."""
        first = bisect_left(self.sentences, start, key=lambda sentence: sentence.tokens[-1])
        return range(first, bisect_left(self.sentences, end, key=lambda sentence: sentence.tokens[0]))

    def index(self, number: int) -> EdgeIndex:
        if number not in self._indexes:
            tokens, _, graph = self.sentences[number]
            self._indexes[number] = EdgeIndex(len(tokens), graph)
        return self._indexes[number]

    def edges_at(self, token: Token, *, incoming: bool) -> tuple[Edge, ...]:
        """The edges from the token's heads, or to its dependents."""
        for number in self.overlapping(token.i, token.i + 1):
            sentence, index = self.sentences[number], self.index(number)
            word = bisect_right(sentence.tokens, token.i)
            if sentence.tokens[word - 1] == token.i:
                arcs = (index.incoming if incoming else index.outgoing)[word]
                return tuple(self.edge(token.doc, sentence, arc) for arc in arcs)
        return ()

    def token(self, doc: Doc, index: int) -> Token:
        starts, ends = self.bounds
        if len(doc) == len(starts):
            token = doc[index]
            if token.idx == starts[index] and len(token) == ends[index] - starts[index]:
                return token
        _cache.pop(doc, None)
        raise ValueError("The Doc was retokenized after its graph was read. Read doc._.enhanced_deps again.")

    def multiwords(self, doc: Doc) -> Multiwords:
        if self._multiwords is None:
            self._multiwords = Multiwords(doc)
        return self._multiwords

    def form(self, token: Token) -> str:
        """The word that a token stands for. In German "zum", the token "m" is the word "dem"."""
        return self.multiwords(token.doc).forms.get(token.i) or token.text

    def edge(self, doc: Doc, sentence: ParsedSentence, arc: Arc) -> Edge:
        basic = sentence.tree[arc.dependent - 1] if sentence.tree else None
        return Edge(
            self.token(doc, sentence.tokens[arc.head - 1]) if arc.head else None,
            self.token(doc, sentence.tokens[arc.dependent - 1]),
            arc.label,
            arc.score,
            basic is not None
            and basic.head == arc.head
            and ">" not in arc.label
            and relation_of(basic.label) == relation_of(arc.label),
        )


def locate(doc: Doc, key: str) -> LocatedGraph | None:
    """The Doc's graph. Loops over tokens call this for each one, so a repeat takes constant time."""
    graph = _cache.get(doc, {}).get(key)
    if isinstance(graph, Absence):
        if graph.still_holds(doc, key):
            return None
        graph = None
    if graph is None or len(graph.bounds[0]) != len(doc) or graph.witness not in doc.user_data:
        sentences = storage.read(doc, key)
        if sentences is None:
            _cache.setdefault(doc, {})[key] = Absence(doc)
            return None
        graph = _cache.setdefault(doc, {})[key] = LocatedGraph(doc, key, sentences)
    return graph


def store(doc: Doc, key: str, sentences: Sequence[ParsedSentence] | None) -> None:
    """Set a graph, or with None remove it."""
    if sentences is None:
        _cache.pop(doc, None)
        storage.erase(doc, key)
    else:
        store_packed(doc, key, [sentence.packed() for sentence in sentences])


def store_packed(doc: Doc, key: str, sentences: Sequence[PackedSentence]) -> None:
    _cache.pop(doc, None)
    storage.write(doc, key, sentences)
