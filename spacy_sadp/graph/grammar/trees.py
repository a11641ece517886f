"""Many tagged trees as flat arrays. Each sentence has a row for its root, and then one for each word."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ..labels import relation_of

# Bits of `Trees.traits`, which say what a word's spelling and spacing allow it to be.
MAY_BE_AUXILIARY, MAY_BE_COPULA, AFTER_SPACE = 1, 2, 4


class Trees(NamedTuple):
    """Every field is (rows,)."""

    parent: np.ndarray  # a root's is itself
    label: np.ndarray  # a root's is -1
    tag: np.ndarray  # a place among the grammar's tags
    traits: np.ndarray

    def has_child(self, among: np.ndarray) -> np.ndarray:
        """Which rows are the parent of a row of this mask."""
        found = np.zeros(len(self.parent), dtype=bool)
        found[self.parent[among]] = True
        return found


class Labels:
    """The tree's labels. Its tables have a last entry for the roots, whose label is -1."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = [*names, ""]
        self.relations = list(map(relation_of, self.names))

    def __len__(self) -> int:
        return len(self.names)

    def of(self, relations: str) -> np.ndarray:
        """Which labels have one of these relations, given with spaces between them."""
        return np.isin(self.relations, relations.split())

    def where(self, test: Callable[[str], bool]) -> np.ndarray:
        return np.array(list(map(test, self.names)))


def spread(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For [2, 3], the owners [0, 0, 1, 1, 1] and the places [0, 1, 0, 1, 2]."""
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners]
