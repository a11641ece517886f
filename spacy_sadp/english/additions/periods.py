"""Abbreviations at the end of a sentence and inside one, so that the model learns which is which."""

from itertools import pairwise
from random import Random
from string import ascii_uppercase

from .. import lexicon
from ..words import split_text
from .draft import NAME, NOUN, NUMBER, Draft, Node

_FIRMS = ("Inc.", "Corp.", "Ltd.", "Co.", "Jr.", "Sr.", "Bros.", "Ave.", "St.", "Rd.")
_PLACES = ("U.S.", "U.K.", "U.S.", "U.N.", "E.U.", "U.S.A.", "U.A.E.")
_AFTER_A_TIME = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday", "EST", "GMT")
_TITLES = sorted(
    {title.title() for title in lexicon.AMBIGUOUS_TITLES}
    | {"Lt", "Col", "Capt", "Sgt", "Maj", "Brig", "Prof", "Dr", "Asst", "Rev", "Hon", "Gov", "Sen", "Supt"}
)
_VOWELS = "aeiou"


def end_in_abbreviation(draft: Draft, following: str, random: Random) -> bool:
    """Its period is the sentence's too, and is a word of its own only if the tokenizer cuts it off.

    following: the text of the next sentence.
    """
    if len(draft) < 3 or not draft.has_stop or draft[-1].word.form != "." or draft.under(draft[-1]):
        return False
    last, root = draft[-2], draft.root
    kind = random.choices(["letter", "time", "place", "list"], [5, 2, 2, 1])[0]
    if last.word.upos == "PROPN" and random.random() < 0.6:
        added = [Node.new(random.choice(_FIRMS), NAME, "nmod:desc", _name_start(last))]
    elif kind == "letter" and last.word.xpos in ("NN", "NNP"):
        added = [Node.new(random.choice(ascii_uppercase) + ".", NAME, "flat", _name_start(last))]
        if random.random() < 0.7:
            draft.drop(draft.under(last, "det"))
    elif kind == "list" and last.word.xpos == "NNS":
        first = last.head if last.label == "conj" else last
        added = [Node.new("etc.", "NOUN FW Abbr=Yes|Number=Plur", "conj", first)]
        added.insert(0, Node.new(",", "PUNCT ,", "punct", added[0]))
    elif root.word.upos == "VERB" and last.word.form.isalnum() and kind in ("time", "place"):
        added = _time(root, random) if kind == "time" else _place(root, random)
    else:
        return False
    if kind in ("time", "place") and added[-1].word.form.endswith("m.") and random.random() < 0.25:
        # Here the sentence goes on.
        added.append(Node.new(random.choice(_AFTER_A_TIME), NAME, "nmod:unmarked", added[-1], False))
        last.spaced = True
        draft[-1:-1] = added
        return True
    last.spaced = added[0].word.form != ","
    stop = draft.pop()
    draft += added
    final = draft[-1]
    if split_text(f"{final.word.form} {following}")[0][0] != final.word.form:
        final.word.form, final.spaced = final.word.form[:-1], False
        draft.append(stop)
    if len(final.word.lemma) == 2:
        final.word.lemma = final.word.lemma[0]
    return True


def abbreviate(draft: Draft, random: Random) -> bool:
    """Shorten a word before a name or a number, or give a name titles or an initial."""
    names = [node for node in draft if node.word.upos == "PROPN" and draft.under(node, "flat")]
    if names and random.random() < 0.6:
        name = random.choice(names)
        place = draft.index(name)
        if random.random() < 0.3:
            draft.insert(place + 1, Node.new(random.choice(ascii_uppercase) + ".", NAME, "flat", name))
            return True
        if draft.under(name, "nmod:desc", "compound", "amod", "det"):
            return False
        long_words = [node.word.form.title() for node in draft if _can_be_shortened(node)]
        for _ in range(random.choices([1, 2], [3, 2])[0]):
            is_known = random.random() < 0.5 or not long_words
            form = random.choice(_TITLES) if is_known else _shortened(random.choice(long_words), random)
            draft.insert(place, title := Node.new(form, NAME, "nmod:desc", name))
            _add_period(draft, title)
        return True
    words = [
        node
        for node, after in pairwise(draft[:-1])
        if _can_be_shortened(node) and node.spaced and not after.word.form[0].islower()
        if after.word.form[0].isalnum()
    ]
    if not words:
        return False
    node = random.choice(words)
    node.word.form, node.word.lemma = _shortened(node.word.form, random), "_"
    _add_period(draft, node)
    return True


def _can_be_shortened(node: Node) -> bool:
    form = node.word.form
    return len(form) > 6 and form.isalpha() and node.word.upos in ("NOUN", "PROPN", "ADJ", "VERB")


def _shortened(word: str, random: Random) -> str:
    """Its start, up to a consonant, or three of its consonants."""
    consonants = [letter for letter in word[1:] if letter not in _VOWELS]
    if random.random() < 0.25 and len(consonants) > 1:
        return word[0] + random.choice(consonants[:-1]) + consonants[-1]
    ends = [end for end in (3, 4, 5) if word[end - 1] not in _VOWELS]
    return word[: random.choice(ends or [4])]


def _add_period(draft: Draft, node: Node) -> None:
    place = draft.index(node) + 1
    if split_text(f"{node.word.form}. {draft[place].word.form}")[0][0] == node.word.form:
        node.spaced = False
        draft.insert(place, Node.new(".", "PUNCT .", "punct", node))
    else:
        node.word.form += "."
        node.word.lemma = "_"


def _name_start(node: Node) -> Node:
    return node.head if node.label == "flat" and node.head else node


def _time(verb: Node, random: Random) -> list[Node]:
    half = Node.new(random.choice(["a.m.", "p.m."]), NOUN, "obl", verb)
    hour = f"{random.randint(1, 12)}{random.choice(['', '', ':30'])}"
    preposition = random.choice(["at", "at", "by", "until", "before", "after"])
    return [Node.new(preposition, "ADP IN", "case", half), Node.new(hour, NUMBER, "nummod", half), half]


def _place(verb: Node, random: Random) -> list[Node]:
    place = Node.new(random.choice(_PLACES), NAME, "obl", verb)
    preposition = Node.new(random.choice(["in", "in", "to", "from"]), "ADP IN", "case", place)
    return [preposition, Node.new("the", "DET DT Definite=Def|PronType=Art", "det", place), place]
