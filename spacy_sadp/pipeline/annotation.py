"""Writing tags and the basic tree into spaCy's own token attributes."""

import numpy as np
from spacy.tokens import Doc

from ..extensions.tree import set_tree
from .results import DocResult

_WHITESPACE_VALUES = {"POS": "SPACE", "TAG": "_SP", "MORPH": ""}


def annotate(doc: Doc, result: DocResult, *, overwrite: bool) -> None:
    if not result.sentences:
        return
    words = [i for sentence in result.sentences for i in sentence.tokens]
    for name, word_values in result.attributes.items():
        # Many words have no features, so an empty slot in a Doc that has some is no gap to fill.
        if name == "MORPH" and not overwrite and doc.has_annotation(name):
            continue
        _fill(doc, name, dict(zip(words, word_values, strict=True)), overwrite)
    if overwrite or not doc.has_annotation("DEP"):
        set_tree(doc, result.sentences)


def _fill(doc: Doc, name: str, values: dict[int, str], overwrite: bool) -> None:
    add = doc.vocab.morphology.add if name == "MORPH" else doc.vocab.strings.add
    column = doc.to_array(name)
    ids: dict[str, int] = {}
    for i in range(len(doc)) if overwrite else np.flatnonzero(column == 0).tolist():
        value = values[i] if i in values else _WHITESPACE_VALUES.get(name, doc[i].text)
        if value not in ids:
            ids[value] = add(value)
        column[i] = ids[value]
    doc.from_array([name], column)
