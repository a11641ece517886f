"""Words in a clause itself that keep it from stating a fact."""

from . import lexicon
from .syntax import SUBJECTS, Vertex

QUESTION = "question"
CONDITIONAL = "conditional"
ALTERNATIVE = "or"


def modals(word: Vertex) -> tuple[str, ...]:
    """Modal verbs and moods, which a conjunct shares only if it has no tense of its own."""
    verbs = [*word.dependents("aux", "cop"), word]
    found = [
        verb.lemma
        for verb in verbs
        if verb.token.tag_ == "MD" or (verb.lemma in lexicon.MODALS and verb.relation == "aux")
    ]
    if not found and any(verb.has_feature("Mood=Cnd") for verb in verbs):
        found.append(CONDITIONAL)
    if any(verb.has_feature("Mood=Imp") for verb in verbs):
        found.append("imperative")
    return tuple(found)


def hedges(word: Vertex) -> tuple[str, ...]:
    return tuple(child.lemma for child in word.dependents("advmod") if child.lemma in lexicon.HEDGES)


def frames(word: Vertex) -> tuple[str, ...]:
    """What qualifies the clause together with all its conjuncts."""
    found = [QUESTION] if _is_question(word) else []
    # The clause of "as long as" hangs on "long".
    hosts = (word, *word.dependents("advmod"))
    if any(condition(child) for host in hosts for child in host.dependents("advcl")):
        found.append(CONDITIONAL)
    if any("according to" in " ".join(child.markers("case")) for child in word.dependents("obl")):
        found.append("according to")
    found += [child.lemma for child in word.dependents("parataxis", "advcl") if _is_report(child)]
    return tuple(found)


def clause_marker(word: Vertex) -> str:
    """The words that introduce an adverbial clause: `because`, `so that`, `when`."""
    adverbs = [child.lemma for child in word.dependents("advmod") if child.lemma in lexicon.TEMPORAL_MARKERS]
    return " ".join(word.markers("mark") or adverbs[:1])


def condition(word: Vertex) -> str | None:
    """The word that makes an adverbial clause a condition. "Had Ann signed" has an unspoken `if`."""
    marker = clause_marker(word)
    if marker in lexicon.CONDITIONS:
        return marker
    if marker == "as" and word.head and word.head.lemma == "long":
        return "as long as"
    if found := next((one for one in word.markers("mark") if one in lexicon.CONDITIONS), None):
        return None if marker.startswith("as ") else found
    return "if" if not marker and _is_inverted(word) else None


def _is_question(word: Vertex) -> bool:
    if any("?" in child.token.text for child in word.dependents("punct")):
        return True
    if word.relation not in ("root", "conj", "parataxis"):
        return False
    asks = any(child.lemma in ("who", "what") for child in word.dependents("nsubj"))
    return (asks and word.relation == "root" and not _has_clause(word)) or _is_inverted(word)


def _has_clause(word: Vertex) -> bool:
    """True in "What Ann said is true", which asks nothing."""
    return any(child.dependents("acl") for child in word.dependents("nsubj"))


def _is_inverted(word: Vertex) -> bool:
    """Whether an auxiliary opens the clause, or follows only a question word."""
    subjects = word.dependents("expl") or word.dependents(*SUBJECTS)
    verbs = word.dependents("aux", "cop") or ([word] if word.lemma == "be" else [])
    if not subjects or not verbs or verbs[0].position > subjects[0].position:
        return False
    before = [one for one in (word, *word.children) if one.position < verbs[0].position]
    return all(
        one.lemma in lexicon.QUESTION_WORDS
        or (one.relation in ("punct", "cc", "discourse", "vocative") and one.lemma != "nor")
        for one in before
    )


def _is_report(word: Vertex) -> bool:
    """True of "said" in "Ann, he said, signed"."""
    return (
        word.lemma in lexicon.REPORTING
        and bool(word.dependents("nsubj"))
        and not word.dependents("obj", "ccomp", "xcomp", "cop")
        and clause_marker(word) in ("", "as")
    )
