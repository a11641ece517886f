"""Each thing that a sentence says, with how far it asserts it. A triple and a tuple are two forms of one."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .clauses import Clause, clauses_of
from .coordination import is_alternative
from .events import event_qualifiers, events_of
from .names.appositions import appositions_of
from .pairing import MOST_TRIPLES, Pairing, pairings, size
from .scoring import is_likely
from .status import modality, negation
from .status.qualifier import ALTERNATIVE, Qualifier, Qualifiers
from .status.quotations import Quotations
from .status.scope import Scopes, Status
from .syntax import CLAUSES, Branch, Vertex
from .words.lexicon import NEAR_NEGATORS


class Reading(NamedTuple):
    clause: Clause
    subject: Branch
    object: Branch | None
    obliques: list[Branch]
    status: Status  # of the clause, whatever its arguments
    negated: bool
    qualifiers: Qualifiers


def readings_of(sentence: Sequence[Vertex], quotations: Quotations) -> Iterator[Reading]:
    clauses = [
        clause
        for word in sentence
        if word.links
        for source in (clauses_of, appositions_of, events_of)
        for clause in source(word)
    ]
    spread = sum(map(size, clauses)) <= MOST_TRIPLES
    respectively = next((word for word in sentence if word.sense == "respectively"), None)
    scopes = Scopes()
    for clause in clauses:
        status = _status(clause, scopes)
        qualifiers = _quoted(clause, status.qualifiers, quotations)
        negated = status.is_negative or any(
            link.relation in ("advmod", "cc") and link.word.sense in ("not", "never", "nor")
            for link in clause.remnants
        )
        for pairing in pairings(clause, respectively, spread=spread):
            if not is_likely(pairing.subject, pairing.object):
                continue
            arguments = (*pairing.subjects, *pairing.objects, *pairing.obliques)
            denied = negated or negation.any_denies(one for one in arguments if _has_say(one, clause))
            doubts = _doubts(pairing, clause, denied=denied)
            yield Reading(clause, *pairing[:3], status, denied, (*qualifiers, *map(Qualifier, doubts)))


def _has_say(link: Branch, clause: Clause) -> bool:
    """In "took the pen, not the cup that broke", the cup is left out of the taking alone."""
    is_antecedent = any(one.head is link.word and one.relation == "acl" for one in clause.head.lineage())
    return not (is_antecedent and negation.is_excluded(link.word))


def _status(clause: Clause, scopes: Scopes) -> Status:
    if clause.kind == "clause":
        return scopes.of(clause.head)
    if clause.kind == "noun":
        return Status(event_qualifiers(clause.head, scopes))
    return Status(modals=tuple(map(Qualifier, modality.hedges(clause.head))))


def _quoted(clause: Clause, qualifiers: Qualifiers, quotations: Quotations) -> Qualifiers:
    """With the report of the quotation that it stands in, unless the sentence's own syntax gave that."""
    number = quotations.around(clause.head)
    # He "borrowed" the car all the same.
    if number is None or (clause.head.head is None and quotations.around(clause.subjects[0].word) is None):
        return qualifiers
    if any(
        one.word is not None and quotations.around(one.word) is None and one.speaker for one in qualifiers
    ):
        return qualifiers
    return (quotations.report(number), *qualifiers)


def _doubts(pairing: Pairing, clause: Clause, *, denied: bool) -> Iterator[str]:
    """What arguments leave open: "Ann or Tom", "Ann and perhaps Tom", "hardly anyone"."""
    if clause.kind == "apposition":
        return
    # "Almost nothing" and "almost no bank" leave room for some.
    for link in (*pairing.subjects, *pairing.objects) if denied else ():
        if negation.is_negative_phrase(link.word):
            yield from (
                hedge for one in (link.word, *link.word.dependents("det")) for hedge in modality.hedges(one)
            )
    # "Ann or Tom did not sign" still leaves a choice. "Did not see Ann or Tom" does not.
    if not denied:
        arguments = [*pairing.subjects, *pairing.objects, *pairing.obliques]
    else:
        arguments = [] if negation.any_denies(pairing.subjects) else [*pairing.subjects]
    for link in arguments:
        if link.word is not clause.head:
            if is_alternative(link.word):
                yield ALTERNATIVE
            if link.relation not in (*CLAUSES, "advcl"):
                is_conjunct = link.word.relation == "conj"
                hedges = modality.hedges(link.word)
                yield from (
                    one for one in hedges if is_conjunct or link.word.glossary.sense(one) in NEAR_NEGATORS
                )
