"""Writing tags and the basic tree into spaCy's own token attributes."""

from typing import cast

import numpy as np
from spacy.tokens import Doc
from thinc.types import Ints2d

from ..extensions.tree import set_tree
from .results import DocResult

_WHITESPACE_VALUES = {"POS": "SPACE", "TAG": "_SP", "MORPH": ""}


def annotate(doc: Doc, result: DocResult, *, overwrite: bool, with_tree: bool) -> None:
    if not len(doc):
        return
    words = [i for sentence in result.sentences for i in sentence.tokens]
    for name, word_values in result.attributes.items() if words else ():
        # Many words have no features, so an empty slot in a Doc that has some is no gap to fill.
        if name == "MORPH" and not overwrite and doc.has_annotation(name):
            continue
        _fill(doc, name, dict(zip(words, word_values, strict=True)), overwrite)
    is_parsed = doc.has_annotation("DEP")
    if with_tree and (overwrite or not is_parsed) and all(sentence.tree for sentence in result.sentences):
        set_tree(doc, result.sentences)
    elif not is_parsed:
        flags = np.full(len(doc), -1)
        flags[[0, *(sentence.tokens[0] for sentence in result.sentences[1:])]] = 1
        doc.from_array(["SENT_START"], cast(Ints2d, flags.astype(np.uint64)))


def _fill(doc: Doc, name: str, values: dict[int, str], overwrite: bool) -> None:
    add = doc.vocab.morphology.add if name == "MORPH" else doc.vocab.strings.add
    column = doc.to_array(name)
    ids: dict[str, int] = {}
    for i in range(len(doc)) if overwrite else np.flatnonzero(column == 0).tolist():
        value = values[i] if i in values else _WHITESPACE_VALUES.get(name, doc[i].text)
        if value not in ids:
            ids[value] = add(value)
        column[i] = ids[value]
    doc.from_array([name], cast(Ints2d, column))
