"""Rare verbs and rare relative clauses, in the place of common ones."""

import re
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


def change_verb(draft: Draft, random: Random, *, homograph: bool = False) -> bool:
    """To any other, or to one that is spelt like another verb, so that its place must tell its tag."""
    if not (verbs := changeable_verbs(draft)):
        return False
    word = random.choice(verbs).word
    form, word.lemma = random.choice(_verbs()[word.xpos][homograph])
    word.form = form.title() if word.form.istitle() else form
    return True


def changeable_verbs(draft: Draft) -> list[Node]:
    """Those whose tag follows from their place. "They rent it" and "Found it" may be past or not."""

    def is_clear(verb: Node) -> bool:
        features = [subject.word.feats for subject in draft.under(verb, "nsubj")]
        is_third = any("Number=Sing" in one and not re.search("Person=[12]", one) for one in features)
        is_bare = any(one.word.lemma == "please" or one.label in ("aux", "mark") for one in draft.under(verb))
        return {"VB": is_bare, "VBD": is_third}.get(verb.word.xpos, False)

    return [
        node for node in draft if node.word.upos == "VERB" and draft.under(node, "obj") and is_clear(node)
    ]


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
    """For each tag, forms with their lemmas: any, and those that are spelt like another verb."""
    verbs = word_classes()["VERB"]
    every = sorted(filter(str.isalpha, verbs.lemmas))
    alike = [
        (form, lemma)
        for form, lemma in verbs.irregular.items()
        if form in verbs.lemmas and lemma in verbs.lemmas and form != lemma
        if not form.endswith(("ing", "s", "n", "ne", "ed", "ye"))
    ]
    return {
        "VB": ([(verb, verb) for verb in every], [(form, form) for form, _ in alike]),
        "VBD": ([(verb + "d", verb) for verb in every if verb[-1] == "e"], alike),
    }
