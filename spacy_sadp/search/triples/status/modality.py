"""Words in a clause itself that keep it from stating a fact."""

from ..syntax import SUBJECTS, Vertex
from ..words import lexicon
from .qualifier import CONDITIONAL

_MOODS = {
    "Mood=Cnd": CONDITIONAL, "Mood=Imp": "imperative", "Mood=Sub": "subjunctive", "Mood=Pot": "can",
    "Mood=Nec": "must", "Mood=Opt": "wish", "Mood=Des": "wish", "Mood=Jus": "imperative", "Mood=Qot": "say",
    "Tense=Fut": "will",
}  # fmt: skip
_PLAIN_AUXILIARIES = lexicon.words("do does did be have get to")


def modals(word: Vertex) -> tuple[str, ...]:
    """Modal verbs and moods, which a conjunct shares only if it has no tense of its own."""
    verbs = word.verbs()
    found = [verb.lemma for verb in verbs if _is_modal(verb, word)]
    if not found:
        found = sorted(_MOODS[feature] for verb in verbs for feature in _MOODS.keys() & verb.features)
    if "to" in word.markers("mark") and (word.relation == "root" or word.has_tense()):
        # A headline, "Norvik to buy Borel", or a plan: "is to buy".
        found.append("to")
    return tuple(found)


def _is_modal(verb: Vertex, head: Vertex) -> bool:
    if verb.tag == "MD" or "VerbType=Mod" in verb.features:
        return verb is not head or verb.glossary.is_english
    # In any language, an auxiliary with an infinitive is nearly always a modal or the future.
    with_infinitive = "VerbForm=Inf" in head.features and not (
        verb.glossary.is_english and (verb.lemma in _PLAIN_AUXILIARIES or verb.tag.startswith("VB"))
    )
    return verb.label == "aux" and (verb.sense in lexicon.MODALS or with_infinitive)


def hedges(word: Vertex) -> tuple[str, ...]:
    # Russian sets "probably" off as a parenthesis.
    found = [one.lemma for one in word.dependents("advmod", "parataxis") if one.sense in lexicon.HEDGES]
    if not word.glossary.is_english:
        phrases = (_spelling(one) for one in word.dependents("advmod", "obl") if one.children)
        found += [one for one in phrases if " " in one and word.glossary.sense(one) in lexicon.HEDGES]
    return tuple(found)


def _spelling(word: Vertex) -> str:
    first, last = word.extent()
    return " ".join(one.form for one in word.sentence[first.position : last.position + 1])


def is_question(word: Vertex) -> bool:
    if any("?" in child.form for child in word.dependents("punct")):
        return True
    if word.relation not in ("root", "conj", "parataxis") or not word.glossary.is_english:
        return False
    asks = any(child.sense in ("who", "what") for child in word.dependents("nsubj"))
    return (asks and word.relation == "root" and not _has_clause(word)) or is_inverted(word)


def _has_clause(word: Vertex) -> bool:
    """True in "What Ann said is true", which asks nothing."""
    return any(child.dependents("acl") for child in word.dependents("nsubj"))


def is_inverted(word: Vertex) -> bool:
    """Whether an auxiliary opens the clause, or follows only a question word."""
    subjects = word.dependents("expl") or word.dependents(*SUBJECTS)
    verbs = word.dependents("aux", "cop") or ([word] if word.sense == "be" else [])
    if not subjects or not verbs or verbs[0].position > subjects[0].position:
        return False
    before = [one for one in (word, *word.children) if one.position < verbs[0].position]
    return all(
        one.sense in lexicon.QUESTION_WORDS
        or (one.relation in ("punct", "cc", "discourse", "vocative") and one.sense != "nor")
        for one in before
    )
