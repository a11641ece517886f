"""How far the text asserts each clause. Negation and modality are handed down from above."""

from typing import NamedTuple

from . import lexicon, modality, negation
from .coordination import conjunction, is_alternative, shares_auxiliaries, shares_subject
from .syntax import CLAUSES, Vertex


class Status(NamedTuple):
    outer: tuple[str, ...] = ()  # from the clauses above
    denied: bool = False  # by the clause above
    frames: tuple[str, ...] = ()
    modals: tuple[str, ...] = ()
    negated: bool = False

    @property
    def qualifiers(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self.outer, *self.frames, *self.modals)))

    @property
    def is_negative(self) -> bool:
        return self.negated or self.denied


class Scopes:
    """The status of the words of one sentence."""

    def __init__(self) -> None:
        self._known: dict[Vertex, Status] = {}

    def of(self, word: Vertex) -> Status:
        chain, above = [], word
        while above not in self._known:
            chain.append(above)
            if above.head is None:
                break
            above = above.head
        for one in reversed(chain):
            self._known[one] = _status(one, self._known[one.head] if one.head else Status())
        return self._known[word]


def _status(word: Vertex, above: Status) -> Status:
    negated = negation.has_negation(word)
    modals = modality.modals(word) + modality.hedges(word)
    if word.relation == "conj":
        negated = negated or (above.negated and negation.shares_negation(word))
        if shares_auxiliaries(word):
            modals = above.modals + modals
        elif word.head and shares_subject(word) and conjunction(word) != "but":
            modals = modality.hedges(word.head) + modals
    outer, denied = ((), False) if word.head is None else _inherited(word, word.head, above, negated)
    frames = modality.frames(word)
    # "Did not sign or return" denies both, and leaves no choice open.
    if is_alternative(word) and not (negated or denied or _has_denying_argument(word)):
        frames += (modality.ALTERNATIVE,)
    return Status(tuple(dict.fromkeys(outer)), denied, frames, modals, negated)


def _inherited(word: Vertex, head: Vertex, above: Status, negated: bool) -> tuple[tuple[str, ...], bool]:
    if word.relation == "conj":
        shared = _without(above.frames, modality.ALTERNATIVE)
        return above.outer + shared, above.denied and conjunction(word) != "but"
    if word.relation == "parataxis":
        return above.outer + tuple(one for one in above.frames if one == modality.QUESTION), False
    if word.label == "advcl:relcl":
        return above.qualifiers, above.is_negative and bool(head.dependents("expl"))
    if is_relative(word):
        if head.lemma in lexicon.FREE_CHOICE or head.has_dependent("det", lexicon.FREE_CHOICE):
            return (*_within(head, above), "any"), False
        return () if _is_definite(head) else _within(head, above), False
    if word.relation in (*CLAUSES, "acl") or word.label == "advcl:from":
        return _as_complement(word, head, above, negated)
    if word.relation == "advcl":
        return _as_adverbial(word, above), False
    return _within(head, above), False


def is_relative(word: Vertex) -> bool:
    """Whether it describes the noun above it: "the book that Tom wrote", "the book written by Tom"."""
    return word.label.endswith(":relcl") or (
        word.relation == "acl" and not word.dependents("mark", "nsubj", "csubj")
    )


def _as_complement(word: Vertex, head: Vertex, above: Status, negated: bool) -> tuple[tuple[str, ...], bool]:
    governor = head.lemma_with_particles()
    reduced = word.relation == "xcomp" or not word.dependents("nsubj", "csubj")
    refuses = governor in lexicon.DENYING or (reduced and governor in lexicon.REFUSING)
    raises = word.relation == "xcomp" or governor in lexicon.NEGATION_RAISING
    if word.relation == "xcomp" and "to" in word.markers("mark"):
        governor = lexicon.PERIPHRASES.get(governor, governor)
    if governor == "be" and (subjects := head.dependents("nsubj")):
        governor = subjects[0].lemma
    if not (above.is_negative or _has_denying_argument(head)):
        return (*above.qualifiers, governor), refuses
    if raises and not refuses and not negated:
        return (*above.qualifiers, governor), True
    return (*above.qualifiers, f"not {governor}"), False


def _as_adverbial(word: Vertex, above: Status) -> tuple[str, ...]:
    outer = above.outer + _without(above.frames, modality.CONDITIONAL, word.lemma)
    if condition := modality.condition(word):
        return (*outer, condition)
    marker = modality.clause_marker(word)
    if marker in lexicon.TEMPORAL_MARKERS or not marker:
        unreal = above.qualifiers or above.denied
        return (*outer, *((marker,) if marker else above.modals)) if unreal else outer
    return outer if marker in lexicon.FACTUAL_MARKERS else (*outer, marker)


def _within(head: Vertex, status: Status) -> tuple[str, ...]:
    """What qualifies the things that a clause mentions: "has no friend who signed" names no signer."""
    if not status.is_negative:
        return status.qualifiers
    return (*status.qualifiers, "not be" if head.dependents("cop") else f"not {head.lemma_with_particles()}")


def _is_definite(noun: Vertex) -> bool:
    """The text takes such a thing for granted, whatever it goes on to say about it."""
    return (
        noun.token.pos_ == "PROPN"
        or noun.has_dependent("det", lexicon.DEFINITE)
        or any(child.label == "nmod:poss" for child in noun.children)
    )


def _has_denying_argument(word: Vertex) -> bool:
    arguments = [link for link in word.links if link.relation in ("nsubj", "obj", "iobj", "obl")]
    return negation.is_negative_phrase(word) or negation.any_denies(
        link for link in arguments if link.word.relation != "conj"
    )


def _without(qualifiers: tuple[str, ...], *unwanted: str) -> tuple[str, ...]:
    return tuple(one for one in qualifiers if one not in unwanted)
