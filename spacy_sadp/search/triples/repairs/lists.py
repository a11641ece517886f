"""Completes the edges of conjuncts, and undoes lists that are none."""

from ..status.negation import is_excluded
from ..syntax import NOMINALS, Vertex, inferred
from ..words.classes import classes

# Without a limit, a long list of subjects and one of verbs would multiply.
_MOST_SHARED = 30


def mend_conjunct(word: Vertex, first: Vertex) -> None:
    if word.pos in NOMINALS and first.pos == "VERB":
        _return_contrast(word, first)
    slash = word.extent()[0]
    slash = slash if slash.form == "/" else slash.neighbour(-1) or slash
    if slash.form == "/" and slash.head is word:
        _join_at_slash(slash, word, first)
    elif word.pos in NOMINALS and not word.linked("nsubj"):
        _join_excluded(word, first)
    else:
        _share_subjects(word, first)


def _join_at_slash(slash: Vertex, second: Vertex, first: Vertex) -> None:
    """ "200 mg/kg" is one amount."""
    units = classes().units
    if first is slash.neighbour(-1) and (first.sense in units or second.sense in units):
        for word in second.sentence:
            word.links = [link for link in word.links if link.word is not second]
        slash.attach(second, "case")
        second.attach(first, "nmod")
        second.joint = None


def _return_contrast(word: Vertex, verb: Vertex) -> None:
    """In "blocks A but not B", B stands against the object, and is no conjunct of the verb."""
    objects = [one for one in verb.dependents("obj") if one.position < word.position]
    if objects and is_excluded(word) and not word.dependents("cop", "orphan"):
        word.move(objects[0], word.label)
        word.links = [link for link in word.links if link.word.head is word]
        verb.links.append(objects[0].branch._replace(word=word, score=word.score))


def _join_excluded(word: Vertex, first: Vertex) -> None:
    """In "cars but not vans or trucks" the trucks go with the vans, and the verb takes them too."""
    if word.joint not in ("or", "nor"):
        return
    earlier = [first, *(one for one in first.dependents("conj") if one.position < word.position)]
    excluded = next((one for one in earlier if one.relation == "conj" and is_excluded(one)), None)
    if excluded is None or excluded.joint in ("or", "nor"):
        return
    word.attach(excluded, word.label)
    for verb in word.sentence:
        shared = [link for link in verb.linked("nsubj", "obj") if link.word is excluded]
        if shared and all(link.word is not word for link in verb.links):
            verb.links.append(shared[0]._replace(word=word, score=inferred(word.score)))


def _share_subjects(word: Vertex, first: Vertex) -> None:
    """A predicate that shares the first of a list of subjects shares the rest."""
    own, shared = word.linked("nsubj"), first.linked("nsubj")
    if len(own) == 1 and 0 < len(shared) <= _MOST_SHARED and own[0].word is shared[0].word:
        others = [link for link in shared[1:] if link.word.head is own[0].word]
        word.links += [own[0]._replace(word=link.word, score=inferred(link.score)) for link in others]
