"""Rare verbs and rare relative clauses, in the place of common ones."""

from functools import cache
from random import Random

from ..word_list import word_classes
from .draft import Draft, Node

_QUANTIFIERS = {
    **dict.fromkeys(("one", "two", "three", "four", "five", "ten"), "NUM CD NumForm=Word|NumType=Card"),
    **dict.fromkeys(("many", "several", "few"), "ADJ JJ Degree=Pos"),
    "most": "ADJ JJS Degree=Sup",
    "some": "DET DT PronType=Ind",
    **dict.fromkeys(("all", "both", "each"), "DET DT PronType=Tot"),
    "neither": "DET DT PronType=Neg",
    "none": "PRON NN PronType=Neg",
    "half": "NOUN NN Number=Sing|NumForm=Word|NumType=Frac",
}


def change_verb(draft: Draft, random: Random) -> bool:
    """To any other, or to one that is spelt like another word, so that its place must tell its tag."""
    verbs = [
        n for n in draft if n.word.upos == "VERB" and n.word.xpos in ("VB", "VBD") and draft.under(n, "obj")
    ]
    if not verbs:
        return False
    word = random.choice(verbs).word
    form, word.lemma = random.choice(random.choice(_verbs()[word.xpos]))
    word.form = form.title() if word.form.istitle() else form
    return True


def quantify_relative(draft: Draft, random: Random) -> bool:
    """ "pilots who fly" becomes "pilots, some of whom fly"."""
    for place, pronoun in enumerate(draft):
        clause = pronoun.head
        noun = clause.head if clause else None
        is_subject = pronoun.label.startswith("nsubj") and "PronType=Rel" in pronoun.word.feats
        if not (is_subject and clause and clause.label == "acl:relcl" and noun and noun.word.xpos == "NNS"):
            continue
        form, tags = random.choice(list(_QUANTIFIERS.items()))
        quantifier = Node.new(form, tags, pronoun.label, clause)
        form, xpos = ("whom", "WP") if pronoun.word.lemma == "who" else ("which", "WDT")
        pronoun.word = Node.new(form, f"PRON {xpos} PronType=Rel", "nmod", None).word
        pronoun.head = quantifier
        draft[place:place] = [quantifier, Node.new("of", "ADP IN", "case", pronoun)]
        if draft[place - 1].word.upos != "PUNCT":
            draft[place - 1].spaced = False
            draft.insert(place, Node.new(",", "PUNCT ,", "punct", clause))
        return True
    return False


@cache
def _verbs() -> dict[str, tuple[list[tuple[str, str]], ...]]:
    """For each tag, lists of forms with their lemmas."""
    verbs, nouns = word_classes()["VERB"], word_classes()["NOUN"].lemmas
    every = sorted(filter(str.isalpha, verbs.lemmas))
    pasts = [
        (form, lemmas)
        for form, lemmas in verbs.irregular.items()
        if lemmas in verbs.lemmas and form != lemmas and not form.endswith(("ing", "s", "n", "ne", "ed"))
    ]
    alike = [(form, lemma) for form, lemma in pasts if form in verbs.lemmas]
    return {
        "VB": ([(verb, verb) for verb in every], [(form, form) for form, _ in alike]),
        "VBD": (
            [(verb + "d", verb) for verb in every if verb[-1] == "e"],
            [p for p in pasts if p[0] in nouns],
        ),
    }
