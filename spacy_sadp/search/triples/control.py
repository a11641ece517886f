"""The arguments that a graph leaves unspoken: who does "buying" in "after buying Borel, Norvik left"."""

from collections.abc import Sequence

from .coordination import first_conjunct, shares_subject
from .nouns import is_actor, is_person, without_ending
from .syntax import INFERRED, NOMINALS, SUBJECTS, Branch, Vertex, inferred
from .words.lexicon import words

IMPLIED = "nsubj:implied"

# Participles that act as prepositions or comments, and have no subject in the sentence.
_DANGLING = words(
    "according assuming barring based beginning compared concerning considering depending excluding "
    "following followed given going granted including judging provided providing put regarding speaking "
    "starting taken combined coupled owing pending supposing"
)
# After a comma their subject is the whole clause: "it rose, suggesting that".
_RESULTING = words("indicate suggest imply mean result lead confirm demonstrate reflect cause allow enable")
_SUBJECT_MARKERS = words(
    "after before while whilst since when on upon by despite in through without besides although though once "
    "until if unless instead_of rather_than"
) | {""}
# "Accused Tom of lying", "kept it from falling".
_OBJECT_MARKERS = words("of for from into with")
_OBJECT_CONTROL = words(
    "accuse acquit arrest ban bar blame block charge commend condemn convict credit criticise criticize "
    "deter discourage exclude fine forgive indict jail keep praise prevent prohibit prosecute punish reward "
    "sentence stop sue suspect talk thank trick"
)
# "Called on Tom to resign".
_OBLIQUE_CONTROL = words(
    "call_on call_upon call_for appeal_to plead_with rely_on count_on depend_on prevail_on wait_for "
    "arrange_for"
)
# Whoever has these is the subject of their infinitive: "Norvik's bid to buy", "Norvik in talks to buy".
_INTENTIONS = words("attempt bid deal decision effort failure offer plan promise proposal refusal talk")
_PURPOSE_MARKERS = ("to", "in order to", "so as to")


def is_relative(word: Vertex) -> bool:
    """Whether it describes the noun above it: "the book that Tom wrote", "the book written by Tom"."""
    return word.label.endswith(":relcl") or (
        word.relation == "acl" and not word.dependents("mark", "nsubj", "csubj")
    )


def is_past_participle(word: Vertex) -> bool:
    if word.tag == "VBN":
        return not word.has_dependent("aux", ("have",)) or word.has_dependent("aux", ("be",))
    return not word.glossary.is_english and {"VerbForm=Part", "Tense=Pres"} & word.features == {
        "VerbForm=Part"
    }


def is_passive(word: Vertex) -> bool:
    if word.glossary.is_english and word.tag in ("VB", "VBG", "VBP", "VBZ"):
        return False
    first = first_conjunct(word)
    shares = first and shares_subject(word) and not word.has_tense() and word.tag == "VBN"
    auxiliaries = (*word.children, *(first.children if first and shares else ()))
    if any(":pass" in link.label for link in word.linked(*SUBJECTS)):
        return True
    # A tagger may take the past tense of "Norvik appointed Voss" for a passive participle.
    is_active = word.glossary.is_english and bool(word.linked("obj")) and bool(word.linked(*SUBJECTS))
    return any(one.label == "aux:pass" for one in auxiliaries) or (
        "Voice=Pass" in word.features and not is_active
    )


def is_modal_verb(word: Vertex) -> bool:
    """French "peut" and Russian "может" head their clause, with the verb that matters under them."""
    return word.sense in ("can", "will") and not word.glossary.is_english and bool(word.dependents("xcomp"))


def add_implied_subjects(sentence: Sequence[Vertex]) -> None:
    """From the top down, so that a clause can pass on a subject that it was itself given."""
    pending = [word for word in sentence if word.head is None]
    for word in pending:
        pending += word.children
        if word.head and (asked := _oblique_controllers(word, word.head)):
            word.links = [link for link in word.links if link.relation != "nsubj"] + asked
        elif word.head and word.relation in ("acl", "advcl", "conj", "xcomp") and not word.linked(*SUBJECTS):
            label = f"{IMPLIED}:pass" if is_past_participle(word) and not word.linked("obj") else IMPLIED
            word.links += [
                one._replace(label=label, relation="nsubj") for one in _controllers(word, word.head)
            ]


