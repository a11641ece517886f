"""The basic tree as spaCy's own `head` and `dep_`, which also gives the Doc its sentences."""

from collections.abc import Sequence
from typing import cast

import numpy as np
from spacy.tokens import Doc
from thinc.types import Ints2d

from .storage import PackedSentence, ParsedSentence


def set_tree(doc: Doc, sentences: Sequence[ParsedSentence]) -> None:
    heads, labels = tree_columns(len(doc), [sentence.packed() for sentence in sentences])
    columns = [
        np.array(heads).astype(np.uint64),
        np.array(list(map(doc.vocab.strings.add, labels)), np.uint64),
    ]
    doc.from_array(["HEAD", "DEP"], cast(Ints2d, np.stack(columns, axis=1)))


def tree_columns(size: int, sentences: Sequence[PackedSentence]) -> tuple[list[int], list[str]]:
    """For each of a Doc's tokens, the distance to its head, and its label."""
    heads, labels = [0] * size, [""] * size
    for tokens, tree, _ in sentences:
        for token, (head, _), label in zip(tokens, tree.pairs(), tree.labels, strict=True):
            if head:
                heads[token], labels[token] = tokens[head - 1] - token, label
            else:
                labels[token] = "ROOT"
    if "" in labels:
        # Unattached whitespace would be a sentence of its own, so it hangs on the word before it.
        word = sentences[0].tokens[0] if sentences else 0
        for token, label in enumerate(labels):
            if label:
                word = token
            else:
                heads[token], labels[token] = word - token, "dep"
    return heads, labels
