"""Which of a clause's words go into the subject, the relation and the object of a tuple."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..control import IMPLIED
from ..coordination import first_conjunct, shares_auxiliaries
from ..pairing import examples_of
from ..readings import Reading
from ..status import negation
from ..status.qualifier import QUESTION
from ..status.reports import is_source
from ..syntax import SUBJECTS, Branch, Vertex
from ..words.lexicon import CONDITIONS
from .parts import Words, before, is_collective, marker_words, phrase_words, shortened, variants, verb_words

# How many nouns deep a relation reaches: "led to demands for safety in | the mines".
_DEEPEST_MODIFIER = 2
_LONGEST_CHAIN = 4
_TIME_MARKERS = ("after", "before", "until", "since")


class Wording(NamedTuple):
    relation: Words
    object: Words
    score: float  # of the edges that it rests on beyond those of its triple


def wordings(reading: Reading, *, compact: bool) -> Iterator[tuple[Words, Wording]]:
    """Each with its subject."""
    if not _can_be_worded(reading):
        return
    head = reading.clause.head
    subject, objects, others = _as_in_the_text(reading)
    verb = verb_words(head, negated=reading.status.negated)
    if not compact:
        links = sorted(filter(_is_meant, (*objects, *others)), key=lambda link: link.word.position)
        rest = [word for link in links for word in _with_marker(link, head)]
        yield phrase_words(subject, head), Wording(verb, rest, 1.0)
        return
    subjects = _subjects(subject, head)
    if (there := head.dependents("expl")) and there[0].sense == "there" and not objects:
        subjects, objects = [there[:1]], [subject._replace(relation="obj")]
    for wording in _clause(head, verb, objects, others, _LONGEST_CHAIN):
        yield from ((one, wording) for one in subjects)


def _can_be_worded(reading: Reading) -> bool:
    """False if it is part of another relation, or its words alone would claim what the text does not."""
    head, outer = reading.clause.head, reading.status.outer
    first = first_conjunct(head) if shares_auxiliaries(head) else None
    if _continues(head) or (first and _continues(first)) or reading.status.denied:
        return False
    if any(
        negation.is_excluded(link.word)
        for link in (reading.subject, reading.object)
        if link and link.word is not head
    ):
        return False
    if (
        reading.subject.label.startswith(IMPLIED)
        and head.relation != "acl"
        and outer
        and not outer[-1].speaker
    ):
        return False
    names = [one.name for one in reading.qualifiers]
    return not any(
        name in CONDITIONS or name in (QUESTION, "without") or name.startswith("not ") for name in names
    )


def _continues(verb: Vertex) -> bool:
    """True of "sign" in "wants to sign" and "came to sign"."""
    if verb.pos != "VERB" and not verb.dependents("cop"):
        return False
    is_purpose = verb.relation == "advcl" and "to" in " ".join(verb.markers("mark")).split()
    return verb.relation == "xcomp" or (is_purpose and not verb.dependents(*SUBJECTS))


def _as_in_the_text(reading: Reading) -> tuple[Branch, list[Branch], list[Branch]]:
    """The subject, the objects and the other arguments, with a passive turned back."""
    subject, object_, others = reading.subject, reading.object, reading.obliques
    if not reading.clause.turned or object_ is None:
        return subject, [object_] if object_ else [], others
    agent = subject._replace(relation="obl")
    recipients = [link for link in others if link.relation == "iobj" and link.word.relation == "nsubj"]
    if recipients:
        return recipients[0], [object_], [agent, *(link for link in others if link not in recipients)]
    return object_, [], [agent, *others]


def _subjects(link: Branch, head: Vertex) -> list[Words]:
    phrase = phrase_words(link, head)
    if link.bounds or link.relation == "csubj":
        return [phrase]
    if examples := examples_of(link.word):
        phrase = before(examples[0].word, phrase, link.word)
    return variants(link.word, phrase)


def _is_meant(link: Branch) -> bool:
    return link.relation == "cop" or not negation.is_excluded(link.word)


def _with_marker(link: Branch, head: Vertex) -> Words:
    return [*(marker_words(link) if link.relation != "xcomp" else ()), *phrase_words(link, head)]


def _clause(
    head: Vertex, verb: Words, objects: Sequence[Branch], others: Sequence[Branch], chain: int
) -> Iterator[Wording]:
    """The object, then any complement after it, then each oblique after both."""
    links = [link for link in (*objects, *others) if _is_meant(link)]
    complements = [link for link in links if link.relation in ("xcomp", "ccomp")]
    indirect = [link for link in links if link.relation == "iobj"]
    direct = [link for link in objects if link in links and link not in (*complements, *indirect)]
    if direct and indirect:
        verb = verb + phrase_words(indirect[0], head)
    stems = [verb]
    for link in direct or indirect[:1]:
        # "Helped Ann" holds without "to sign". "Called it" does not without "a lie".
        if not complements or (direct and all(_continues(one.word) for one in complements)):
            yield from _noun(verb, link, head, 1.0, _DEEPEST_MODIFIER, chain)
        stems = [verb + short for short in _shorts(link, head)]
    obliques = [link for link in links if link.relation in ("obl", "advcl")]
    for stem in stems:
        if not complements:
            yield from _obliques(head, stem, obliques, chain, bare=not (direct or indirect))
        for link in complements:
            if _continues(first_conjunct(link.word) or link.word) and chain:
                yield from _onward(stem, link, chain - 1)
            elif link.relation == "ccomp" or link.word.pos == "VERB":
                yield Wording(stem, phrase_words(link, head), 1.0)
            else:
                yield from _noun(stem, link, head, 1.0, _DEEPEST_MODIFIER, chain)
                yield from _obliques(head, stem + _shorts(link, head)[0], obliques, chain, bare=False)


def _obliques(head: Vertex, stem: Words, links: list[Branch], chain: int, *, bare: bool) -> Iterator[Wording]:
    """A verb with no object keeps its first oblique before the others: "was born in Oslo in | 1970"."""
    links = [link for link in links if not is_source(link.word)]
    links += [one for one in head.linked("advcl") if one.marker in _TIME_MARKERS and one.word.has_tense()]
    after = [link for link in links if link.word.position > head.position and link.relation == "obl"]
    lead = min(after, key=lambda link: link.word.position, default=None) if bare else None
    if lead and (lead.label == "obl:agent" or not marker_words(lead)):
        lead = None
    for link in links:
        relation = stem
        if lead and lead.word not in (link.word, first_conjunct(link.word)):
            relation = stem + marker_words(lead) + _shorts(lead, head)[0]
        score = link.score or 1.0
        if link.relation == "obl":
            yield from _noun(relation + marker_words(link), link, head, score, _DEEPEST_MODIFIER, chain)
        elif _continues(link.word) and chain:
            yield from _onward(relation, link, chain - 1)
        else:
            yield Wording(relation + marker_words(link), phrase_words(link, head), score)


def _onward(relation: Words, link: Branch, chain: int) -> Iterator[Wording]:
    """The relation runs on through an infinitive: "wants to buy"."""
    verb, score = link.word, link.score or 1.0
    relation = relation + marker_words(link)
    objects = verb.linked("obj") or [Branch(verb, "cop", "cop", None) for _ in verb.dependents("cop")[:1]]
    others = verb.linked("iobj", "xcomp", "ccomp", "obl")
    others += [one for one in verb.linked("advcl") if _continues(one.word)]
    first = first_conjunct(verb)
    group = verb_words(
        verb, negated=bool(first and negation.has_negation(first) and negation.shares_negation(verb))
    )
    if not objects and not others:
        yield Wording(relation, group, score)
    for some in [[one] for one in objects] or [[]]:
        for wording in _clause(verb, relation + group, some, others, chain):
            yield wording._replace(score=wording.score * score)


def _noun(
    relation: Words, link: Branch, predicate: Vertex | None, score: float, depth: int, chain: int
) -> Iterator[Wording]:
    """The noun as the object, and then each noun that modifies it, with the first in the relation."""
    noun, phrase = link.word, phrase_words(link, predicate)
    if link.bounds:
        yield Wording(relation, phrase, score)
        return
    with_of = shortened(noun, phrase, keep_of=True)
    # "Is able" says nothing without "to sign".
    if not (noun.pos == "ADJ" and link.relation == "cop" and noun.linked("obl", "xcomp", "ccomp")):
        yield from (Wording(relation, one, score) for one in variants(noun, with_of))
    if not depth:
        return
    is_part = noun.pos in ("NUM", "DET", "PRON", "ADJ") or is_collective(noun)
    for modifier in filter(_is_meant, noun.linked("nmod")):
        marker, is_of = marker_words(modifier), modifier.marker == "of"
        if marker and modifier.word.position > noun.position and not (is_of and is_part):
            for stem in variants(noun, shortened(noun, phrase, keep_of=False) if is_of else with_of):
                deeper = score * (modifier.score or 1.0)
                yield from _noun(relation + stem + marker, modifier, None, deeper, depth - 1, chain)
    for clause in noun.linked("acl") if chain else ():
        if clause.marker == "to" and not clause.word.dependents(*SUBJECTS):
            yield from _onward(relation + with_of, clause, chain - 1)


def _shorts(link: Branch, predicate: Vertex) -> list[Words]:
    phrase = phrase_words(link, predicate)
    return [phrase] if link.bounds else variants(link.word, shortened(link.word, phrase, keep_of=True))
