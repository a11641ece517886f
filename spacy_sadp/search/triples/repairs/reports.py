"""Finds the reports that interrupt or follow a clause, and hangs each on the clause that it qualifies."""

from collections.abc import Sequence
from itertools import groupby

from ..nouns import is_actor
from ..status.reports import is_parenthetical, is_reporting, is_source
from ..syntax import NOMINALS, Vertex
from ..words.classes import classes

_LONGEST_ASIDE = 12


def mend_reports(sentence: Sequence[Vertex]) -> None:
    runs = [list(run) for is_mark, run in groupby(sentence, lambda word: word.is_separator) if not is_mark]
    for run in runs[1:]:
        if 1 < len(run) <= _LONGEST_ASIDE:
            _find_report([word for word in run if word.relation != "punct"])
    for word in sentence:
        if word.children and (is_source(word) or is_parenthetical(word)):
            _place_report(word)


def _find_report(aside: list[Vertex]) -> None:
    """ "The pilot, police suspect, slept", read as an apposition."""
    for place, verb in enumerate(aside):
        if verb.head is None or verb.sense not in classes().reporting:
            continue
        if verb.pos == "NOUN" and verb.relation == "appos" and not verb.dependents("cop"):
            # The parser saw the subject, but not the verb.
            for subject in verb.dependents("nsubj"):
                subject.attach(verb, "compound")
        if verb.dependents("nsubj", "obj", "ccomp", "xcomp", "aux", "cc"):
            continue
        opening = aside[:place]
        if verb is aside[-1] and opening and _is_verb_in_disguise(verb, opening[-1]):
            for modifier in opening[:-1]:
                if modifier.head is verb:
                    modifier.attach(opening[-1], modifier.label)
            verb.pos, verb.tag = "VERB", "VBP"
        tops = [word for word in opening if word.head not in opening and word.pos != "ADV"]
        if is_reporting(verb) and verb.is_finite and len(tops) == 1 and _may_speak(tops[0]):
            verb.move(next((one for one in verb.lineage() if one not in aside), verb.head), "parataxis")
            tops[0].move(verb, "nsubj")
            for word in verb.sentence:
                word.links = [one for one in word.links if one.word is not tops[0] or word is verb]
            return


def _may_speak(noun: Vertex) -> bool:
    is_new = noun.head is not None and noun.relation in ("appos", "compound", "conj", "parataxis")
    return is_new and noun.pos in NOMINALS and not noun.dependents("case", "cc")


def _is_verb_in_disguise(noun: Vertex, subject: Vertex) -> bool:
    """A verb ends in s if its subject does not."""
    if noun.pos != "NOUN" or subject.head is not noun or noun.dependents("case", "cop"):
        return False
    is_many = subject.is_plural or subject.form == "police"
    is_aside = noun.relation in ("appos", "parataxis") and not noun.dependents("conj")
    agrees = is_many != noun.is_plural and not (is_many and noun.dependents("det"))
    return is_aside and agrees and (is_actor(subject) or noun.relation == "parataxis")


def _place_report(report: Vertex) -> None:
    """ "Police believe" and "according to police" go on the clause that they interrupt or follow."""
    if report.head is None:
        for said in report.dependents("parataxis", "conj", "advcl") if report.pos == "VERB" else ():
            if said.has_tense() and not said.dependents("cc", "mark") and not report.dependents("ccomp"):
                said.attach(report, "ccomp")
        return
    host = report.head if report.head.pos == "VERB" else report.head.clause()
    rest = report.sentence[report.extent()[1].position + 1 :]
    if all(word.relation == "punct" for word in rest) and report.is_set_off():
        *_, host = host.lineage()
    elif (pronoun := report.extent()[0].neighbour(-2)) and pronoun.relation == "ref" and pronoun.head:
        # "A man who, police say, stole it".
        relatives = (one for one in pronoun.head.dependents("acl") if one.position > report.position)
        host = next((one for one in relatives if report not in one.lineage()), host)
    if report.pos == "VERB":
        report.links = [link for link in report.links if link.word.head is report]
        if report.tag == "VBN" and report.dependents("nsubj") and not report.dependents("aux"):
            report.make_past()
    for link in report.linked("conj") if report.pos != "VERB" else ():
        report.head.links = [one for one in report.head.links if one.word is not link.word]
    report.attach(host, "parataxis" if report.pos == "VERB" else "obl")
