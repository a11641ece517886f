"""Ways through a tree from a word to a head that it may have in the graph.

A way climbs, and then descends. Its signature names the steps, as in "^nsubj vxcomp" for the subject of a
controlled verb. A star marks a word that stands in for an elided one.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .trees import Labels, Trees, spread

UP, DOWN = "^", "v"
_MAX_STEPS = 6
# Only so many of a word's children are visited, which keeps the work linear on degenerate trees.
_MAX_CHILDREN = 48
# "wants to try to leave" is to be treated like "wants to leave".
_REPEATING = frozenset({"^conj", "vconj", "^xcomp", "vxcomp"})
_NOWHERE, _START = 0, 1


class Paths(NamedTuple):
    """Every field is (paths,)."""

    signature: np.ndarray  # its place among the signatures, or -1 for a basic edge that has none
    word: np.ndarray
    head: np.ndarray
    top: np.ndarray  # the highest row on the way
    last: np.ndarray  # the row before the head

    def where(self, keep: np.ndarray) -> "Paths":
        return Paths(*(field[keep] for field in self))


def step_names(labels: Labels, direction: str) -> list[str]:
    """For each symbol. Only a step upward tells subtypes apart, since an edge takes its label from there."""
    names = labels.names if direction == UP else labels.relations
    return [direction + name + star for star in ("", "*") for name in names]


def symbols_of(trees: Trees, labels: Labels) -> np.ndarray:
    """For each row, the step between it and its parent."""
    return trees.label % len(labels) + len(labels) * trees.has_child(labels.of("orphan")[trees.label])


def signature_between(
    word: int, head: int, parent: Sequence[int], up: Sequence[str], down: Sequence[str]
) -> str:
    """up, down: each row's step. Empty if the two are too far apart."""
    climbed, descended = _ancestors(word, parent), _ancestors(head, parent)
    top = next((row for row in climbed if row in descended), None)
    if top is None or climbed.index(top) + descended.index(top) > _MAX_STEPS:
        return ""
    steps = [up[row] for row in climbed[: climbed.index(top)]]
    steps += [down[row] for row in reversed(descended[: descended.index(top)])]
    return " ".join(
        step for i, step in enumerate(steps) if step not in _REPEATING or step not in steps[i - 1 : i]
    )


def _ancestors(row: int, parent: Sequence[int]) -> list[int]:
    rows = [row]
    while len(rows) <= _MAX_STEPS:
        rows.append(parent[rows[-1]])
    return rows


class PathFinder:
    """An automaton over the signatures, run from all words at once."""

    def __init__(self, signatures: Sequence[str], labels: Labels) -> None:
        states = {"-": _NOWHERE, "": _START}
        moves: list[tuple[int, str, int]] = []
        for signature in signatures:
            prefix = ""
            for step in signature.split():
                before, prefix = states[prefix], f"{prefix} {step}".lstrip()
                after = states.setdefault(prefix, len(states))
                moves += [(before, step, after)] + [(after, step, after)] * (step in _REPEATING)
        self._tables = {way: np.zeros((len(states), 2 * len(labels)), dtype=np.int32) for way in (UP, DOWN)}
        names = {way: np.array(step_names(labels, way)) for way in (UP, DOWN)}
        for before, step, after in set(moves):
            self._tables[step[0]][before, names[step[0]] == step] = after
        self._descends = np.asarray(self._tables[DOWN].any(1))
        self._accepted = np.full(len(states), -1)
        self._accepted[[states[signature] for signature in signatures]] = np.arange(len(signatures))

    def find(self, trees: Trees, symbols: np.ndarray) -> Paths:
        """Each word's basic edge, in order, and then all other paths that have one of the signatures."""
        parent, words = trees.parent, np.flatnonzero(trees.label >= 0)
        children = words[parent[words].argsort(kind="stable")]
        counts = np.bincount(parent[words], minlength=len(parent))
        firsts, counts = np.cumsum(counts) - counts, counts.clip(max=_MAX_CHILDREN)
        found = []
        # Until they are returned, paths hold their state in place of a signature.
        paths = Paths(np.full(len(words), _START), words, words, words, words)
        for steps in range(_MAX_STEPS):
            state, word, row, top, last = paths
            climbed = Paths(self._tables[UP][state, symbols[row]], word, parent[row], parent[row], row)
            parts = [climbed]
            if len(open_ := np.flatnonzero(self._descends[state])):
                owners, places = spread(counts[row[open_]])
                path = open_[owners]
                child = children[firsts[row[path]] + places]
                after = self._tables[DOWN][state[path], symbols[child]] * (child != last[path])
                parts.append(Paths(after, word[path], child, top[path], row[path]))
            reached = Paths(*map(np.concatenate, zip(*parts, strict=True)))
            signature = self._accepted[reached.signature]
            is_kept = signature >= 0
            is_kept[: 0 if steps else len(words)] = True
            found.append(reached._replace(signature=signature).where(is_kept))
            paths = reached.where(reached.signature != _NOWHERE)
            if not len(paths.word):
                break
        return Paths(*map(np.concatenate, zip(*found, strict=True)))
