"""The parts of an enhanced label: `relation[:subtype][:marker][:case]`, in steps joined by `>`."""

import unicodedata
from collections.abc import Container
from typing import NamedTuple

STEP_SEPARATOR = ">"

# The relations that the UD guidelines extend with an adposition or a conjunction.
MARKED_RELATIONS = frozenset({"acl", "advcl", "conj", "nmod", "obl"})

# Grammatical subtypes that UD treebanks give those relations.
SUBTYPES = frozenset({
    "adv", "agent", "appos", "arg", "attr", "cleft", "cmp", "cmpr", "comp", "desc", "expl", "gmod", "gobj",
    "gsubj", "lmod", "lvc", "mod", "npmod", "obj", "part", "poss", "pred", "relcl", "svc", "tcl", "tmod",
    "unmarked", "xsubj",
})  # fmt: skip

# Values of UD's Case feature. The second set are also common function words (`per`, Italian `tra`).
CASES = frozenset({
    "abe", "abl", "abs", "acc", "add", "ade", "all", "ben", "cau", "cmp", "cns", "dat", "dis", "ela", "equ",
    "erg", "ess", "gen", "ill", "ine", "ins", "lat", "loc", "nom", "sbe", "sbl", "spl", "tem", "voc",
})  # fmt: skip
WORDLIKE_CASES = frozenset({"com", "del", "par", "per", "sub", "sup", "ter", "tra"})

# Dutch `dat` introduces clauses, where a bare case name is hardly ever meant.
_CLAUSAL_RELATIONS = frozenset({"acl", "advcl", "conj"})
_MARKER_CATEGORIES = frozenset({"Ll", "Lm", "Lo", "Mn", "Mc", "Me"})


class Step(NamedTuple):
    """One step of a label, cut around its marker: `obl:arg:v:loc` is ("obl:arg", "v", "loc")."""

    stem: str
    marker: str = ""
    case: str = ""

    def __str__(self) -> str:
        return ":".join(part for part in self if part)


def split_step(step: str, grammatical: Container[str] = ()) -> Step:
    """Find the marker in one step. `grammatical` holds further `relation:part` pairs that have none."""
    relation, *parts = step.split(":")
    if relation not in MARKED_RELATIONS or not parts:
        return Step(step)
    stem = relation
    if parts[0] in SUBTYPES or f"{relation}:{parts[0]}" in grammatical or len(parts) > 2:
        stem += ":" + parts.pop(0)
    if len(parts) > 1:
        if parts[-1] in CASES or parts[-1] in WORDLIKE_CASES or parts[-1] in SUBTYPES or stem != relation:
            return Step(stem, parts[0], ":".join(parts[1:]))
        return Step(f"{stem}:{parts[0]}", parts[1])
    if not parts or f"{relation}:{parts[0]}" in grammatical:
        return Step(step)
    if parts[0] in CASES and relation not in _CLAUSAL_RELATIONS:
        return Step(step)
    return Step(stem, parts[0])


def relation_of(label: str) -> str:
    """The universal relation of the last step: `nsubj` for `conj:and>nsubj:pass`."""
    return label.rpartition(STEP_SEPARATOR)[2].partition(":")[0]


def marker_of(label: str) -> str | None:
    """The adposition or conjunction in the last step: `v` for `obl:v:loc`, None for `nmod:poss`."""
    return split_step(label.rpartition(STEP_SEPARATOR)[2]).marker or None


def is_root_label(label: str) -> bool:
    """Whether the first step is `root`, so that the label belongs on an edge from node 0."""
    return label.partition(STEP_SEPARATOR)[0].partition(":")[0] == "root"


def is_valid_marker(text: str) -> bool:
    """Whether UD allows `text` in a label: runs of lower-case or caseless letters, joined by `_`."""
    return unicodedata.is_normalized("NFC", text) and all(
        word and all(unicodedata.category(character) in _MARKER_CATEGORIES for character in word)
        for word in text.split("_")
    )
