"""Lemmas as two classes: an edit of the lower-cased form, and a letter case."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..networks.spelling import plain

CASINGS = ("lower", "title", "upper", "keep")
_MIN_STEM = 3
_MAX_WORD = 64


class Edit(NamedTuple):
    cut_start: str = ""
    add_start: str = ""
    cut_end: str = ""
    add_end: str = ""


def find_edit(form: str, lemma: str) -> Edit:
    form, lemma = plain(form).lower(), plain(lemma).lower()
    if form == lemma:
        return Edit()
    at = to = size = 0
    while size < min(len(form), len(lemma)) and form[size] == lemma[size]:
        size += 1
    if size < _MIN_STEM and len(form) <= _MAX_WORD:
        stem = SequenceMatcher(None, form, lemma).find_longest_match()
        if stem.size >= _MIN_STEM:
            at, to, size = stem
    return Edit(form[:at], lemma[:to], form[at + size :], lemma[to + size :])


def find_casing(lemma: str) -> str:
    return next(casing for casing in CASINGS if _recased(lemma, casing) == lemma)


def fitting_casing(casing: str, form: str, upos: str) -> str:
    """The network's casing, unless the word's tag or spelling rules that out."""
    # Auxiliaries are a closed class, so none is a name.
    if upos == "AUX":
        return "lower"
    if upos in ("PROPN", "X"):
        # "McDonald", "iPhone" and "J.M." are spelt with care.
        is_plain = form.islower() or form == form.capitalize() or (form.isupper() and "." not in form[:-1])
        if not is_plain:
            return "keep"
        if casing == "lower" and upos == "PROPN":
            return "title" if form.isupper() else "keep"
    if casing == "upper" and not form.isupper() and upos != "PROPN":
        return "keep"
    return casing


def lemmatize(form: str, edit: Edit, casing: str) -> str:
    # A lemma may not differ from its form in spaces, which NFKC makes of some marks.
    spelled = form if " " in plain(form) else plain(form)
    stem = spelled[len(edit.cut_start) : len(spelled) - len(edit.cut_end)]
    return _recased(edit.add_start + stem + edit.add_end, casing).strip() or form


def _recased(text: str, casing: str) -> str:
    if casing == "lower":
        return text.lower()
    if casing == "title":
        return text.capitalize()
    return text.upper() if casing == "upper" else text


class EditIndex:
    """Finds the edits that fit a form: those that cut only letters which it has."""

    def __init__(self, edits: Sequence[Edit]) -> None:
        self._edits = edits
        self._starts = {edit.cut_start for edit in edits}
        self._ends = {edit.cut_end for edit in edits}
        self._masks: dict[tuple[str, str], np.ndarray] = {}

    @cached_property
    def _longest(self) -> int:
        return max(map(len, self._starts | self._ends), default=0)

    def fitting(self, form: str) -> np.ndarray:
        """A mask of the edits."""
        return self._mask(self._kind(form))

    def _kind(self, form: str) -> tuple[str, str]:
        """The longest start and end of the form that some edit cuts. They decide for all shorter ones."""
        form = plain(form).lower()
        sizes = range(min(len(form), self._longest), 0, -1)
        start = next((form[:size] for size in sizes if form[:size] in self._starts), "")
        end = next((form[-size:] for size in sizes if form[-size:] in self._ends), "")
        return start, end

    def _mask(self, kind: tuple[str, str]) -> np.ndarray:
        if kind not in self._masks:
            start, end = kind
            fits = [start.startswith(edit.cut_start) and end.endswith(edit.cut_end) for edit in self._edits]
            self._masks[kind] = np.array(fits, dtype=bool)
        return self._masks[kind]
