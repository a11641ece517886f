"""Gives verbs that stand side by side what they share: "may copy and sell the book"."""

from itertools import pairwise

from ..syntax import Vertex, inferred
from ..words.lexicon import INTRANSITIVE

_BETWEEN = ("cc", "punct", "advmod", "mark")
# Of verbs that take one object. Without a limit, two long lists would multiply.
_LONGEST_LIST = 10


def share_between_verbs(first: Vertex) -> None:
    verbs = [first, *(one for one in first.dependents("conj") if one.pos == "VERB")]
    pairs = [(one, other) for one, other in pairwise(verbs) if _are_adjacent(one, other)]
    for verb, following in pairs:
        # A present tense that looks like an infinitive is one, after an infinitive.
        if (verb.tag, following.tag) == ("VB", "VBP") and following.joint != "but":
            following.tag, following.features = "VB", verb.features
    for verb, following in reversed(pairs[-_LONGEST_LIST:]):
        if verb.tag == following.tag and _lacks_object(verb):
            verb.links += [link._replace(score=inferred(link.score)) for link in following.linked("obj")]


def _are_adjacent(verb: Vertex, following: Vertex) -> bool:
    between = verb.sentence[verb.position + 1 : following.position]
    return all(word.relation in _BETWEEN and word.form != "then" for word in between)


def _lacks_object(verb: Vertex) -> bool:
    has_argument = verb.linked("obj", "ccomp", "xcomp") or any(":pass" in one.label for one in verb.links)
    return not has_argument and verb.sense not in INTRANSITIVE and not verb.dependents("advmod")
