"""Goes through a sentence for every repair, and mends the edges of conditions and complements."""

from collections.abc import Sequence

from ..events import verb_of
from ..nouns import is_group
from ..status.conditions import clause_marker
from ..status.reports import is_tag
from ..syntax import SUBJECTS, Branch, Vertex
from ..words.classes import classes
from ..words.lexicon import CONDITIONS, words
from .lists import mend_conjunct
from .main_verb import find_main_verb
from .offices import NAMING, split_name_from_office
from .reports import mend_reports
from .verb_lists import share_between_verbs

_CONDITION_PHRASES = sorted((phrase.split() for phrase in CONDITIONS), key=len, reverse=True)
_CONDITION_CUES = words(
    "provided providing assuming supposing presuming long condition event case extent proviso understanding "
    "assumption insofar"
)
_ADVERBIAL_MARKERS = words("after although because before since though unless until whereas while")
# Who "recommends asking" does not ask.
_ADVISING = words("advise advocate allow ban discourage encourage forbid permit prohibit recommend suggest")
# One does these to a claim, so that "the claim that he made" is a relative clause.
_OF_STATEMENTS = words(
    "address bring cite collect describe discuss draw express face file find gather get give have hold issue "
    "make need obtain offer present provide publish raise receive send share spread submit take use want"
)


def repair(sentence: Sequence[Vertex]) -> None:
    for word in sentence:
        if word.sense in NAMING:
            split_name_from_office(word)
    find_main_verb(sentence)
    for word in sentence:
        if word.form in _CONDITION_CUES:
            _gather_condition(word)
        if word.head:
            _mend_edge(word, word.head)
    for word in sentence:
        if word.pos == "VERB" and word.dependents("conj"):
            share_between_verbs(word)
    mend_reports(sentence)


def _mend_edge(word: Vertex, head: Vertex) -> None:
    if word.label == "acl:relcl":
        _free_complement(word, head)
        if word.dependents("nsubj"):
            # In "the gene from which the probe came", the gene is no second subject.
            word.links = [link for link in word.links if link.word is not head or link.relation != "nsubj"]
    elif word.relation == "acl" and clause_marker(word) in _ADVERBIAL_MARKERS and word.has_tense():
        word.attach(head.clause(), word.label.replace("acl", "advcl"))
    elif (
        word.relation == "xcomp" and word.tag == "VBG" and head.sense in _ADVISING and not head.linked("obj")
    ):
        word.links = [link for link in word.links if link.relation != "nsubj" or link.word.head is word]
    elif word.label == "nmod:by":
        _return_doer(word, head)
    elif word.relation == "ccomp":
        _return_complement(word, head)
        _return_opening(word, head)
    elif word.label == "advcl:relcl" and head.form in ("whenever", "wherever") and head.head:
        word.attach(head.head, "advcl")
        head.attach(word, "advmod")
    elif word.form == "respectively":
        word.attach(head.clause(), word.label)
    elif word.relation == "conj" and is_tag(word):
        word.attach(head, "parataxis")
    elif word.relation == "conj" and "that" in word.markers("mark"):
        _join_complements(word, head)
    elif word.relation == "conj":
        mend_conjunct(word, head)


def _gather_condition(cue: Vertex) -> None:
    """ "Provided that" and "on condition that" come in many shapes. Each becomes one marker of its clause."""
    near = cue.sentence[max(cue.position - 3, 0) : cue.position + 6]
    spoken = [word for word in near if word.form != "," and not (word.pos == "ADJ" and word.head is cue)]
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
    is_loose = cue.head is clause.head and cue.relation == "advcl" and not cue.dependents("obj", "obl")
    if not (is_loose or any(word.head is clause or word is clause.head for word in marker)):
        return
    host = above if above.pos == "VERB" else above.clause()
    clause.attach(host, "advcl")
    for word in marker:
        word.attach(None, "root")
    for word in marker:
        for child in list(word.children):
            child.attach(clause if child.relation in ("punct", "conj", "amod") else host, child.label)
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


def _return_opening(clause: Vertex, verb: Vertex) -> None:
    """In "On Monday, prices fell, she said", Monday is when they fell."""
    if is_tag(verb):
        for phrase in verb.dependents("obl", "advcl"):
            if phrase.position < clause.position:
                phrase.attach(clause, phrase.label)


def _return_doer(doer: Vertex, theme: Vertex) -> None:
    """In "the destruction of the bridge by the army", the army did not make the bridge."""
    event = theme.head
    is_misplaced = event and theme.label == "nmod:of" and verb_of(event.sense) and not verb_of(theme.sense)
    if is_misplaced and (is_group(doer) or theme.pos == "PROPN"):
        doer.move(event, doer.label)


def _join_complements(second: Vertex, verb: Vertex) -> None:
    """In "said that A and that B", B is said too."""
    if (said := verb.dependents("ccomp")) and not verb.markers("mark"):
        second.attach(said[0], second.label)
        verb.links.append(Branch(second, "ccomp", "ccomp", second.score))
