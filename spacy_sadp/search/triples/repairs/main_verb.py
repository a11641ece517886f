"""Finds the verb of a sentence that was read as one noun phrase."""

from collections.abc import Sequence

from ....english.word_list import possible_lemmas, word_classes
from ..syntax import SUBJECTS, Vertex
from ..words.lexicon import INTRANSITIVE, words

_NOUNS = ("NOUN", "PROPN")
_INNER = ("amod", "compound")
# The noun before these is the doer, even if "heat induced expression" is only a caption.
_CAUSING = words(
    "abolish activate attenuate block catalyse catalyze cause decrease enhance impair increase induce "
    "inhibit mediate prevent promote reduce regulate repress stimulate suppress trigger"
)


def find_main_verb(sentence: Sequence[Vertex]) -> None:
    """In a headline, or where a past tense was taken for a participle."""
    top = next((word for word in sentence if word.head is None), None)
    if top is None or top.dependents("cop"):
        return
    is_closed = sentence[-1].form == "."
    if is_closed and _is_present_tense(top):
        top.pos, top.tag, top.features = "VERB", "VBZ", frozenset()
    if top.pos == "VERB":
        _make_active(top, is_closed=is_closed)
    if top.pos not in _NOUNS or any(word.is_finite and word.relation not in _INNER for word in sentence):
        return
    for verb in sentence[1:]:
        if is_closed and verb.tag == "JJ" and verb.form.endswith("ed"):
            _make_verb(verb)
        if verb.pos != "VERB":
            continue
        is_tensed = is_closed and (verb.is_finite or verb.tag == "VBN")
        if is_tensed and verb.relation in _INNER and verb.head and _split_phrase(top, verb.head, verb):
            return
        is_headline = not is_closed and verb.tag == "VB" and verb.has_dependent("mark", ("to",))
        follows = verb.head in (top, None) and verb.position > top.position
        is_free = follows and not (top.linked(*SUBJECTS) or verb.linked(*SUBJECTS))
        if is_free and (is_headline or (is_tensed and verb.linked("obj", "xcomp"))):
            _promote(verb)
            top.move(verb, "nsubj")
            return


def _is_present_tense(noun: Vertex) -> bool:
    """A bare plural under a singular subject: "the alarm rings"."""
    subjects = noun.dependents("nsubj")
    is_bare = noun.tag == "NNS" and not noun.dependents("det", "case", "nummod", *_INNER)
    agrees = len(subjects) == 1 and subjects[0].tag in ("NN", "NNP")
    return is_bare and agrees and noun.lemma in word_classes()["VERB"].lemmas


def _make_verb(adjective: Vertex) -> None:
    lemma = possible_lemmas(adjective.form, "VERB", "VBN")[0]
    if lemma in _CAUSING:
        adjective.pos, adjective.tag, adjective.lemma, adjective.sense = "VERB", "VBN", lemma, lemma


def _promote(verb: Vertex) -> None:
    verb.move(None, "root")
    if verb.tag == "VBN":
        verb.make_past()


def _make_active(verb: Vertex, *, is_closed: bool) -> None:
    """Only a headline has a passive with no auxiliary, and no verb has an article."""
    subjects = verb.dependents("nsubj")
    objects = [one for one in verb.dependents("obj", "xcomp") if one.pos in _NOUNS]
    # "Voss appointed director" has neither an article nor a name after the verb.
    is_full = verb.sentence[0].pos in ("DET", "PRON") or any(
        one.pos == "PROPN" or one.dependents("det") for one in objects
    )
    is_active = is_full if objects else verb.sense in INTRANSITIVE
    is_bare = not verb.dependents("aux") and all(one.label != "obl:agent" for one in verb.links)
    if is_closed and subjects and is_active and is_bare and verb.tag in ("VBN", "VBD"):
        _as_active(verb)
    before = [one for one in verb.dependents("det", "amod", "compound") if one.position < verb.position]
    if verb.is_finite and not subjects and before and before[-1].pos in _NOUNS:
        _gather(before).move(verb, "nsubj")
    elif is_closed and not subjects and verb.tag in ("VBN", "VBD"):
        # The subject was hung on the object, across the verb.
        strays = [one for noun in objects for one in noun.children if one.position < verb.position]
        if strays and strays[-1].pos in _NOUNS:
            _gather(strays).move(verb, "nsubj")
            _as_active(verb)


def _as_active(verb: Vertex) -> None:
    """The parser's doubt about these edges was doubt about the voice, which is now settled."""
    if verb.tag == "VBN" or any(link.label == "nsubj:pass" for link in verb.links):
        for word in verb.dependents("nsubj", "obj"):
            word.move(verb, word.relation)
    verb.make_past()
    verb.links = [link._replace(label="nsubj") if link.relation == "nsubj" else link for link in verb.links]


def _split_phrase(top: Vertex, noun: Vertex, verb: Vertex) -> bool:
    """ "The protein activated transcription", read as a kind of transcription."""
    strays = [one for one in verb.children if one.pos in _NOUNS]
    before = [one for one in (*noun.children, *strays) if one.position < verb.position]
    before = [one for one in before if one.pos not in ("ADV", "PUNCT")]
    before.sort(key=lambda one: one.position)
    if not before or before[-1].pos not in _NOUNS or verb.position > noun.position:
        return False
    if before[-1].label == "nmod:poss" or any(one.form == "-" for one in verb.children):
        return False
    # A caption has no article: "Paraffin embedded sections of the liver."
    opens = verb.sentence[0].pos == "DET" or any(one.label == "nmod:poss" for one in top.children)
    has_subject = noun.linked(*SUBJECTS) or verb.linked(*SUBJECTS)
    if not (opens or verb.is_finite or has_subject or (verb.sense in _CAUSING and noun is top)):
        return False
    _promote(verb)
    last = _gather(before)
    if noun is not top:
        last.move(noun.head, noun.label)
    (last if noun is top else top).move(verb, "nsubj")
    noun.move(verb, "obj")
    # With no verb in sight, the parser had nothing but the noun to hang these on.
    for phrase in noun.dependents("nmod"):
        if phrase.position > noun.position and phrase.branch.marker not in ("of", ""):
            phrase.move(verb, phrase.label.replace("nmod", "obl"))
    return True


def _gather(words: list[Vertex]) -> Vertex:
    """The last, with the others as its modifiers."""
    for modifier in words[:-1]:
        modifier.attach(words[-1], modifier.label)
    return words[-1]
