"""How far the text asserts each clause. Negation and modality are handed down from above."""

from typing import NamedTuple

from ..control import is_relative
from ..coordination import is_alternative, shares_auxiliaries, shares_subject
from ..syntax import CLAUSES, SUBJECTS, Vertex
from ..words import lexicon
from . import modality, negation, reports
from .conditions import clause_marker, condition_marker, conditions_of
from .qualifier import ALTERNATIVE, CONDITIONAL, QUESTION, Qualifier, Qualifiers


class Status(NamedTuple):
    outer: Qualifiers = ()  # from the clauses above
    denied: bool = False  # by the clause above
    frames: Qualifiers = ()  # of the clause together with its conjuncts
    modals: Qualifiers = ()
    negated: bool = False
    backdrop: Qualifiers = ()  # `outer`, without what holds only of an infinitive or gerund: "wants to"

    @property
    def qualifiers(self) -> Qualifiers:
        return (*self.outer, *self.frames, *self.modals)

    @property
    def is_negative(self) -> bool:
        return self.negated or self.denied


class Scopes:
    """The status of the words of one sentence."""

    def __init__(self) -> None:
        self._known: dict[Vertex, Status] = {}

    def of(self, word: Vertex) -> Status:
        chain = []
        for above in word.lineage():
            if above in self._known:
                break
            chain.append(above)
        for one in reversed(chain):
            self._known[one] = _status(one, self._known[one.head] if one.head else Status())
        return self._known[word]


def _status(word: Vertex, above: Status) -> Status:
    negated = negation.has_negation(word)
    modals = tuple(map(Qualifier, modality.modals(word) + modality.hedges(word)))
    if word.relation == "conj":
        negated = negated or (above.negated and negation.shares_negation(word))
        if shares_auxiliaries(word):
            modals = above.modals + modals
        elif word.head and shares_subject(word) and word.joint != "but":
            modals = (*map(Qualifier, modality.hedges(word.head)), *modals)
    outer, denied = ((), False) if word.head is None else _inherited(word, word.head, above, negated)
    frames = [Qualifier(QUESTION)] if modality.is_question(word) else []
    frames += reports.asides(word)
    frames += [Qualifier(CONDITIONAL, condition) for condition in conditions_of(word)]
    # "Did not sign or return" denies both, and leaves no choice open.
    if is_alternative(word) and not (negated or denied or _has_denying_argument(word)):
        frames.append(Qualifier(ALTERNATIVE))
    backdrop = outer = tuple(dict.fromkeys(outer))
    if word.relation in ("xcomp", "csubj", "advcl") and not word.has_tense():
        backdrop = tuple(one for one in outer if one.word or one in above.backdrop or one in above.frames)
    return Status(outer, denied, tuple(frames), modals, negated, backdrop)


def _inherited(word: Vertex, head: Vertex, above: Status, negated: bool) -> tuple[Qualifiers, bool]:
    if word.relation in ("parataxis", "appos", "ccomp") and reports.is_byline(head):
        return (Qualifier("according to", head, head),), False
    if word.relation == "conj":
        shared = tuple(one for one in above.frames if one.name != ALTERNATIVE)
        # "Pay the fee and you get a key".
        if _is_command(head) and word.joint == "and" and word.has_dependent("nsubj", ("you", "we", "i")):
            shared += (Qualifier(CONDITIONAL),)
        return above.outer + shared, above.denied and word.joint != "but"
    if word.relation == "parataxis":
        return above.outer + tuple(one for one in above.frames if one.name == QUESTION), False
    if word.label == "advcl:relcl":
        return above.qualifiers, above.is_negative and bool(head.dependents("expl"))
    if is_relative(word):
        return _as_relative(word, head, above), False
    if word.relation in (*CLAUSES, "acl") or (word.relation == "advcl" and _is_governed(word)):
        return _as_complement(word, head, above, negated)
    if word.relation == "advcl":
        return _as_adverbial(word, head, above), False
    return (*_within(head, above, word), *_sought(word, head, above)), False


def _is_command(word: Vertex) -> bool:
    return word.head is None and word.tag == "VB" and not word.linked(*SUBJECTS, "aux")


def _sought(noun: Vertex, verb: Vertex, above: Status) -> Qualifiers:
    """The bank of "needs a bank that lends" or "may find a bank that lends" need not exist."""
    if noun.relation == "obj" and verb.sense in lexicon.OBTAINING:
        is_past = any(one.tag == "VBD" for clause in noun.dependents("acl") for one in clause.verbs())
        return () if is_past else above.modals
    sought = f"{verb.sense} {noun.branch.marker}" if noun.relation == "obl" else verb.sense
    return (Qualifier(sought),) if noun.relation in ("obj", "obl") and sought in lexicon.SEEKING else ()


def _is_governed(word: Vertex) -> bool:
    """True of "lying" in "accused Tom of lying"."""
    is_reduced = not (word.has_tense() or word.dependents(*SUBJECTS))
    return is_reduced and clause_marker(word) in ("from", "of", "for", "into", "with", "about")


def _as_relative(word: Vertex, noun: Vertex, above: Status) -> Qualifiers:
    if noun.sense in lexicon.FREE_CHOICE or noun.has_dependent("det", lexicon.FREE_CHOICE):
        return (*_within(noun, above), Qualifier("any"))
    is_set_off = word.is_set_off()
    if not (is_set_off or _is_definite(noun)):
        return _within(noun, above)
    if is_set_off and _is_definite(noun):
        return ()
    # "Police say that he hid the money that he stole" does not vouch for the theft.
    return tuple(one for one in above.outer if one.speaker or is_set_off)


