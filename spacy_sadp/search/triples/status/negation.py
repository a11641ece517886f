"""Words that deny a clause, directly or from inside one of its arguments."""

from collections.abc import Iterable

from ..coordination import first_conjunct, shares_auxiliaries, shares_subject
from ..syntax import CLAUSES, Branch, Vertex
from ..words import lexicon


def is_negator(word: Vertex) -> bool:
    """Whether this dependent denies its head: "not", "never", "no longer", but not "not only"."""
    if word.relation not in ("advmod", "aux", "cop", "cc"):
        return False
    if word.sense in lexicon.NEGATORS or "Polarity=Neg" in word.features or "PronType=Neg" in word.features:
        if word.sense == "nor" and word.relation == "advmod" and not word.glossary.is_english:
            # German "noch" is also "still".
            return "Polarity=Neg" in word.features
        return word.sense != "not" or not (_following(word) in lexicon.ADDITIVES or _means_only(word))
    return (word.form in lexicon.NEGATED_ADVERBS or word.sense in lexicon.NEGATED_ADVERBS) and any(
        child.sense in lexicon.NEGATORS for child in word.children
    )


def _means_only(word: Vertex) -> bool:
    """French "ne ... que"."""
    if word.glossary.is_english or word.head is None:
        return False
    near = (one for host in (word.head, *word.head.children) for one in host.dependents("advmod"))
    return [one.sense for one in near if one.sense in ("not", "that")] == ["not", "that"]


def has_negation(word: Vertex) -> bool:
    """Whether the clause of this word has a negation of its own."""
    return (
        any(map(is_negator, word.children))
        or "Polarity=Neg" in word.features
        or word.joint in lexicon.EXCLUDING_MARKERS
        or not lexicon.EXCLUDING_MARKERS.isdisjoint(word.markers("mark"))
    )


def shares_negation(word: Vertex) -> bool:
    """Whether a negation of the first conjunct reaches this one."""
    joint = word.joint
    if joint in ("or", "nor"):
        return shares_subject(word) and (shares_auxiliaries(word) or not word.dependents("aux", "cop"))
    # With no conjunction it is a correction: "is not a doctor, just a nurse".
    return joint == "and" and shares_auxiliaries(word)


def is_excluded(word: Vertex) -> bool:
    """Whether it is named only to be left out: "not Tom", "neither Ann nor Tom", "rather than Tom"."""
    if word.joint in lexicon.EXCLUDING_MARKERS:
        return True
    first = first_conjunct(word)
    if first and first.relation == "conj" and word.joint == "or" and is_excluded(first):
        return True
    if word.dependents("cop"):
        return any(map(is_negator, word.dependents("cc")))
    if any(map(is_negator, word.dependents("cc", "advmod"))):
        return True
    # In "but not the old one", the negation is hung on any word of the phrase, or on the conjunction.
    following = (one.neighbour(1) for one in word.dependents("cc"))
    return any(one and one.sense == "not" and _following(one) not in lexicon.ADDITIVES for one in following)


def is_negative_phrase(word: Vertex) -> bool:
    """Whether it names nothing: "nobody", "no bank", "nobody's bank", or "firm" in "no bank or firm"."""
    if word.sense in lexicon.NEGATIVE_PRONOUNS and _following(word) in lexicon.EXCEPTIVES:
        # "Nothing but praise" is praise, unless the exception is a conjunct with a triple of its own.
        return bool(word.dependents("conj"))
    first = first_conjunct(word)
    if first and word.joint != "but" and not word.dependents("det", "nummod") and _has_no(first):
        return True
    return any(
        _has_no(one) or one.sense in lexicon.NEGATIVE_PRONOUNS or "PronType=Neg" in one.features
        for one in (word, *(child for child in word.children if child.label == "nmod:poss"))
    )


def _has_no(word: Vertex) -> bool:
    # "The no vote".
    if word.has_dependent("det", ("the",)):
        return False
    return any(
        child.sense in lexicon.NEGATIVE_DETERMINERS
        or "PronType=Neg" in child.features
        or (
            child.sense in ("a", "one", "all", "every", "many", "much")
            and child.has_dependent("advmod", ("not",))
        )
        for child in word.dependents("det", "nummod", "amod")
    )


def _following(word: Vertex) -> str:
    following = word.neighbour(1)
    return following.sense if following else ""


def any_denies(links: Iterable[Branch]) -> bool:
    """Whether one of these arguments denies its clause."""
    return any(map(_denies, links))


def _denies(link: Branch) -> bool:
    if link.relation in (*CLAUSES, "advcl"):
        return False
    if link.relation != "obl":
        return is_excluded(link.word) or is_negative_phrase(link.word)
    if link.label == "obl:agent":
        return _denies(link._replace(relation="nsubj"))
    marker = link.marker
    if marker in lexicon.CIRCUMSTANCE_MARKERS or (marker, link.word.sense) in (("in", "time"), ("", "doubt")):
        return False
    return is_negative_phrase(link.word) or link.word.has_dependent("cc", ("neither",))
