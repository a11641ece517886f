"""The sentences of a Doc or a Span, as patterns see them."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property

from spacy.tokens import Doc, Span, Token

from ...extensions.edge import Edge
from ...extensions.located import LocatedGraph, locate
from ...extensions.storage import ParsedSentence
from ...graph.arcs import Arc
from .attributes import EXTENSION
from .sentence_graph import Place, SentenceGraph

_TOKEN_ATTRIBUTES = {
    **{name: name + "_" for name in ("lemma", "tag", "ent_type", "shape")},
    "upos": "pos_",
}
_ANNOTATIONS = {
    **{"lemma": "LEMMA", "tag": "TAG", "upos": "POS", "morph": "MORPH"},
    **{"ner": "ENT_IOB", "ent_type": "ENT_IOB"},
}


class DocGraph(SentenceGraph):
    def __init__(self, doc: Doc, located: LocatedGraph, parsed: ParsedSentence, words: range) -> None:
        self.doc, self.parsed, self.words = doc, parsed, words
        self._located = located

    def _read_arcs(self) -> Sequence[Arc]:
        words = self.words
        return [
            arc for arc in self.parsed.graph if arc.dependent in words and (arc.head in words or not arc.head)
        ]

    def values(self, attribute: str) -> Sequence[str | None]:
        if attribute == "idx":
            return list(map(str, self.words))
        if attribute == "dep":
            return [self.basic_label(word) for word in self.words]
        if attribute in ("word", "lower"):
            forms = map(self._located.form, self._tokens)
            return list(forms if attribute == "word" else map(str.lower, forms))
        if attribute == "ner":
            return [token.ent_type_ or "O" for token in self._tokens]
        if attribute.startswith(EXTENSION):
            found = [token._.get(attribute.removeprefix(EXTENSION)) for token in self._tokens]
            return [None if value is None else str(value) for value in found]
        name = _TOKEN_ATTRIBUTES.get(attribute, attribute)
        return [str(getattr(token, name)) or None for token in self._tokens]

    def has(self, attribute: str) -> bool:
        """Whether the Doc has the attribute anywhere."""
        if attribute.startswith(EXTENSION):
            return Token.has_extension(attribute.removeprefix(EXTENSION))
        if attribute == "dep":
            return any(sentence.tree for sentence in self._located.sentences)
        return attribute not in _ANNOTATIONS or self.doc.has_annotation(_ANNOTATIONS[attribute])

    def basic_label(self, word: int) -> str | None:
        return self.parsed.tree[word - 1].label if self.parsed.tree else None

    def token(self, word: int) -> Token:
        return self._located.token(self.doc, self.parsed.tokens[word - 1])

    def edge(self, arc: Arc) -> Edge:
        return self._located.edge(self.doc, self.parsed, arc)

    def place(self, word: int) -> Place:
        token = self.token(word)
        tags = token.lemma_ or None, token.pos_ or None, token.tag_ or None
        return Place(token.i, token.idx, token.idx + len(token), self._located.form(token), *tags)

    @property
    def tree(self) -> Sequence[Arc]:
        return self.parsed.tree

    @property
    def span(self) -> Span:
        return self.doc[self.token(self.words[0]).i : self.token(self.words[-1]).i + 1]

    @cached_property
    def text(self) -> str:
        return self.span.text

    @cached_property
    def _tokens(self) -> list[Token]:
        return list(map(self.token, self.words))


def graphs_of(doclike: Doc | Span, key: str) -> list[DocGraph]:
    """A Span that cuts a sentence keeps the words and edges that lie inside it."""
    if not isinstance(doclike, Doc | Span):
        raise TypeError(f"A matcher searches a Doc or a Span, not {type(doclike).__name__}.")
    span = doclike if isinstance(doclike, Span) else doclike[:]
    located = locate(span.doc, key)
    if located is None:
        raise ValueError(
            f'The Doc has no graph {key!r} to search. Parse it first: nlp.add_pipe("sadp_parser"), '
            "or assign doc._.enhanced_deps."
        )
    graphs = []
    for number in located.overlapping(span.start, span.end):
        parsed = located.sentences[number]
        if words := range(
            bisect_left(parsed.tokens, span.start) + 1, bisect_left(parsed.tokens, span.end) + 1
        ):
            graphs.append(DocGraph(span.doc, located, parsed, words))
    return graphs
