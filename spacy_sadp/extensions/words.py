"""The words of a Doc: its tokens, less whitespace."""

import re
from collections.abc import Iterable
from itertools import pairwise

from spacy.tokens import Doc

from .multiwords import real_forms

_LINE_END = re.compile("\r\n|[\n\r\x0b\x0c\x1c-\x1e\x85\u2028\u2029]")
_PARAGRAPH_SEPARATOR = "\u2029"


def line_ends(whitespace: str) -> int:
    """How many lines end in a run of whitespace. Two or more make a blank line."""
    return len(_LINE_END.findall(whitespace)) + whitespace.count(_PARAGRAPH_SEPARATOR)


class DocWords:
    def __init__(self, doc: Doc) -> None:
        self.tokens: list[int] = []
        self.forms: list[str] = []  # in a multi-word token, the words that its tokens stand for
        self.spaced: list[bool] = []  # whether whitespace or the start of the text precedes each word
        self.line_ends: list[int] = []  # how many stand before each word
        gap, strings = " ", doc.vocab.strings
        for i, (key, spaces) in enumerate(doc.to_array(["ORTH", "SPACY"]).tolist()):
            text = strings[key]
            if text.isspace():
                gap += text + " " * spaces
                continue
            self.tokens.append(i)
            self.forms.append(text)
            self.spaced.append(bool(gap))
            self.line_ends.append(line_ends(gap) if gap.strip(" ") else 0)
            gap = " " * spaces
        if real := real_forms(doc):
            self.forms = [real.get(i, form) for i, form in zip(self.tokens, self.forms, strict=True)]

    def __len__(self) -> int:
        return len(self.tokens)

    def paragraphs(self) -> list[slice]:
        """The runs of words between blank lines."""
        starts = [i for i, count in enumerate(self.line_ends) if i == 0 or count > 1]
        return [slice(start, end) for start, end in pairwise([*starts, len(self)])]


class DocBatch(list[Doc]):
    """Docs with their words, so that a parser and its encoder need not both read them."""

    def __init__(self, docs: Iterable[Doc]) -> None:
        super().__init__(docs)
        self.words: list[DocWords] = docs.words if isinstance(docs, DocBatch) else list(map(DocWords, self))
