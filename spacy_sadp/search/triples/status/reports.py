"""Who says or believes a clause."""

from ..control import is_passive
from ..nouns import is_actor, is_group, is_person
from ..syntax import SUBJECTS, Vertex
from ..words import lexicon
from ..words.classes import classes
from .qualifier import Qualifier

_TELLING = lexicon.words("tell warn inform assure remind")
_HEARSAY = lexicon.words("allege assert claim quote recount report say state tell")
_REPORTS = lexicon.words("report study poll survey source document lawsuit filing statement")


def is_reporting(verb: Vertex) -> bool:
    reporting = classes().reporting
    return verb.pos in ("VERB", "") and (verb.sense in reporting or verb.sense_with_particles() in reporting)


def is_parenthetical(verb: Vertex) -> bool:
    """True of "said" in "Ann, he said, signed", and in "as he told us": a report with no clause under it."""
    if not (is_reporting(verb) or _is_idiom(verb)) or verb.dependents("ccomp", "xcomp", "cc"):
        return False
    if verb.sense == "go":
        return True
    subjects, marker = verb.dependents("nsubj", "expl"), " ".join(verb.markers("mark"))
    if not subjects:
        # "As reported by the Times".
        has_agent = any(one.label == "obl:agent" for one in verb.children)
        return has_agent and marker == "as" and verb.sense in _HEARSAY
    if marker not in ("", "as") or _follows_semicolon(verb):
        return False
    is_passive_voice = any(one.label == "aux:pass" for one in verb.children)
    if is_passive_voice and not (subjects[0].form == "it" or verb.sense in _TELLING):
        return False
    objects = verb.dependents("obj")
    if objects and not (verb.sense in _TELLING or objects[0].form == "it"):
        return False
    if verb.relation in ("root", "parataxis"):
        return not (is_passive_voice and verb.relation == "root")
    if verb.relation == "advcl" and marker:
        return not verb.dependents("obl") or verb.is_set_off() or verb.extent()[0].position == 0
    # Other labels are a parser's slips, or a true relative clause: "the bill, which he had promised".
    first = verb.extent()[0].neighbour(-1)
    return verb.relation in ("acl", "advcl", "appos", "conj") and bool(first and first.is_separator)


def _is_idiom(verb: Vertex) -> bool:
    """ "It seems", "rumour has it", "so the story goes"."""
    if verb.relation != "parataxis" or verb.sense not in ("seem", "appear", "have", "go"):
        return False
    nouns = {one.sense for one in verb.dependents("nsubj", "expl", "obj")}
    if verb.sense in ("seem", "appear"):
        return nouns == {"it"}
    return not nouns.isdisjoint(("rumour", "rumor", "legend", "word", "story", "argument", "theory"))


def _follows_semicolon(verb: Vertex) -> bool:
    before = verb.extent()[0].neighbour(-1)
    return before is not None and before.form == ";"


def is_tag(verb: Vertex) -> bool:
    """True of "said" in "Ann left; Tom stayed, he said", which may cover more than the clause before it."""
    said = verb.dependents("ccomp")
    return bool(said) and is_reporting(verb) and said[0].position < verb.position and not _is_quoted(said[0])


def _is_quoted(clause: Vertex) -> bool:
    before = clause.extent()[0].neighbour(-1)
    return before is not None and before.form in ('"', "“", "‘", "'")


def is_byline(noun: Vertex) -> bool:
    """True of "police" in "Police: the driver fled"."""
    following = noun.neighbour(1 + len(noun.dependents("flat")))
    if noun.head or noun.linked(*SUBJECTS) or following is None or following.form != ":":
        return False
    return noun.pos in ("NOUN", "PROPN") and (is_person(noun) or is_group(noun) or noun.sense in _REPORTS)


def is_source(noun: Vertex) -> bool:
    """True of "police" in "according to police", and of "view" in "in her view"."""
    if noun.relation not in ("obl", "nmod"):
        return False
    markers = " ".join(noun.spelt_markers("case"))
    if "according to" in (noun.glossary.sense(markers), *noun.markers("case")):
        is_aside = noun.is_set_off() or noun.position < noun.clause().position
        return noun.relation == "obl" and noun.sense not in lexicon.STANDARDS if not is_aside else True
    if markers in ("per", "as per") and noun.glossary.is_english:
        is_aside = noun.is_set_off() or noun.extent()[0].position == 0
        return is_aside and (is_actor(noun) or noun.sense in _REPORTS) and noun.sense != "person"
    return _source_within(noun, markers) is not None


def _source_within(noun: Vertex, marker: str) -> Vertex | None:
    if noun.glossary.sense(f"{marker} {noun.form}") not in lexicon.SOURCE_PHRASES:
        return None
    owners = noun.dependents("nmod")
    # "In view of the cost" names no source.
    is_bare = (
        noun.glossary.is_english
        and not noun.dependents("det")
        and noun.neighbour(-1) in noun.dependents("case")
    )
    return owners[0] if owners and not is_bare else None


def asides(word: Vertex) -> list[Qualifier]:
    """The reports that hang on this clause: "police believe", "according to police"."""
    found = []
    for child in word.children:
        if child.relation == "obl" and is_source(child):
            speaker = _source_within(child, " ".join(child.spelt_markers("case"))) or child
            found.append(Qualifier("according to", child, speaker))
        elif (child.relation in ("parataxis", "advcl") and is_parenthetical(child)) or (
            child.relation == "parataxis" and child.position > word.position and is_tag(child)
        ):
            found.append(report(child, child.lemma_with_particles()))
    return found


def report(governor: Vertex, name: str) -> Qualifier:
    speaker = speaker_of(governor)
    return Qualifier(name, governor, speaker, _is_finding(governor, speaker))


def speaker_of(governor: Vertex) -> Vertex | None:
    """The subject of "said", the agent of "was reported", or the owner of "the claim"."""
    if governor.pos in ("NOUN", "PROPN") and not governor.dependents("cop"):
        owners = (
            link
            for link in governor.linked("nmod")
            if link.label == "nmod:poss" or link.marker in ("by", "from")
        )
        return next((link.word for link in owners), None) if governor.sense in classes().statements else None
    if governor.sense == "be" and (subjects := governor.dependents("nsubj")):
        return speaker_of(subjects[0])
    if is_passive(governor):
        return next((link.word for link in governor.linked("obl") if link.label == "obl:agent"), None)
    subject = next((link.word for link in governor.linked(*SUBJECTS)), None)
    # "Is confident that" and "told" have a speaker; "ensures that" and "is so big that" have none.
    holds_view = governor.pos == "ADJ" and subject is not None and is_actor(subject)
    return subject if holds_view or is_reporting(governor) else None


def _is_finding(governor: Vertex, speaker: Vertex | None) -> bool:
    if governor.sense_with_particles() not in lexicon.FINDING:
        return False
    if speaker is None:
        return is_passive(governor) and governor.sense != "report"
    owners = [child for child in speaker.children if child.label == "nmod:poss"]
    if owners:
        return speaker.sense in lexicon.EVIDENCE and owners[0].form in ("our", "my")
    # "A study found" is someone else's, and "this study" the writer's.
    is_other = speaker.has_dependent("det", ("a", "another", "some")) or speaker.has_dependent(
        "amod", ("previous", "earlier", "early", "other", "recent", "prior", "several", "many")
    )
    return speaker.form in ("our", "my") or (speaker.sense in lexicon.EVIDENCE and not is_other)
