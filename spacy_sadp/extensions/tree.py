"""The basic tree as spaCy's own `head` and `dep_`, which also gives the Doc its sentences."""

from collections.abc import Sequence
from typing import cast

import numpy as np
from spacy.tokens import Doc
from thinc.types import Ints2d

from .storage import ParsedSentence


def set_tree(doc: Doc, sentences: Sequence[ParsedSentence]) -> None:
    positions = np.arange(len(doc))
    words = np.array([i for sentence in sentences for i in sentence.tokens] or [0])
    # Unattached whitespace would be a sentence of its own, so it hangs on the word before it.
    heads = words[np.maximum(np.searchsorted(words, positions) - 1, 0)]
    labels = ["dep"] * len(doc)
    for tokens, tree, _ in sentences:
        for token, arc in zip(tokens, tree, strict=True):
            heads[token] = tokens[arc.head - 1] if arc.head else token
            labels[token] = arc.label if arc.head else "ROOT"
    ids = {label: doc.vocab.strings.add(label) for label in set(labels)}
    columns = [(heads - positions).astype(np.uint64), np.array([ids[label] for label in labels], np.uint64)]
    doc.from_array(["HEAD", "DEP"], cast(Ints2d, np.stack(columns, axis=1)))
