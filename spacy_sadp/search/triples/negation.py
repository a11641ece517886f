"""Words that deny a clause, directly or from inside one of its arguments."""

from collections.abc import Iterable

from . import lexicon
from .coordination import conjunction, first_conjunct, shares_auxiliaries, shares_subject
from .syntax import CLAUSES, Branch, Vertex


def is_negator(word: Vertex) -> bool:
    """Whether this dependent denies its head: "not", "never", "no longer", but not "not only"."""
    if word.relation not in ("advmod", "aux", "cop", "cc"):
        return False
    if word.lemma in lexicon.NEGATORS or word.has_feature("Polarity=Neg") or word.has_feature("PronType=Neg"):
        return _following(word) not in lexicon.ADDITIVES or word.lemma != "not"
    # "No longer" and "not yet", unlike "not surprisingly" and "no later than May".
    return word.token.text.lower() in (
        "longer",
        "more",
        "yet",
        "once",
        "even",
        "ever",
        "always",
        "quite",
    ) and any(child.lemma in lexicon.NEGATORS for child in word.children)


def has_negation(word: Vertex) -> bool:
    """Whether the clause of this word has a negation of its own."""
    return (
        any(map(is_negator, word.children))
        or word.has_feature("Polarity=Neg")
        or conjunction(word) in lexicon.EXCLUDING_MARKERS
        or not lexicon.EXCLUDING_MARKERS.isdisjoint(word.markers("mark"))
    )


def shares_negation(word: Vertex) -> bool:
    """Whether a negation of the first conjunct reaches this one."""
    joint = conjunction(word)
    if joint in ("or", "nor"):
        return shares_subject(word) and (shares_auxiliaries(word) or not word.dependents("aux", "cop"))
    # With no conjunction it is a correction: "is not a doctor, just a nurse".
    return joint == "and" and shares_auxiliaries(word)


def is_excluded(word: Vertex) -> bool:
    """Whether it is named only to be left out: "not Tom", "neither Ann nor Tom", "rather than Tom"."""
    return conjunction(word) in lexicon.EXCLUDING_MARKERS or any(
        is_negator(child) for child in word.dependents("cc", *(() if word.dependents("cop") else ("advmod",)))
    )


def is_negative_phrase(word: Vertex) -> bool:
    """Whether it names nothing: "nobody", "no bank", "nobody's bank", or "firm" in "no bank or firm"."""
    if word.lemma in lexicon.NEGATIVE_PRONOUNS and _following(word) in lexicon.EXCEPTIVES:
        # "Nothing but praise" is praise, unless the exception is a conjunct with a triple of its own.
        return bool(word.dependents("conj"))
    first = first_conjunct(word)
    if first and conjunction(word) != "but" and not word.dependents("det", "nummod") and _has_no(first):
        return True
    return any(
        _has_no(one) or one.lemma in lexicon.NEGATIVE_PRONOUNS or one.has_feature("PronType=Neg")
        for one in (word, *(child for child in word.children if child.label == "nmod:poss"))
    )


def _has_no(word: Vertex) -> bool:
    return any(
        child.lemma in lexicon.NEGATIVE_DETERMINERS
        or child.has_feature("PronType=Neg")
        or (
            child.lemma in ("a", "one", "all", "every", "many", "much")
            and child.has_dependent("advmod", ("not",))
        )
        for child in word.dependents("det", "nummod", "amod")
    )


def _following(word: Vertex) -> str:
    token = word.token
    return token.nbor().text.lower() if token.i + 1 < len(token.doc) else ""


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
    if marker in lexicon.CIRCUMSTANCE_MARKERS or (marker, link.word.lemma) in (("in", "time"), ("", "doubt")):
        return False
    return is_negative_phrase(link.word) or link.word.has_dependent("cc", ("neither",))