def _oblique_controllers(word: Vertex, head: Vertex) -> list[Branch]:
    if word.relation == "conj" and head.head and shares_subject(word) and not word.has_tense():
        return _oblique_controllers(head, head.head)
    if word.relation not in ("xcomp", "advcl") or word.dependents(*SUBJECTS):
        return []
    if word.markers("mark") != ["to"] or is_passive(word):
        return []
    return [
        link._replace(label=IMPLIED, relation="nsubj", score=None if link.score is None else INFERRED)
        for link in head.linked("obl")
        if head.position < link.word.position < word.position and is_actor(link.word)
        if f"{head.sense} {link.marker}" in _OBLIQUE_CONTROL
    ]


def _controllers(word: Vertex, head: Vertex) -> list[Branch]:
    if word.pos != "VERB" and not word.dependents("cop"):
        return []
    if word.relation == "xcomp":
        return head.linked(*SUBJECTS) if is_modal_verb(head) else []
    if word.relation == "conj":
        shared = head.linked(*SUBJECTS)
        return shared if all(link.label.startswith(IMPLIED) for link in shared) else []
    is_participle = word.tag in ("VBG", "VBN") or "VerbForm=Part" in word.features
    is_result = word.tag == "VBG" and word.sense in _RESULTING and word.position > head.position
    if is_result and word.is_set_off() and not word.dependents("mark"):
        return []
    if word.relation == "acl" and head.sense in _INTENTIONS and word.markers("mark") == ["to"]:
        owners = [link for link in head.links if link.label in ("nsubj", "nmod:poss") and is_actor(link.word)]
        return [without_ending(link)._replace(score=inferred(link.score)) for link in owners]
    if word.relation == "acl":
        describes = is_relative(word) and is_participle and word.form not in _DANGLING - {"based"}
        # What "was fitted to the equation using a program" does not use it.
        describes = describes and not (
            word.form == "using" and head.relation != "nsubj" and not is_actor(head)
        )
        return [head.branch._replace(score=word.score)] if describes else []
    if word.has_tense() or word.form in _DANGLING or not word.glossary.is_english:
        return []
    return [link._replace(score=inferred(link.score)) for link in _of_adverbial(word, head)]


def _of_adverbial(word: Vertex, head: Vertex) -> list[Branch]:
    marker = " ".join(word.markers("mark"))
    subjects = [link for link in head.linked("nsubj") if link.word.pos in NOMINALS]
    passive, objects = is_passive(head), head.linked("obj")
    if head.dependents("expl"):
        return []
    if marker in _PURPOSE_MARKERS:
        # In "hired Tom to clean", either may be meant.
        unclear = passive or head.dependents("cop") or any(is_person(link.word) for link in objects)
        # "Extends to bribing" tells of no purpose.
        unclear = unclear or (word.tag == "VBG" and not word.dependents("aux"))
        return [] if unclear else [link for link in subjects if is_actor(link.word)]
    if not any(verb.tag in ("VBG", "VBN") for verb in word.verbs()):
        return []
    if marker in _OBJECT_MARKERS and head.sense in _OBJECT_CONTROL:
        return subjects if passive else objects
    if marker not in _SUBJECT_MARKERS:
        return []
    if is_past_participle(word):
        # "Came home exhausted" tells of the subject, but "measured it, expressed in grams" does not.
        return subjects if marker or word.position < head.position or not objects else []
    if marker == "in":
        # "In comparing them, the size matters".
        return [] if passive else [link for link in subjects if is_actor(link.word)]
    if passive:
        # The cells that "were washed after removing the medium" removed nothing.
        unclear = marker == "by" or word.sense == "use"
        return [] if unclear else [link for link in subjects if is_person(link.word)]
    return subjects
