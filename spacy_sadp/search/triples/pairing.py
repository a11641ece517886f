"""Which subject of a clause goes with which object."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from .clauses import Clause
from .coordination import first_conjunct, shares_subject
from .phrases import bounds_of, whole_list
from .syntax import Branch, Vertex, inferred
from .words.lexicon import EXAMPLE_MARKERS

# In one sentence. Past this, each list stays one argument.
MOST_TRIPLES = 1000


class Pairing(NamedTuple):
    subject: Branch
    object: Branch | None
    obliques: list[Branch]
    # What decides whether it is denied or left open: for an example its class, for a list its members.
    subjects: Sequence[Branch]
    objects: Sequence[Branch]


def size(clause: Clause) -> int:
    return len(_with_examples(clause.subjects)) * max(len(_with_examples(clause.objects)), 1)


def pairings(clause: Clause, respectively: Vertex | None, *, spread: bool) -> Iterator[Pairing]:
    obliques = sorted(clause.obliques, key=lambda link: link.word.position)
    if respectively and clause.kind == "clause":
        if paired := list(_in_order(clause, obliques, respectively)):
            yield from paired
            return
        spread = spread and not _is_host(clause.head, respectively)
    if not spread:
        subject = _as_one(clause.subjects, clause)
        object_ = _as_one(clause.objects, clause) if clause.objects else None
        yield Pairing(subject, object_, obliques, clause.subjects, clause.objects)
        return
    objects: Sequence[tuple[Branch | None, Branch | None]] = _with_examples(clause.objects) or [(None, None)]
    subjects = (
        _with_examples(clause.subjects) if clause.kind == "clause" else [(s, s) for s in clause.subjects]
    )
    for (subject, its_class), (object_, other_class) in product(subjects, objects):
        if not object_ or object_.word is not subject.word or clause.kind == "apposition":
            yield Pairing(subject, object_, obliques, [its_class], [other_class] if other_class else [])


def examples_of(noun: Vertex) -> list[Branch]:
    """ "Aspirin" and "ibuprofen" in "drugs such as aspirin and ibuprofen"."""
    return [
        link
        for link in noun.links
        if link.relation == "nmod" and link.word.position > noun.position and link.marker in EXAMPLE_MARKERS
        # "A man like Tom" only resembles him.
        if noun.is_plural or link.marker == "such as"
    ]


def _with_examples(links: Sequence[Branch]) -> list[tuple[Branch, Branch]]:
    """Each argument, and each example of it, with the argument."""
    found = [(link, link) for link in links]
    for link in links:
        if link.relation in ("nsubj", "obj") and link.bounds is None:
            for example in examples_of(link.word):
                score = inferred(example.score and example.score * (link.score or 1))
                found.append((link._replace(word=example.word, score=score), link))
    return found


def _as_one(links: list[Branch], clause: Clause) -> Branch:
    return links[0] if len(links) == 1 else whole_list(links, clause.head)


def _is_host(head: Vertex, respectively: Vertex) -> bool:
    host = respectively.clause()
    return _first_verb(host) is _first_verb(head) or (host.relation == "xcomp" and host.head is head)


def _first_verb(head: Vertex) -> Vertex:
    return (first_conjunct(head) if shares_subject(head) else None) or head


def _amounts(objects: list[Branch], clause: Clause) -> list[Branch]:
    """ "10 and 12 points" as a list of two."""
    numbers = objects[0].word.dependents("nummod") if len(objects) == 1 else []
    if not numbers or not numbers[0].dependents("conj"):
        return objects
    (link,), (*earlier, last) = objects, (numbers[0], *numbers[0].dependents("conj"))
    bounds = min(last.position, link.word.position), bounds_of(link, clause.head)[1]
    return [*(link._replace(word=one) for one in earlier), link._replace(bounds=bounds)]


def _in_order(clause: Clause, obliques: list[Branch], respectively: Vertex) -> Iterator[Pairing]:
    """The first of each list with the first of the others, if there are two lists of one length."""
    groups: dict[Vertex, list[Branch]] = {}
    for link in obliques:
        groups.setdefault(first_conjunct(link.word) or link.word, []).append(link)
    roles = (clause.subjects, _amounts(clause.objects, clause), *groups.values())
    lists = [one for one in roles if len(one) > 1]
    if len({len(one) for one in lists}) != 1 or clause.head.position > respectively.position + 1:
        return
    places = range(len(lists[0]))
    if len(lists) == 1:
        first = _first_verb(clause.head)
        verbs = [first, *filter(shares_subject, first.dependents("conj"))]
        if len(verbs) != len(places) or lists[0] is not clause.subjects or not _is_host(first, respectively):
            return
        places = places[verbs.index(clause.head) :][:1]
    for place in places:
        subjects, objects, *others = (one[place : place + 1] if len(one) > 1 else one for one in roles)
        yield Pairing(subjects[0], next(iter(objects), None), [one[0] for one in others], subjects, objects)
