"""The antecedents of pronouns, where agreement and the graph leave only one likely choice."""

from collections.abc import Iterable, Iterator

from ..nouns import is_amount, is_group, is_person, is_time, is_title
from ..status.quotations import Quotations
from ..status.reports import is_reporting
from ..syntax import NOMINALS, Vertex
from ..text import Text
from ..words.classes import MEN, WOMEN
from ..words.lexicon import words

_KINDS = {
    "he": "he", "him": "he", "his": "he", "she": "she", "her": "she", "it": "it", "its": "it",
    "they": "they", "them": "they", "their": "they",
}  # fmt: skip
# A thing can be the subject of these as well as a firm can.
_STATIVE = words(
    "be have cost contain include weigh measure cover hold mean take last seem become remain show provide "
    "offer allow give make feature involve require cause employ produce comprise"
)
_IMPERSONAL = words("rain snow seem appear happen turn_out matter follow depend take help look feel")
_DONE_TO_FIRMS = words("acquire buy chair establish found head join launch own run sell")
_PLACE_MARKERS = words("in at near across throughout outside inside into")
_LONGEST_CHAIN = 8


class Pronouns:
    def __init__(self, text: Text, quotations: Quotations) -> None:
        self._text, self._quotations = text, quotations

    def antecedent(self, pronoun: Vertex) -> Vertex | None:
        """A noun, found through any pronouns between."""
        word: Vertex | None = pronoun
        for _ in range(_LONGEST_CHAIN):
            if word is None or word.pos != "PRON":
                return word
            word = self._step(word)
        return None

    def _step(self, pronoun: Vertex) -> Vertex | None:
        quotation = self._quotations.around(pronoun)
        if pronoun.form in ("i", "me", "my") and quotation is not None:
            speaker = self._quotations.report(quotation).speaker
            return speaker if speaker and _agrees(speaker, "he") | _agrees(speaker, "she") else None
        kind = _KINDS.get(pronoun.form)
        if kind is None or pronoun.head is None or (kind == "it" and _is_empty(pronoun, pronoun.head)):
            return None
        if pronoun.relation != "nsubj" and pronoun.label != "nmod:poss" and kind in ("it", "they"):
            return self._earlier_object(pronoun, pronoun.head, kind)
        for candidate in self._candidates(pronoun, kind):
            if self._quotations.around(candidate) != quotation or not _agrees(candidate, kind):
                continue
            if (
                candidate.token.i > pronoun.token.i
                or _is_other(pronoun, kind)
                or _is_inside(pronoun, candidate)
            ):
                return None
            rivals = (
                one for one in _between(candidate, pronoun) if self._quotations.around(one) == quotation
            )
            return None if _has_rival(rivals, candidate, pronoun, kind) else candidate
        return None

    def _earlier_object(self, pronoun: Vertex, verb: Vertex, kind: str) -> Vertex | None:
        """ "Bought a car and sold it", "Tom bought a car. He sold it"."""
        subjects = verb.dependents("nsubj")
        earlier = verb.head if verb.relation == "conj" and not subjects else None
        if pronoun.relation == "obj" and verb.head is None and subjects and subjects[0].pos == "PRON":
            subject = self._step(subjects[0])
            earlier = subject.head if subject and subject.relation == "nsubj" else None
        objects = earlier.dependents("obj") if earlier else []
        if len(objects) != 1 or objects[0].token.i >= pronoun.token.i or not _agrees(objects[0], kind):
            return None
        return None if any(_agrees(one, kind) for one in _between(objects[0], pronoun)) else objects[0]

    def _candidates(self, pronoun: Vertex, kind: str) -> Iterator[Vertex]:
        """The subjects of the clauses above it and before those, and then that of the sentence before."""
        own = pronoun.clause()
        for clause in own.lineage():
            if clause is not own or pronoun.label == "nmod:poss":
                subjects = clause.linked("nsubj")
                yield from (link.word for link in subjects[:1] if link.word is not pronoun)
            for opening in clause.dependents("advcl"):
                if opening.position < pronoun.position and opening is not own:
                    yield from opening.dependents("nsubj")
        number = self._text.number_of(pronoun.token.i)
        if number and (kind in ("he", "she") or not self._text.opens_paragraph(number)):
            for top in self._text.sentence(number - 1):
                if top.head is None:
                    for clause in (top, *top.dependents("parataxis", "ccomp")):
                        yield from clause.dependents("nsubj")[:1]