def _as_complement(word: Vertex, head: Vertex, above: Status, negated: bool) -> tuple[Qualifiers, bool]:
    name, sense = head.lemma_with_particles(), head.sense_with_particles()
    reduced = word.relation == "xcomp" or not word.dependents(*SUBJECTS)
    refuses = sense in lexicon.DENYING or (reduced and sense in lexicon.REFUSING)
    refuses = refuses or (sense == "keep" and clause_marker(word) == "from")
    raises = word.relation == "xcomp" or sense in lexicon.NEGATION_RAISING
    if word.relation == "xcomp" and "to" in word.markers("mark"):
        name = lexicon.PERIPHRASES.get(sense, name)
        if sense in ("have", "be") and any(one.has_dependent("advmod", ("yet",)) for one in (head, word)):
            name, refuses = "yet to", True
    if sense == "be" and (subjects := head.dependents("nsubj")):
        name = subjects[0].lemma
    is_claim = word.has_tense() or not reduced or sense in lexicon.CLAIMING
    # To "consider selling" is to think of doing it.
    is_claim = is_claim and (sense, word.tag) != ("consider", "VBG")
    own = reports.report(head, name) if is_claim else Qualifier(name)
    if sense in lexicon.ENTAILING:
        own = Qualifier(name, endorsed=True)
    if "whether" in (markers := word.markers("mark")) or "if" in markers:
        own = Qualifier(name)
    if not (above.is_negative or _has_denying_argument(head)):
        return (*above.qualifiers, own), refuses
    if raises and not refuses and not negated:
        return (*above.qualifiers, own._replace(endorsed=False)), True
    return (*above.qualifiers, Qualifier(f"not {name}", head)), False


def _as_adverbial(word: Vertex, head: Vertex, above: Status) -> Qualifiers:
    frames = (one for one in above.frames if one.name != CONDITIONAL and one.word is not word)
    if word.has_tense():
        frames = (one for one in frames if one.name != ALTERNATIVE)
    outer = (*above.outer, *frames)
    if condition := condition_marker(word):
        return (*outer, Qualifier(condition))
    marker, has_tense = clause_marker(word), word.has_tense()
    is_fronted = word.position < head.position
    # In "wants to leave because Tom lied", the lie is not part of the wish.
    granted = (*above.backdrop, *outer[len(above.outer) :]) if has_tense else outer
    is_result = marker == "so" and has_tense and word.is_set_off() and not modality.modals(word)
    if marker in lexicon.FACTUAL_MARKERS or is_result:
        return granted
    if marker == "before" and not is_fronted and head.sense in lexicon.INTERRUPTING:
        return (*outer, Qualifier(marker))
    if marker in lexicon.TEMPORAL_MARKERS:
        is_unreal = above.modals or above.denied or len(outer) < len(above.outer) + len(above.frames)
        is_unreal = is_unreal or (marker == "before" and above.negated)
        is_past = any(verb.tag == "VBD" for verb in word.verbs()) and marker != "before"
        is_past = is_past and not any(one.name in ("would", CONDITIONAL) for one in above.qualifiers)
        return granted if is_past else (*outer, Qualifier(marker)) if is_unreal else outer
    if marker in ("", "by", "in", "through", "with"):
        # "May cut costs by closing a mill" is one event. "Having closed a mill, it may cut costs" is two.
        if has_tense or (not marker and is_fronted) or (not marker and word.tag == "VBN"):
            return outer + (above.modals if has_tense else ())
        return (*above.qualifiers, *_denial(head, above))
    if marker == "for" and has_tense:
        return outer
    return (*outer, Qualifier(marker.removeprefix("in order ").removeprefix("so as ")))


def _within(head: Vertex, status: Status, word: Vertex | None = None) -> Qualifiers:
    """What qualifies the things that a clause mentions: "has no friend who signed" names no signer.

    Its modals and conditions do not: the unions of "unions representing the drivers will meet" exist.
    """
    frames = (one for one in status.frames if one.name not in (CONDITIONAL, ALTERNATIVE))
    commands = (one for one in status.modals if one.name == "imperative")
    own_condition = [one for one in status.frames if one.name == CONDITIONAL and one.word is word]
    return (
        *status.outer,
        *(one for one in frames if one.word is not (word or head)),
        *commands,
        *(Qualifier("if") for _ in own_condition),
        *_denial(head, status),
    )


def _denial(head: Vertex, status: Status) -> Qualifiers:
    if not status.is_negative:
        return ()
    return (Qualifier("not be" if head.dependents("cop") else f"not {head.lemma_with_particles()}"),)


def _is_definite(noun: Vertex) -> bool:
    """The text takes such a thing for granted, whatever it goes on to say about it."""
    return (
        noun.pos == "PROPN"
        or noun.has_dependent("det", lexicon.DEFINITE)
        or any(child.label == "nmod:poss" or "Definite=Def" in child.features for child in noun.children)
    )


def _has_denying_argument(word: Vertex) -> bool:
    arguments = word.linked("nsubj", "obj", "iobj", "obl")
    return negation.is_negative_phrase(word) or negation.any_denies(
        link for link in arguments if link.word.relation != "conj"
    )
