"""Where in a sentence the marker of an edge may stand."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .arcs import Arc
from .labels import STEP_SEPARATOR, relation_of

_APOSTROPHES = str.maketrans(dict.fromkeys("’‘ʼ`´′", "'"))
_ADPOSITIONS = ("case", "mark")
_COORDINATORS = ("cc",)

# Bounds on the search around one edge, which keep the work linear on degenerate parses.
_MAX_CLIMB = 4
_MAX_CHILDREN = 8


class Candidate(NamedTuple):
    """A possible marker. `route` says how it was reached from the edge, and `rank` which of several it is."""

    words: tuple[str, ...]
    relation: str
    route: str
    rank: str


def fold(form: str) -> str:
    """A form without the differences that never change a marker: case, apostrophes, Unicode composition."""
    return unicodedata.normalize("NFC", form.upper().lower() if form.isascii() else form.lower()).translate(
        _APOSTROPHES
    )


class MarkerSites:
    """An index of one sentence. The tree and the graph may disagree, and either may be incomplete."""

    def __init__(self, forms: Sequence[str], tree: Sequence[Arc], graph: Sequence[Arc]) -> None:
        self._forms = forms
        self._basic = {arc.dependent: arc for arc in tree}
        self._children: dict[tuple[int, str], list[int]] = defaultdict(list)
        self._below_empty: dict[tuple[int, str, str], list[int]] = defaultdict(list)
        self._first_conjunct: dict[int, int] = {}
        self._pairs = {(arc.head, arc.dependent) for arc in graph}
        seen = set()
        for arc in sorted([*graph, *tree], key=lambda arc: arc.dependent):
            path, relation = _relations(arc.label.split(STEP_SEPARATOR)[:-1]), relation_of(arc.label)
            if (arc.head, arc.dependent, path, relation) in seen:
                continue
            seen.add((arc.head, arc.dependent, path, relation))
            if path:
                self._below_empty[arc.head, path, relation].append(arc.dependent)
                continue
            self._children[arc.head, relation].append(arc.dependent)
            if relation == "conj":
                self._first_conjunct.setdefault(arc.dependent, arc.head)
        self._coordinated: dict[int, list[int]] = {}

    def candidates(self, arc: Arc, position: int) -> list[Candidate]:
        """The possible markers for the step at `position` in the label of `arc`, likeliest first."""
        steps = arc.label.split(STEP_SEPARATOR)
        coordination = relation_of(steps[position]) == "conj"
        relations = _COORDINATORS if coordination else _ADPOSITIONS
        if position < len(steps) - 1:
            path = _relations(steps[: position + 1])
            found = [
                (word, relation)
                for relation in relations
                for word in self._below_empty.get((arc.head, path, relation), [])[:_MAX_CHILDREN]
            ]
            candidates = self._describe(sorted(found), "empty")
            routes = self._conjuncts(arc) if coordination else iter([(arc.dependent, "remnant")])
        else:
            candidates = []
            routes = self._conjuncts(arc) if coordination else self._phrases(arc)
        for word, route in routes:
            found = [(child, relation) for relation in relations for child in self._under(word, relation)]
            candidates += self._describe(sorted(found), route)
        return candidates

    def _phrases(self, arc: Arc) -> Iterator[tuple[int, str]]:
        """The words whose adposition may name `arc`: a relative pronoun, the dependent, earlier conjuncts."""
        basic = self._basic.get(arc.dependent)
        route = "own" if basic is None or basic.head == arc.head else "shared"
        for pronoun in self._under(arc.dependent, "ref"):
            governor = self._basic.get(pronoun)
            if route == "shared" and arc.head > arc.dependent or (governor and governor.head == arc.head):
                route = "antecedent"
                yield pronoun, "pronoun"
        word = arc.dependent
        yield word, route
        for _ in range(_MAX_CLIMB):
            if word not in self._first_conjunct:
                break
            first = self._first_conjunct[word]
            for conjunct in self._nearest_with(first, word, _ADPOSITIONS)[0]:
                yield conjunct, "previous"
            yield first, "first"
            word = first

    def _conjuncts(self, arc: Arc) -> Iterator[tuple[int, str]]:
        """The words whose conjunction may name `arc`: in "A, B and C", B takes the one under C."""
        yield arc.dependent, "own"
        before, after = self._nearest_with(arc.head, arc.dependent, _COORDINATORS)
        yield from ((word, "next") for word in after)
        yield from ((word, "previous") for word in before)
        yield arc.head, "head"

    def _nearest_with(self, first: int, word: int, relations: Sequence[str]) -> tuple[list[int], list[int]]:
        """The nearest conjunct of `first` on each side of `word` that has a child of such a relation."""
        marked = [
            conjunct
            for conjunct in self._children.get((first, "conj"), [])
            if any((conjunct, relation) in self._children for relation in relations)
        ]
        return [c for c in marked if c < word][-1:], [c for c in marked if c > word][:1]

    def _under(self, word: int, relation: str) -> list[int]:
        return self._children.get((word, relation), [])[:_MAX_CHILDREN]

    def _describe(self, found: list[tuple[int, str]], route: str) -> list[Candidate]:
        candidates = []
        phrases = [self._expression(word) for word, _ in found]
        for index, ((_, relation), words) in enumerate(zip(found, phrases, strict=True)):
            rank = "only" if len(found) == 1 else "first" if index == 0 else "later"
            candidates.append(Candidate(words, relation, route, rank))
        if len(found) > 1:
            candidates.append(Candidate(sum(phrases, ()), found[0][1], route, "joined"))
        return candidates

    def _expression(self, word: int) -> tuple[str, ...]:
        return tuple(fold(self._forms[member - 1]) for member in sorted([word, *self._under(word, "fixed")]))


def _relations(steps: Sequence[str]) -> str:
    return STEP_SEPARATOR.join(map(relation_of, steps))
