"""The Spans of a triple."""

from contextlib import suppress
from typing import Any

from spacy.tokens import Doc, Span, Token

from ...extensions.located import locate
from ...extensions.storage import DEFAULT_KEY


class Phrase(Span):
    """A Span that knows its head word. spaCy would ask the Doc's own tree, which may not be UD."""

    _root: int

    @property
    def root(self) -> Token:
        return self.doc[self._root]

    def __reduce__(self) -> tuple[Any, ...]:
        return phrase, (self.doc, self.start, self.end, self._root)


def phrase(doc: Doc, start: int, end: int, root: int) -> Span:
    span = Phrase(doc, start, end)
    span._root = root
    return span


def one_line(span: Span) -> str:
    # A Doc that was retokenized since may have no graph to read.
    with suppress(ValueError):
        if (located := locate(span.doc, DEFAULT_KEY)) and (multiwords := located.multiwords(span.doc)).forms:
            return " ".join(multiwords.spell(list(span)).split())
    return " ".join(span.text.split())
