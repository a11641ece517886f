"""The words of a Doc: its tokens, less whitespace."""

import re
from collections.abc import Callable, Iterable
from itertools import pairwise

import numpy as np
from spacy.tokens import Doc

from .multiwords import Multiwords

_LINE_END = re.compile("\r\n|[\n\r\x0b\x0c\x1c-\x1e\x85\u2028\u2029]")
_PARAGRAPH_SEPARATOR = "\u2029"


def line_ends(whitespace: str) -> int:
    """How many lines end in a run of whitespace. Two or more make a blank line."""
    return len(_LINE_END.findall(whitespace)) + whitespace.count(_PARAGRAPH_SEPARATOR)


class DocWords:
    def __init__(self, doc: Doc) -> None:
        table: np.ndarray = doc.to_array(["ORTH", "SPACY"])
        keys, spaces = table.reshape(-1, 2).T.tolist()
        text_of: Callable[[int], str] = doc.vocab.strings.__getitem__
        texts = list(map(text_of, keys))
        self.tokens = [i for i, text in enumerate(texts) if not text.isspace()]
        self.forms = texts  # in a multi-word token, the words that its tokens stand for
        self.spaced = list(map(bool, [1, *spaces][:-1]))  # whether whitespace or the start precedes each word
        self.line_ends = [0] * len(self.tokens)  # how many stand before each word
        if len(self.tokens) < len(texts):
            self.forms, self.spaced = [texts[i] for i in self.tokens], [self.spaced[i] for i in self.tokens]
            for word, (before, token) in enumerate(pairwise([-1, *self.tokens])):
                if token > before + 1:
                    gap = "".join(texts[i] + " " * spaces[i] for i in range(before + 1, token))
                    self.spaced[word], self.line_ends[word] = True, line_ends(gap)
        if real := Multiwords(doc).forms:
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
