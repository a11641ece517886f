"""What a conjunct shares with the first of its list."""

from ...graph.labels import marker_of
from .syntax import SUBJECTS, Vertex

_FINITE_TAGS = ("VBD", "VBP", "VBZ", "MD")


def first_conjunct(word: Vertex) -> Vertex | None:
    """The word that this one is coordinated with, if it is not itself the first."""
    return word.head if word.relation == "conj" else None


def conjunction(word: Vertex) -> str | None:
    """What joins a later conjunct to its list. In "A, B or C" that is `or` for B too."""
    first = first_conjunct(word)
    if first is None:
        return None
    for conjunct in first.dependents("conj"):
        if conjunct.position >= word.position:
            if own := conjunct.markers("cc"):
                return own[0]
            if marker := marker_of(conjunct.label):
                return marker.replace("_", " ")
    return None


def is_alternative(word: Vertex) -> bool:
    """Whether it is one side of an "or", so that the text does not say that it holds."""
    return any(conjunction(one) in ("or", "and/or") for one in (word, *word.dependents("conj")))


def shares_subject(word: Vertex) -> bool:
    return word.relation == "conj" and not word.dependents(*SUBJECTS)


def shares_auxiliaries(word: Vertex) -> bool:
    """True of "return" in "may sign and return", but not of "returned" in "may sign but returned"."""
    return shares_subject(word) and not any(map(is_finite, (word, *word.dependents("aux", "cop"))))


def is_finite(word: Vertex) -> bool:
    return word.has_feature("VerbForm=Fin") or word.token.tag_ in _FINITE_TAGS
