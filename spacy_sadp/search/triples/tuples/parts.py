"""The words of a noun phrase, a preposition or a verb group, as a tuple uses them."""

from collections.abc import Iterable

from ..coordination import first_conjunct, shares_auxiliaries
from ..phrases import bounds_of
from ..status import negation
from ..syntax import Branch, Vertex
from ..words.lexicon import HEDGES, words

Words = list[Vertex]

# What follows "of" after these is not there one by one: "a mix of oil and vinegar".
_COLLECTIVES = words("mix mixture blend combination alliance coalition merger union sum ratio pair total")


def phrase_words(link: Branch, predicate: Vertex | None) -> Words:
    start, end = link.bounds or bounds_of(link, predicate)
    return link.word.sentence[start : end + 1]


def shortened(noun: Vertex, phrase: Words, *, keep_of: bool) -> Words:
    """Without the phrases and clauses after the noun."""
    for child in noun.dependents("nmod", "acl", "obl", "advcl", "xcomp", "ccomp"):
        if child.position > noun.position and (child.relation != "nmod" or child.dependents("case")):
            if not (keep_of and child.relation == "nmod" and child.branch.marker == "of"):
                return before(child, phrase, noun)
            phrase = shortened(child, phrase, keep_of=True)
    return phrase


def before(modifier: Vertex, phrase: Words, noun: Vertex) -> Words:
    start = modifier.extent()[0].position
    kept = [word for word in phrase if word.position < start or word is noun]
    while len(kept) > 1 and kept[-1].is_separator and kept[-1].form not in ")]":
        kept.pop()
    return kept


def is_collective(noun: Vertex) -> bool:
    return noun.sense in _COLLECTIVES


def variants(noun: Vertex, phrase: Words) -> list[Words]:
    """ "Economic and social reforms" are economic reforms and social reforms."""
    for owner in (noun, *(one for one in noun.dependents("nmod") if one in phrase)):
        for first in owner.dependents("amod", "compound", "nmod"):
            conjuncts = [one for one in first.dependents("conj") if one in phrase]
            # "A red and white flag" is one flag, and "Trade and Industry" one name.
            is_spread = owner.is_plural or (first.relation == "nmod" and first.position > owner.position)
            is_joint = first.pos == "PROPN" or is_collective(owner) or "between" in first.markers("case")
            if conjuncts and is_spread and not is_joint:
                phrases = [phrase_words(one.branch, None) for one in (first, *conjuncts)]
                start, end = phrases[0][0].position, first.extent()[1].position
                opening = [word for word in phrase if word.position < start]
                closing = [word for word in phrase if word.position > end]
                pairs = zip((first, *conjuncts), phrases, strict=True)
                return [opening + own + closing for one, own in pairs if not negation.is_excluded(one)]
    return [phrase]


def marker_words(link: Branch) -> Words:
    """Its preposition or conjunction, which a conjunct may share."""
    if link.relation not in ("obl", "nmod", "advcl", "acl", "xcomp"):
        return []
    relation = "case" if link.relation in ("obl", "nmod") else "mark"
    first = first_conjunct(link.word)
    markers = link.word.dependents(relation) or (first.dependents(relation) if first else [])
    parts = (part for one in markers if not one.is_possessive_ending for part in one.subtree())
    return in_order(part for part in parts if part.relation != "punct")


def verb_words(head: Vertex, *, negated: bool) -> Words:
    """The verb or copula with its auxiliaries, negation, hedges and particle, its own or shared."""
    group, first = _helpers(head), first_conjunct(head)
    if first and shares_auxiliaries(head) and not head.dependents("aux", "cop"):
        group += [
            one for one in first.dependents("aux", "cop") if one.relation == "aux" or head.pos != "VERB"
        ]
        group += [one for one in first.dependents("advmod") if one.sense in HEDGES]
    if negated and not any(map(negation.is_negator, group)):
        group += [one for one in (first.children if first else ()) if negation.is_negator(one)]
        group += [one for one in head.dependents("cc") if negation.is_negator(one)]
    if head.relation == "root" or head.has_tense():
        group += [one for one in head.dependents("mark") if one.sense == "to"]
    return in_order(group if any(one.relation == "cop" for one in group) else [*group, head])


def _helpers(head: Vertex) -> Words:
    found = []
    for child in head.children:
        if child.relation in ("aux", "cop") or child.is_particle or child.label == "expl:pv":
            found.append(child)
        elif child.relation == "advmod" and (negation.is_negator(child) or child.sense in HEDGES):
            found += child.subtree()
    return found


def in_order(some: Iterable[Vertex]) -> Words:
    return sorted(set(some), key=lambda word: word.position)
