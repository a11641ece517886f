"""Where in a sentence the marker of an edge may stand."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from .arcs import Arc
from .labels import STEP_SEPARATOR, relation_of

_APOSTROPHES = str.maketrans(dict.fromkeys("’‘ʼ`´′", "'"))
_ADPOSITIONS = ("case", "mark")
_COORDINATORS = ("cc",)

# Bounds on the search around one edge, which keep the work linear on degenerate parses.
_MAX_CLIMB = 4
_MAX_CHILDREN = 6

# How far an expression that the tree does not mark as `fixed` may reach to the left and right of its marker.
_WINDOWS = ((1, 0), (2, 0), (0, 1), (0, 2), (1, 1))


class Candidate(NamedTuple):
    """A possible marker: folded words joined by `_`.

    `route` says how its phrase was reached from the edge, `relation` how it hangs in that phrase, and
    `shape` which of the phrase's function words it takes in. A `tentative` one, such as an adverb, is
    only a marker if the treebank has used it as one.
    """

    text: str
    route: str
    relation: str
    shape: str
    tentative: bool = False


def fold(form: str) -> str:
    """A form without the differences that never change a marker: case, apostrophes, Unicode composition."""
    return unicodedata.normalize("NFC", form.lower().replace(" ", "_")).translate(_APOSTROPHES)


class MarkerSites:
    """An index of one sentence. The tree and the graph may disagree, and either may be incomplete."""

    def __init__(self, forms: Sequence[str], tree: Sequence[Arc], graph: Sequence[Arc]) -> None:
        self._forms = [fold(form) for form in forms]
        self._basic_heads = {arc.dependent: arc.head for arc in tree}
        self._first_conjunct: dict[int, int] = {}
        self._marked_conjuncts: dict[tuple[int, Sequence[str]], list[int]] = {}
        # Keyed by a head and the relations that lead down from it, joined as in a path label.
        children: dict[tuple[int, str], set[int]] = defaultdict(set)
        for arc in (*tree, *graph):
            path = _relations(arc.label)
            children[arc.head, path].add(arc.dependent)
            if path == "conj":
                self._first_conjunct.setdefault(arc.dependent, arc.head)
        self._children = {key: sorted(words) for key, words in children.items()}

    def candidates(self, arc: Arc, position: int) -> list[Candidate]:
        """The possible markers for the step at `position` in the label of `arc`, nearest phrase first."""
        steps = arc.label.split(STEP_SEPARATOR)
        coordination = relation_of(steps[position]) == "conj"
        relations = _COORDINATORS if coordination else _ADPOSITIONS
        candidates: list[Candidate] = []
        if position < len(steps) - 1:
            path = _relations(STEP_SEPARATOR.join(steps[: position + 1])) + STEP_SEPARATOR
            candidates += self._in_phrase(arc.head, "empty", relations, path)
        for word, route in self._conjuncts(arc) if coordination else self._phrases(arc):
            candidates += self._in_phrase(word, route, relations)
        return candidates

    def _phrases(self, arc: Arc) -> Iterator[tuple[int, str]]:
        """The words whose adposition may name `arc`: a relative pronoun, the dependent, earlier conjuncts."""
        word = arc.dependent
        route = "own" if self._basic_heads.get(word, arc.head) == arc.head else "shared"
        for pronoun in self._under(word, "ref"):
            if self._basic_heads.get(pronoun) == arc.head or (route == "shared" and arc.head > word):
                route = "antecedent"
                yield pronoun, "pronoun"
        yield word, route
        for _ in range(_MAX_CLIMB):
            if word not in self._first_conjunct:
                break
            first = self._first_conjunct[word]
            before, _after = self._nearest_marked(first, word, _ADPOSITIONS)
            yield from ((conjunct, "previous") for conjunct in before)
            yield first, "first"
            word = first

    def _conjuncts(self, arc: Arc) -> Iterator[tuple[int, str]]:
        """The words whose conjunction may name `arc`: in "A, B and C", B takes the one under C."""
        yield arc.dependent, "own"
        before, after = self._nearest_marked(arc.head, arc.dependent, _COORDINATORS)
        yield from ((word, "next") for word in after)
        yield from ((word, "previous") for word in before)
        yield arc.head, "head"

    def _nearest_marked(self, first: int, word: int, relations: Sequence[str]) -> tuple[list[int], list[int]]:
        """The nearest conjunct of `first` on each side of `word` that has a child of such a relation."""
        if (first, relations) not in self._marked_conjuncts:
            self._marked_conjuncts[first, relations] = [
                conjunct
                for conjunct in self._children.get((first, "conj"), [])
                if any((conjunct, relation) in self._children for relation in relations)
            ]
        marked = self._marked_conjuncts[first, relations]
        before, after = bisect_left(marked, word), bisect_right(marked, word)
        return marked[max(before - 1, 0) : before], marked[after : after + 1]

    def _in_phrase(
        self, head: int, route: str, relations: Sequence[str], path: str = ""
    ) -> Iterator[Candidate]:
        found = sorted(
            (word, relation) for relation in relations for word in self._under(head, path + relation)
        )
        expressions = [sorted([word, *self._under(word, "fixed")]) for word, _ in found]
        for index, ((_, relation), words) in enumerate(zip(found, expressions, strict=True)):
            shape = "only" if len(found) == 1 else "first" if index == 0 else "later"
            yield Candidate(self._spell(words), route, relation, shape)
        if len(found) > 1:
            everything = [word for words in expressions for word in words]
            yield Candidate(self._spell(everything), route, found[0][1], "all")
        for (word, relation), words in zip(found, expressions, strict=True):
            if len(words) > 1:
                yield Candidate(self._spell([word]), route, relation, "part", tentative=True)
            for left, right in _WINDOWS:
                window = range(max(words[0] - left, 1), min(words[0] + right, len(self._forms)) + 1)
                # Leaving out punctuation turns "and / or" into "and_or".
                letters = [word for word in window if any(map(str.isalpha, self._forms[word - 1]))]
                if len(letters) > len(words):
                    yield Candidate(self._spell(letters), route, relation, "window", tentative=True)
        for adverb in self._under(head, path + "advmod"):
            yield Candidate(self._spell([adverb]), route, "advmod", "adverb", tentative=True)

    def _under(self, word: int, path: str) -> list[int]:
        return self._children.get((word, path), [])[:_MAX_CHILDREN]

    def _spell(self, words: Sequence[int]) -> str:
        return "_".join(self._forms[word - 1] for word in words)


@lru_cache(maxsize=4096)
def _relations(label: str) -> str:
    return STEP_SEPARATOR.join(map(relation_of, label.split(STEP_SEPARATOR)))
