"""The lemmas that English spelling allows a word, checked against WordNet 3.0 (wordnet/LICENSE)."""

import gzip
import json
import re
from functools import cache
from importlib.resources import files
from typing import NamedTuple

_PLURAL = (("'s", ""), ("(?<![s'])s", ""), ("(?<=[sxzho])es", ""), ("ies", "y"))
# A consonant that was doubled before an ending.
_DOUBLED = r"(?<=([b-df-hj-np-tvz]))\1"


def _before_vowel(ending: str) -> tuple[tuple[str, str], ...]:
    with_y = ((f"i{ending}", "y"),) if ending != "ing" else ()
    return *with_y, (ending, "e"), (ending, ""), (_DOUBLED + ending, "")


# For each Penn tag of an inflected word: endings, and what stands in their place in the lemma.
_ENDINGS = {
    "NNS": (*_PLURAL, ("men", "man")),
    "NNPS": _PLURAL,
    "VBZ": _PLURAL,
    "VBG": _before_vowel("ing"),
    **dict.fromkeys(("VBD", "VBN"), _before_vowel("ed")),
    **dict.fromkeys(("JJR", "RBR"), _before_vowel("er")),
    **dict.fromkeys(("JJS", "RBS"), _before_vowel("est")),
}
_UNINFLECTED = frozenset({"NN", "NNP", "VB", "VBP", "JJ", "RB"})
_TAGS_OF = {"NOUN": ("NNS",), "VERB": ("VBZ", "VBG", "VBD"), "ADJ": ("JJR", "JJS"), "ADV": ("RBR", "RBS")}


class WordClass(NamedTuple):
    lemmas: frozenset[str]
    irregular: dict[str, str]  # a form's lemmas, with spaces between them


@cache
def word_classes() -> dict[str, WordClass]:
    """By UPOS."""
    lists = json.loads(gzip.decompress((files(__package__) / "wordnet" / "words.json.gz").read_bytes()))
    return {tag: WordClass(frozenset(it["lemmas"].split()), it["irregular"]) for tag, it in lists.items()}


def possible_lemmas(form: str, upos: str, xpos: str) -> list[str]:
    """For a lower-case form, likeliest first. Empty for a function word, which only a treebank can know.

    If the list has none of the lemmas that the word's ending allows, all of those are possible.
    """
    if upos == "NUM" and re.fullmatch(r"\d{1,3}(,\d{3})+(\.\d+)?", form):
        return [form.replace(",", "")]
    upos = "NOUN" if upos == "PROPN" else upos
    if upos not in _TAGS_OF:
        return []
    words = word_classes()[upos]
    # A verb that is no lemma, such as "sank", has only been given the wrong tense.
    if xpos in _UNINFLECTED and (upos != "VERB" or form in words.lemmas):
        return [form]
    if xpos not in _ENDINGS:
        itself = [form] if form in words.lemmas else []
        return itself + _listed(form, _stems(form, *_TAGS_OF[upos]), words) or [form]
    stems = _stems(form, xpos)
    if listed := _listed(form, stems, words) or _listed(form, _stems(form, *_TAGS_OF[upos]), words):
        return listed
    # "put" and "series" are their own lemmas.
    return [form] if form in words.lemmas or not stems else stems


def _stems(form: str, *tags: str) -> list[str]:
    found = (re.subn(f"(?<=..){ending}$", new, form) for tag in tags for ending, new in _ENDINGS[tag])
    return [stem for stem, count in found if count]


def _listed(form: str, stems: list[str], words: WordClass) -> list[str]:
    if form in words.irregular:
        return words.irregular[form].split()
    listed = [stem for stem in stems if stem in words.lemmas]
    # "hoped" is not from "hop", which gives "hopped".
    return [stem for stem in listed if stem + stem[-1] + form[len(stem) :] not in words.irregular] or listed
