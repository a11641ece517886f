"""What a conjunct shares with the first of its list."""

from .syntax import SUBJECTS, Vertex

_CHOICES = ("or", "and/or")


def first_conjunct(word: Vertex) -> Vertex | None:
    """The word that this one is coordinated with, if it is not itself the first."""
    return word.head if word.relation == "conj" else None


def is_alternative(word: Vertex) -> bool:
    """Whether it is one side of an "or", so that the text does not say that it holds."""
    return word.joint in _CHOICES or any(child.joint in _CHOICES for child in word.children)


def shares_subject(word: Vertex) -> bool:
    return word.relation == "conj" and not word.dependents(*SUBJECTS)


def shares_auxiliaries(word: Vertex) -> bool:
    """True of "return" in "may sign and return", but not of "returned" in "may sign but returned"."""
    return shares_subject(word) and not word.has_tense()
