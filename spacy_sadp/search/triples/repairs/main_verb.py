"""Finds the verb of a sentence that was read as one noun phrase."""

from collections.abc import Sequence

from ..syntax import SUBJECTS, Vertex

_NOUNS = ("NOUN", "PROPN")
_INNER = ("amod", "compound")


def find_main_verb(sentence: Sequence[Vertex]) -> None:
    """In a headline, or where a past tense was taken for a participle."""
    top = next((word for word in sentence if word.head is None), None)
    if top is None or top.dependents("cop"):
        return
    is_closed = sentence[-1].form == "."
    if top.pos == "VERB":
        _make_active(top, is_closed=is_closed)
    if top.pos not in _NOUNS or any(word.is_finite and word.relation not in _INNER for word in sentence):
        return
    for verb in sentence[1:]:
        if verb.pos != "VERB" or verb.linked(*SUBJECTS):
            continue
        is_tensed = is_closed and (verb.is_finite or verb.tag == "VBN")
        is_headline = not is_closed and verb.tag == "VB" and verb.has_dependent("mark", ("to",))
        follows = verb.head in (top, None) and verb.position > top.position and not top.linked(*SUBJECTS)
        if follows and (is_headline or (is_tensed and verb.linked("obj", "xcomp"))):
            _promote(verb)
            top.move(verb, "nsubj")
            return
        if is_tensed and verb.relation in _INNER and verb.head and _split_phrase(top, verb.head, verb):
            return


def _promote(verb: Vertex) -> None:
    verb.move(None, "root")
    if verb.tag == "VBN":
        verb.make_past()


def _make_active(verb: Vertex, *, is_closed: bool) -> None:
    """Only a headline has a passive with no auxiliary, and no verb has an article."""
    subjects = verb.dependents("nsubj")
    objects = [one for one in verb.dependents("obj", "xcomp") if one.pos in _NOUNS]
    # "Voss appointed director" has neither an article nor a name after the verb.
    is_full = (
        any(one.pos == "PROPN" or one.dependents("det") for one in objects) or verb.sentence[0].pos == "DET"
    )
    is_transitive = subjects and objects and is_full and all(one.label != "obl:agent" for one in verb.links)
    if is_closed and is_transitive and verb.tag in ("VBN", "VBD") and not verb.dependents("aux"):
        verb.make_past()
        verb.links = [
            link._replace(label="nsubj") if link.relation == "nsubj" else link for link in verb.links
        ]
    before = [one for one in verb.dependents("det", "amod", "compound") if one.position < verb.position]
    if verb.is_finite and not subjects and before and before[-1].pos in _NOUNS:
        _gather(before).move(verb, "nsubj")


def _split_phrase(top: Vertex, noun: Vertex, verb: Vertex) -> bool:
    """ "The protein activated transcription", read as a kind of transcription."""
    strays = [one for one in verb.children if one.pos in _NOUNS]
    before = [one for one in (*noun.children, *strays) if one.position < verb.position]
    before = sorted((one for one in before if one.pos != "ADV"), key=lambda one: one.position)
    if not before or before[-1].pos not in _NOUNS or verb.position > noun.position:
        return False
    if before[-1].label == "nmod:poss" or any(one.form == "-" for one in verb.children):
        return False
    # A caption has no article: "Heat induced expression of the gene."
    opens = verb.sentence[0].pos == "DET" or any(one.label == "nmod:poss" for one in top.children)
    if not (opens or verb.is_finite or noun.linked(*SUBJECTS)):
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