def _is_empty(it: Vertex, verb: Vertex) -> bool:
    """ "It rains", "it is hard to say"."""
    if it.relation != "nsubj":
        return False
    has_clause = verb.linked("csubj", "ccomp", "xcomp", "advcl", "acl")
    is_impersonal = verb.sense_with_particles() in _IMPERSONAL or (verb.pos != "VERB" and is_time(verb))
    return is_impersonal or bool(has_clause and (verb.dependents("cop") or it.label == "nsubj:pass"))


def _is_other(pronoun: Vertex, kind: str) -> bool:
    """In "he took him home" there are two men, and the likeliest antecedent is that of "he"."""
    is_object = pronoun.relation != "nsubj" and pronoun.label != "nmod:poss"
    return is_object and any(_KINDS.get(link.word.form) == kind for link in pronoun.clause().linked("nsubj"))


def _is_inside(pronoun: Vertex, noun: Vertex) -> bool:
    """In "the risk that it breaks", the risk does not break."""
    return any(one.head is noun and one.label in ("acl:that", "ccomp") for one in pronoun.lineage())


def _between(candidate: Vertex, pronoun: Vertex) -> list[Vertex]:
    """The heads of the other noun phrases from the candidate to the pronoun."""
    if candidate.sentence is pronoun.sentence:
        passed = pronoun.sentence[candidate.position : pronoun.position]
    else:
        passed = candidate.sentence[candidate.position :] + pronoun.sentence[: pronoun.position]
    own_subjects = [link.word for link in pronoun.clause().linked("nsubj")]
    return [
        word
        for word in passed
        if word.pos in NOMINALS and word is not candidate and word not in own_subjects
        if word.relation not in ("flat", "compound", "ref", "expl", "appos", "xcomp") and not is_title(word)
        if not word.dependents("cop") and not (word.relation == "conj" and word.head is candidate)
    ]


def _agrees(word: Vertex, kind: str) -> bool:
    if word.pos == "PRON":
        return _KINDS.get(word.form) == kind
    if word.pos not in NOMINALS or is_time(word) or is_amount(word):
        return False
    is_many = word.is_plural or any(one.joint == "and" and one.pos in NOMINALS for one in word.children)
    if kind == "they" or is_many:
        return kind == "they" and is_many
    if kind == "it":
        return not is_person(word) and not any(map(is_person, word.dependents("appos")))
    described = {
        one.sense.rstrip(".")
        for one in (word, *word.children)
        if one.label != "nmod:poss" and one.label != "nmod:of"
    }
    if not described.isdisjoint(WOMEN if kind == "he" else MEN):
        return False
    return is_person(word) or _may_be_surname(word)


def _may_be_surname(word: Vertex) -> bool:
    if word.pos != "PROPN" or word.token.ent_type_ or word.dependents("det", "compound", "amod"):
        return False
    return (
        not word.token.text.isupper()
        and _PLACE_MARKERS.isdisjoint(word.markers("case"))
        and not is_group(word)
    )


def _has_rival(others: Iterable[Vertex], candidate: Vertex, pronoun: Vertex, kind: str) -> bool:
    agreeing = [word for word in others if _agrees(word, kind)]
    # "Lee appointed him, and he served" has two men.
    if any(
        word.pos == "PRON" and word.relation == "obj" and word.head is candidate.head for word in agreeing
    ):
        return True
    rivals = [word for word in agreeing if word.pos != "PRON"]
    if kind in ("he", "she"):
        return any(
            is_person(word) or (word.relation in ("nsubj", "obj", "iobj") and not _is_firm(word))
            for word in rivals
        )
    is_doer = candidate.pos in ("PROPN", "PRON") or is_group(candidate) or is_person(candidate)
    if is_doer and _acts(pronoun):
        # "Norvik opened a mill. It hired workers": only another doer competes.
        return any(
            is_person(word) or (_is_body(word) and word.relation in ("nsubj", "obj", "iobj"))
            for word in rivals
        )
    return any(word.relation in ("nsubj", "obj", "iobj", "obl") or kind == "they" for word in rivals)


def _is_firm(name: Vertex) -> bool:
    """True of "Norvik" in "founded Norvik"."""
    return name.relation == "obj" and name.head is not None and name.head.sense in _DONE_TO_FIRMS


def _is_body(word: Vertex) -> bool:
    return word.pos == "PROPN" or is_group(word)


def _acts(pronoun: Vertex) -> bool:
    verb = pronoun.head
    if pronoun.label == "nmod:poss":
        return True
    if verb is None or verb.pos != "VERB" or pronoun.label != "nsubj" or verb.sense in _STATIVE:
        return False
    return bool(verb.linked("obj", "xcomp")) or is_reporting(verb)
