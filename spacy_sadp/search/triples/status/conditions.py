"""The clauses and phrases on which another clause depends."""

from ..coordination import shares_auxiliaries
from ..syntax import NOMINALS, Vertex
from ..words import lexicon
from .modality import is_inverted


def clause_marker(word: Vertex) -> str:
    """The sense of the words that introduce an adverbial clause: `because`, `so that`, `when`."""
    if not word.dependents("mark"):
        return next(
            (one.sense for one in word.dependents("advmod") if one.sense in lexicon.TEMPORAL_MARKERS), ""
        )
    spelt = " ".join(word.spelt_markers("mark"))
    return word.glossary.sense(spelt) or " ".join(word.markers("mark")) or spelt


def condition_marker(word: Vertex) -> str | None:
    """The word that makes an adverbial clause a condition. "Had Ann signed" has an unspoken `if`."""
    marker = clause_marker(word)
    # Dutch "als" before a noun is "as".
    if not word.glossary.is_english and word.pos in NOMINALS and not word.dependents("cop"):
        return None
    if marker in lexicon.CONDITIONS:
        return marker.removesuffix(" that")
    if found := next((one for one in word.markers("mark") if one in lexicon.CONDITIONS), None):
        return None if marker.startswith("as ") else found
    if marker in lexicon.RULE_MARKERS and _is_present(word) and word.label != "advcl:relcl":
        return marker
    return "if" if marker in ("", "to") and is_inverted(word) else None


def conditions_of(word: Vertex) -> list[Vertex]:
    """In "may copy and sell it if you pay", a condition on the last verb holds for both."""
    hosts = (
        word,
        *(one for one in word.dependents("conj") if shares_auxiliaries(one)),
        *word.dependents("advmod"),
    )
    found = [child for host in hosts for child in host.dependents("advcl", "obl") if _is_condition(child)]
    return found + [one for one in word.dependents("advmod") if _is_otherwise(one, word)]


def _is_otherwise(adverb: Vertex, verb: Vertex) -> bool:
    """Before the subject it means "if not". In "or otherwise breaks the law" it does not."""
    return adverb.sense == "otherwise" and any(
        adverb.position < one.position for one in verb.dependents("nsubj")
    )


def _is_condition(word: Vertex) -> bool:
    if word.relation == "advcl" and condition_marker(word):
        # The main clause holds "even if".
        return not word.has_dependent("advmod", ("even",))
    if word.form == "extent":
        return word.markers("case") == ["to"] and _is_open(word)
    start = word.extent()[0].position if word.form in ("case", "event", "subject") else word.position
    opening = [one.form for one in word.sentence[start : word.position + 2]]
    return not lexicon.NOUN_CONDITIONS.isdisjoint((" ".join(opening), *word.markers("case")))


def _is_open(extent: Vertex) -> bool:
    """True in "to the extent permitted by law", and not in "to a large extent"."""
    return any(one.position > extent.position for one in extent.dependents("acl", "amod"))


def _is_present(word: Vertex) -> bool:
    """A participle has the tense of the clause above it."""
    if not word.has_tense() and word.head:
        return any(verb.tag in ("VBZ", "VBP", "MD", "VB") for verb in word.head.verbs() if verb.form != "did")
    return any(verb.tag in ("VBZ", "VBP") for verb in word.verbs())
