"""What the noun of an event says: "Norvik's acquisition of Borel"."""

from collections.abc import Iterator

from .clauses import Clause
from .control import is_passive
from .nouns import is_amount, is_time, without_ending
from .status import negation
from .status.qualifier import Qualifier, Qualifiers
from .status.scope import Scopes
from .syntax import INFERRED, Branch, Vertex
from .words.classes import classes
from .words.lexicon import words

# The verb takes the same preposition, or none: "investment in", "attack on".
_PREPOSITIONS = {
    "invest": "in", "merge": "with", "withdraw": "from", "depart": "from", "interact": "with", "win": "over",
    "resign": "from", "contribute": "to", "donate": "to", "participate": "in", "intervene": "in",
}  # fmt: skip
_AS_OBJECT = {"attack": "on", "assault": "on", "raid": "on", "ban": "on", "visit": "to", "support": "for"}
_UNREAL = words(
    "aborted abortive alleged apparent attempted anticipated cancelled expected failed forthcoming future "
    "hypothetical impending intended likely pending planned possible potential proposed prospective "
    "purported putative reported rumoured rumored supposed suspected threatened unsuccessful upcoming any"
)
# An event that is spoken of in these ways took place.
_TAKEN_FOR_GRANTED = words(
    "applaud celebrate complete condemn criticise criticize describe examine explain finalise finalize "
    "finish follow hail mark praise protest recall regret reflect remember welcome witness"
)
_FACTUAL_PREPOSITIONS = words("after since following during because_of due_to despite through with amid by")
_NOT_HAPPENING = words("collapse fail fall_through await depend hinge need require face remain stall")
_TECHNICAL_ENDINGS = ("ylation", "itination")


def events_of(noun: Vertex) -> Iterator[Clause]:
    """Only with both the doer and the thing done, since such a noun alone often names a mere thing."""
    links = noun.linked("nmod") if noun.pos == "NOUN" else []
    if len(links) < 2 or not (verb := verb_of(noun.sense)):
        return
    doers = [link for link in links if link.marker == "by"] or [
        one for one in links if one.label == "nmod:poss"
    ]
    doers = [link for link in doers if not (is_time(link.word) or is_amount(link.word))]
    themes = [
        link for link in links if link.marker in ("of", _AS_OBJECT.get(verb)) and not is_amount(link.word)
    ]
    others = [link for link in links if link.marker == _PREPOSITIONS.get(verb) and not is_time(link.word)]
    if doers and (themes or others):
        # A parser doubts where such phrases belong, but the noun's verb bears it out.
        subjects = [_as(link, "nsubj")._replace(score=link.score and INFERRED) for link in doers]
        obliques = [link._replace(relation="obl") for link in others]
        yield Clause(noun, noun, verb, subjects, [_as(link, "obj") for link in themes], obliques, "noun")


def event_qualifiers(noun: Vertex, scopes: Scopes) -> Qualifiers:
    """ "The planned sale", and the sale that someone "blocked" or "denied", are no facts."""
    own = tuple(Qualifier(one.form) for one in noun.dependents("amod", "det") if one.form in _UNREAL)
    role = noun.head if noun.relation == "conj" and noun.head else noun
    governor = role.head
    if governor is None or role.dependents("cop"):
        return (*scopes.of(noun).qualifiers, *own)
    status, marker = scopes.of(governor.clause()), role.branch.marker if role.relation != "nsubj" else ""
    if role.relation == "nsubj" and not is_passive(governor):
        is_granted = governor.sense_with_particles() not in _NOT_HAPPENING and not status.is_negative
    else:
        is_granted = marker in _FACTUAL_PREPOSITIONS or governor.sense in _TAKEN_FOR_GRANTED
        is_granted = is_granted and not status.is_negative
    is_granted = is_granted and not negation.is_negative_phrase(noun)
    return (*status.qualifiers, *(() if is_granted else (Qualifier(governor.lemma_with_particles()),)), *own)


def verb_of(noun: str) -> str | None:
    return f"{noun.removesuffix('ion')}e" if noun.endswith(_TECHNICAL_ENDINGS) else classes().events.get(noun)


def _as(link: Branch, relation: str) -> Branch:
    return without_ending(link._replace(label=relation, relation=relation))
