"""What sort of thing a noun names, as far as entity types and English word classes tell."""

import re

from .syntax import Branch, Vertex
from .words.classes import HONORIFICS, TITLES, classes

_PERSONAL_PRONOUNS = ("i", "you", "he", "she", "we", "who", "someone", "everyone", "anyone")
_YEAR = re.compile(r"(mid-?)?(1\d|20)\d\ds?")


def is_person(word: Vertex) -> bool:
    if entity := word.token.ent_type_:
        return entity in ("PERSON", "PER")
    if word.pos == "PRON":
        return word.sense in _PERSONAL_PRONOUNS
    if word.pos != "PROPN":
        return word.sense in classes().people or word.sense == "people"
    if word.sense in TITLES or any(is_title(child) for child in word.children):
        return True
    if word.dependents("det", "compound"):
        return False
    # UD joins a person's names by `flat`, and those of firms and places by `compound`.
    surnames = [child for child in word.dependents("flat") if child.pos == "PROPN"]
    return bool(surnames) or word.sense in classes().given_names


def is_title(word: Vertex) -> bool:
    """Whether it says what the person whose name follows is: "Mr", "President", "architect"."""
    name = word.head
    if name is None or name.pos != "PROPN" or word.position > name.position:
        return False
    return word.label == "nmod:desc" or word.sense.rstrip(".") in HONORIFICS


def is_group(word: Vertex) -> bool:
    return word.token.ent_type_ in ("ORG", "GPE") or word.sense in classes().groups


def is_actor(word: Vertex) -> bool:
    """Whether it may act on purpose."""
    return word.pos == "PROPN" or word.sense == "they" or is_person(word) or is_group(word)


def is_time(word: Vertex) -> bool:
    if word.token.ent_type_:
        return word.token.ent_type_ in ("DATE", "TIME")
    named = word.sense in classes().times and not (
        word.pos == "PROPN" and is_person(word) and word.children[1:]
    )
    return named or word.form in ("am", "pm", "a.m.", "p.m.") or bool(_YEAR.fullmatch(word.form))


def is_amount(word: Vertex) -> bool:
    """True of "10 percent", "a third" and "300", but not of "a third of the voters"."""
    if word.token.ent_type_ in ("PERCENT", "MONEY", "QUANTITY") and not word.dependents("nmod"):
        return True
    if word.pos == "PROPN" or not (word.pos in ("NUM", "SYM") or word.sense in classes().units):
        return word.form.endswith("fold") and word.form[0].isdigit()
    return all(
        is_amount(whole) or not (whole.is_plural or is_actor(whole)) for whole in word.dependents("nmod")
    )


def without_ending(link: Branch) -> Branch:
    """ "Norvik" from "Norvik's"."""
    word = link.word
    endings = [one.position for one in word.children if one.is_possessive_ending]
    is_owner = endings and endings[0] > word.position
    return link._replace(bounds=(word.extent()[0].position, endings[0] - 1)) if is_owner else link
