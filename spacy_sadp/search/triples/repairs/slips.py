"""Goes through a sentence, and mends conditions, reports and naming verbs."""

from collections.abc import Sequence

from ..nouns import is_person
from ..status.reports import is_parenthetical, is_source, is_tag
from ..syntax import SUBJECTS, Branch, Vertex
from ..words.classes import classes
from ..words.lexicon import CONDITIONS, words
from .lists import mend_conjunct
from .main_verb import find_main_verb

_CONDITION_PHRASES = sorted((phrase.split() for phrase in CONDITIONS), key=len, reverse=True)
_CONDITION_CUES = words(
    "provided providing assuming supposing presuming long condition event case extent proviso understanding "
    "assumption insofar"
)
# One does these to a claim, so that "the claim that he made" is a relative clause.
_OF_STATEMENTS = words(
    "address bring cite collect describe discuss draw express face file find gather get give have hold issue "
    "make need obtain offer present provide publish raise receive send share spread submit take use want"
)
_NAMING = words(
    "appoint name elect re-elect reelect make declare crown nominate designate proclaim dub call vote choose"
)


def repair(sentence: Sequence[Vertex]) -> None:
    find_main_verb(sentence)
    for word in sentence:
        if word.form in _CONDITION_CUES:
            _gather_condition(word)
        if word.label == "acl:relcl" and word.head:
            _free_complement(word, word.head)
        if word.sense in _NAMING:
            _split_name_from_office(word)
        if word.form == "respectively" and word.head and word.head.clause() is not word:
            word.attach(word.head.clause(), word.label)
        if word.relation == "ccomp" and word.head:
            _return_complement(word, word.head)
        if word.relation == "conj" and word.head:
            mend_conjunct(word, word.head)
        if word.relation == "conj" and is_tag(word):
            word.attach(word.head, "parataxis")
        if word.relation == "conj" and word.head and "that" in word.markers("mark"):
            _join_complements(word, word.head)
    for word in sentence:
        if word.children and (is_source(word) or is_parenthetical(word)):
            _place_report(word)


def _gather_condition(cue: Vertex) -> None:
    """ "Provided that" and "on condition that" come in many shapes. Each becomes one marker of its clause."""
    spoken = [word for word in cue.sentence[max(cue.position - 2, 0) : cue.position + 6] if word.form != ","]
    forms, place = [word.form for word in spoken], spoken.index(cue)
    runs = (
        spoken[start : start + len(phrase)]
        for phrase in _CONDITION_PHRASES
        if cue.form in phrase and (start := place - phrase.index(cue.form)) >= 0
        if forms[start : start + len(phrase)] == phrase
    )
    marker = next(runs, None)
    following = marker and marker[-1].neighbour(1)
    if not marker or not following or any(child.position < cue.position for child in cue.dependents("nsubj")):
        return
    clause = next((word for word in following.lineage() if word.dependents(*SUBJECTS)), None)
    if clause is None or clause.position < cue.position or not clause.has_tense():
        return
    subject = clause.dependents(*SUBJECTS)[0]
    above = next((word for word in clause.lineage() if word is not clause and word not in marker), None)
    if above is None or subject.position < cue.position or cue.dependents("aux"):
        return
    if not any(word.head is clause or word is clause.head for word in marker):
        return
    host = above if above.pos == "VERB" else above.clause()
    clause.attach(host, "advcl")
    for word in marker:
        word.attach(None, "root")
    for word in marker:
        for child in list(word.children):
            child.attach(clause if child.relation in ("punct", "conj") else host, child.label)
    clause.links = [link for link in clause.links if link.word not in marker]
    host.links = [link for link in host.links if link.word not in marker]
    marker[0].attach(clause, "mark")
    for word in marker[1:]:
        word.attach(marker[0], "fixed")


def _free_complement(clause: Vertex, noun: Vertex) -> None:
    """ "The claim that he lied" gives the content of the claim, and is no relative clause."""
    that = noun.neighbour(1)
    if noun.sense not in classes().statements or that is None or that.form != "that":
        return
    if not any(link.word is not noun for link in clause.linked(*SUBJECTS)):
        return
    own = [link for link in clause.linked("obj", "ccomp", "xcomp", "cop") if link.word is not noun]
    has_gap = clause.sense in _OF_STATEMENTS or clause.sense in classes().reporting
    if own or not has_gap:
        clause.links = [link for link in clause.links if link.word is not noun]
        clause.attach(noun, "acl:that")
        if that not in clause.lineage():
            that.attach(clause, "mark")


def _return_complement(clause: Vertex, verb: Vertex) -> None:
    """In "believes the story that he lied", the clause is the story."""
    for noun in verb.dependents("obj"):
        if noun.sense in classes().statements and noun.neighbour(1) in clause.dependents("mark"):
            clause.attach(noun, "acl:that")


def _join_complements(second: Vertex, verb: Vertex) -> None:
    """In "said that A and that B", B is said too."""
    if (said := verb.dependents("ccomp")) and not verb.markers("mark"):
        second.attach(said[0], second.label)
        verb.links.append(Branch(second, "ccomp", "ccomp", second.score))


def _split_name_from_office(verb: Vertex) -> None:
    """ "Appointed Lena Voss chief executive" has two arguments, with nothing to show where one ends."""
    objects, offices = verb.dependents("obj", "iobj"), verb.dependents("xcomp")
    if len(offices) > 1 and not objects and offices[0].pos == "PROPN":
        offices[0].move(verb, "obj")
    if len(objects) != 1 or offices or verb.neighbour(1) is not objects[0].extent()[0]:
        return
    (noun,) = objects
    if noun.pos == "PROPN":
        for office in noun.dependents("appos", "flat"):
            if office.pos == "NOUN" and not office.is_set_off():
                office.move(verb, "xcomp")
    elif noun.sense in classes().people and not noun.dependents("det"):
        name = next((word for word in noun.subtree() if word is verb.neighbour(1)), None)
        if name and name is not noun and name.pos == "PROPN" and is_person(name):
            name.move(verb, "obj")
            noun.move(verb, "xcomp")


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
