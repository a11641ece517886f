"""Writing tags and the basic tree into spaCy's own token attributes."""

from collections.abc import Sequence

import numpy as np
from spacy.tokens import Doc

from ..extensions.storage import ParsedSentence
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
        _set_tree(doc, result.sentences)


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


def _set_tree(doc: Doc, sentences: Sequence[ParsedSentence]) -> None:
    positions = np.arange(len(doc))
    words = np.array([i for sentence in sentences for i in sentence.tokens])
    # Unattached whitespace would be a sentence of its own, so it hangs on the word before it.
    heads = words[np.maximum(np.searchsorted(words, positions) - 1, 0)]
    labels = ["dep"] * len(doc)
    for tokens, tree, _ in sentences:
        for token, arc in zip(tokens, tree, strict=True):
            heads[token] = tokens[arc.head - 1] if arc.head else token
            labels[token] = arc.label if arc.head else "ROOT"
    ids = {label: doc.vocab.strings.add(label) for label in set(labels)}
    columns = [(heads - positions).astype(np.uint64), np.array([ids[label] for label in labels], np.uint64)]
    doc.from_array(["HEAD", "DEP"], np.stack(columns, axis=1))
