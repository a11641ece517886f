"""Parts the name from the office in "appointed Lena Voss chief executive", where nothing shows the join."""

from itertools import takewhile

from ..nouns import is_person
from ..syntax import Vertex
from ..words.classes import TITLES, classes
from ..words.lexicon import words

NAMING = words(
    "appoint name elect re-elect reelect make declare crown nominate designate proclaim dub call vote choose"
)


def split_name_from_office(verb: Vertex) -> None:
    following = verb.sentence[verb.position + 1 :]
    name = list(takewhile(_is_part_of_name, following))
    office = list(takewhile(_is_part_of_office, following[len(name) :]))
    if verb.pos != "VERB" or not name or not office or verb.head in (*name, *office):
        return
    person, post = name[0], office[-1]
    is_post = post.sense in TITLES or post.sense in classes().people
    # In "Voss was named Norvik chief" the name is part of the office.
    is_object = person.head is verb or (verb.tag == "VBD" and post.relation == "xcomp")
    if not is_post or post.is_plural or not (is_person(person) or (len(name) == 1 and is_object)):
        return
    person.links = [link for link in person.links if link.relation != "nsubj"]
    person.move(verb, "obj")
    post.move(verb, "xcomp")
    for word in name[1:]:
        word.attach(person, "flat")
    for word in office[:-1]:
        if word.head not in office:
            word.attach(post, "compound")


def _is_part_of_name(word: Vertex) -> bool:
    return word.pos == "PROPN" and word.token.text[0].isupper() and word.sense not in TITLES


def _is_part_of_office(word: Vertex) -> bool:
    is_modifier = word.relation in ("amod", "compound")
    return is_modifier or (word.pos in ("NOUN", "PROPN") and word.relation != "obl")
