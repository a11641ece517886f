"""Lemmas for a batch. The lexicon says which a word may have, and the network chooses among those."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..languages import WordList
from ..networks.settings import LEMMA_CASE, LEMMA_EDIT, TAG_COLUMNS
from .lemmas import EditIndex, find_edit, fitting_casing, lemmatize
from .lexicon import Lexicon, Reading

# A URL, an e-mail address or a host's name.
_ADDRESS = re.compile(r"://|.@.|\w\w\.\w{2,}\.\w\w")
_CACHED_WORDS = 50_000
_LONGEST_ACRONYM = 4
# The network must favour a lemma by these log-odds to outweigh one place in the lexicon's order.
_RANK_WEIGHT = 2.0


class _Choice(NamedTuple):
    edits: np.ndarray  # the network's classes
    priors: np.ndarray | float
    casing: str


class Lemmatizer:
    def __init__(
        self, tags: Mapping[str, Sequence[Any]], lexicon: Lexicon, word_list: WordList | None
    ) -> None:
        self._lexicon, self._word_list = lexicon, word_list
        self._edits = tags[LEMMA_EDIT]
        self._edit_ids, self._index = {edit: i for i, edit in enumerate(self._edits)}, EditIndex(self._edits)
        self._classes = {column: tags.get(column, [""]) for column in (*TAG_COLUMNS, LEMMA_CASE)}
        self._shape = (*map(len, self._classes.values()), 2)
        self._known: dict[tuple[str, int], str | _Choice] = {}

    def __call__(
        self,
        forms: Sequence[str],
        tags: Mapping[str, np.ndarray],
        is_copula: np.ndarray,
        edit_scores: Callable[[np.ndarray], np.ndarray],
    ) -> list[str]:
        """edit_scores: from the numbers of some words to the network's scores (those, edits)."""
        columns = [tags.get(column, 0) for column in self._classes]
        words = zip(forms, np.ravel_multi_index((*columns, is_copula), self._shape).tolist(), strict=True)
        if len(self._known) > _CACHED_WORDS:
            self._known = {}
        known = self._known
        found: list[Any] = [known.get(word) or known.setdefault(word, self._look_up(*word)) for word in words]
        if open_ := [i for i, lemma in enumerate(found) if not isinstance(lemma, str)]:
            for i, scores in zip(open_, edit_scores(np.array(open_)), strict=True):
                edits, priors, casing = found[i]
                found[i] = lemmatize(forms[i], self._edits[edits[(scores[edits] + priors).argmax()]], casing)
        return found

    def _look_up(self, form: str, classes: int) -> str | _Choice:
        if _ADDRESS.search(form):
            return form
        classes, is_copula = divmod(classes, 2)
        names = []
        for column in reversed(self._classes.values()):
            classes, place = divmod(classes, len(column))
            names.append(column[place])
        casing, feats, xpos, upos = names
        lemmas = self._lexicon.lemmas(form, Reading(upos, xpos, feats, bool(is_copula)), self._word_list)
        is_acronym = upos == "PROPN" and form.isupper() and len(form) <= _LONGEST_ACRONYM
        is_new = form.lower() not in self._lexicon.entries
        casing = "keep" if is_acronym and is_new else fitting_casing(casing, form, upos)
        if not lemmas:
            return _Choice(np.flatnonzero(self._index.fitting(form)), 0.0, casing)
        edits = [find_edit(form, lemma) for lemma in lemmas]
        classed = [self._edit_ids[edit] for edit in edits if edit in self._edit_ids]
        if len(classed) < 2 or edits[0] not in self._edit_ids:
            return lemmatize(form, edits[0], casing)
        return _Choice(np.array(classed), -_RANK_WEIGHT * np.arange(len(classed)), casing)
