"""Writing tags and the basic tree into spaCy's own token attributes."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, cast

import numpy as np
from spacy.tokens import Doc, MorphAnalysis
from spacy.vocab import Vocab
from thinc.types import Ints2d

from ..extensions.tree import tree_columns
from .results import DocResult

_WHITESPACE_VALUES = {"POS": "SPACE", "TAG": "_SP", "MORPH": ""}


class Annotator:
    """For one batch of a vocabulary's Docs. It adds each value to the vocabulary once."""

    def __init__(self, vocab: Vocab, *, overwrite: bool, with_tree: bool) -> None:
        self._overwrite, self._with_tree = overwrite, with_tree
        self._key: Callable[[str], int] = cache(vocab.strings.add)
        self._morph: Callable[[str], MorphAnalysis] = cache(partial(MorphAnalysis, vocab))

    def __call__(self, doc: Doc, result: DocResult) -> None:
        if not len(doc):
            return
        sentences, names = result.packed, [name for name in result.attributes if name != "MORPH"]
        words = [i for sentence in sentences for i in sentence.tokens]
        present = doc.to_array([*names, "MORPH", "DEP"])
        has_morph, is_parsed = present[:, -2].any(), present[:, -1].any()
        values = {name: _for_tokens(doc, words, name, found) for name, found in result.attributes.items()}
        # Many words have no features, so an empty slot in a Doc that has some is no gap to fill.
        if "MORPH" in values and (self._overwrite or not has_morph):
            # `from_array` would parse each token's features anew.
            for token, morph in zip(doc, map(self._morph, values["MORPH"]), strict=True):
                token.morph = morph
        columns: dict[str, Any] = {name: list(map(self._key, values[name])) for name in names}
        if self._with_tree and (self._overwrite or not is_parsed) and all(s.tree.labels for s in sentences):
            heads, labels = tree_columns(len(doc), sentences)
            columns |= {"HEAD": np.array(heads).astype(np.uint64), "DEP": list(map(self._key, labels))}
        elif not is_parsed:
            flags = np.full(len(doc), -1)
            flags[[0, *(sentence.tokens[0] for sentence in sentences[1:])]] = 1
            columns["SENT_START"] = flags.astype(np.uint64)
        table = np.array(list(columns.values()), dtype=np.uint64).T
        if not self._overwrite and (given := present[:, :-2]).any():
            table[:, : len(names)][given != 0] = given[given != 0]
        if columns:
            doc.from_array(list(columns), cast(Ints2d, table))


def _for_tokens(doc: Doc, words: Sequence[int], name: str, values: list[str]) -> list[str]:
    """With a value for whitespace too."""
    if len(words) == len(doc):
        return values
    of_word = dict(zip(words, values, strict=True))
    return [
        of_word[i] if i in of_word else _WHITESPACE_VALUES.get(name, doc[i].text) for i in range(len(doc))
    ]
