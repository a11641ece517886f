"""The markers of a whole batch at once. Most edges have just one word that could name them."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from .labels import STEP_SEPARATOR, relation_of
from .marker_sites import fold
from .markers import PLACEHOLDER, MarkerTable
from .packed import WordArcs

_CACHED_LABELS = 20_000
_ADPOSITION, _COORDINATOR, _FIXED, _REF, _ADVERB, _CONJUNCT = range(1, 7)
_ROLES = {
    "case": _ADPOSITION,
    "mark": _ADPOSITION,
    "cc": _COORDINATOR,
    "fixed": _FIXED,
    "ref": _REF,
    "advmod": _ADVERB,
    "conj": _CONJUNCT,
}


class BatchMarkers:
    def __init__(self, table: MarkerTable, tree_labels: Sequence[str], classes: Sequence[str]) -> None:
        self._table, self._classes = table, np.array(classes, dtype=object)
        self._tree_roles, self._roles = (
            np.array([0 if STEP_SEPARATOR in name else _ROLES.get(relation_of(name), 0) for name in names])
            for names in (tree_labels, classes)
        )
        self._is_marked = np.array([PLACEHOLDER in name for name in classes])
        self._is_simple = np.array(
            [name.count(PLACEHOLDER) == 1 and STEP_SEPARATOR not in name for name in classes]
        )
        self._neighbours = {pair for text in table.spellings for pair in pairwise(text.split("_"))}
        self._labels: dict[tuple[str, str], str] = {}

    def labels(self, forms: Sequence[str], tree: WordArcs, graph: WordArcs) -> tuple[list[str], list[int]]:
        """Each edge's label, and the edges whose placeholder is left for `MarkerTable.restore`."""
        words, roles, graph_roles = len(forms), self._tree_roles[tree.label], self._roles[graph.label]

        def children(role: int) -> tuple[np.ndarray, np.ndarray]:
            """How many each word has in the tree, and the last."""
            found = np.flatnonzero(roles == role)
            last = np.zeros(words + 1, dtype=np.int64)
            last[tree.head[found]] = found
            return np.bincount(tree.head[found] % (words + 1), minlength=words + 1), last

        marked = np.flatnonzero(self._is_marked[graph.label])
        word, joins = graph.dependent[marked], graph_roles[marked] == _CONJUNCT
        count, marker = (
            np.where(joins, of_conjunct[word], of_phrase[word])
            for of_conjunct, of_phrase in zip(children(_COORDINATOR), children(_ADPOSITION), strict=True)
        )
        is_plain = (
            self._is_simple[graph.label[marked]] & (tree.head[word] == graph.head[marked]) & (count == 1)
        )
        is_plain &= children(_FIXED)[0][marker] == 0
        # An adverb that has been a marker is a rival, and so is a relative pronoun's preposition.
        adverbs = [
            i for i in np.flatnonzero(roles == _ADVERB).tolist() if fold(forms[i]) in self._table.spellings
        ]
        is_plain &= ~np.isin(word, np.concatenate([tree.head[adverbs], graph.head[graph_roles == _REF]]))

        labels, left = self._classes[graph.label].tolist(), marked[~is_plain].tolist()
        if len(self._labels) > _CACHED_LABELS:
            self._labels = {}
        for edge, place in zip(marked[is_plain].tolist(), marker[is_plain].tolist(), strict=True):
            if self._is_in_expression(forms, place):
                left.append(edge)
            else:
                key = labels[edge], forms[place]
                labels[edge] = self._labels.get(key) or self._labels.setdefault(key, self._table.named(*key))
        return labels, left

    def _is_in_expression(self, forms: Sequence[str], place: int) -> bool:
        """As "of" is in "out of", and "and" in "and / or", whatever the tree says."""
        word, following = forms[place].lower(), forms[place + 1 : place + 3]
        after = (following[-1] if following[0] == "/" else following[0]).lower() if following else ""
        return (forms[place - 1].lower(), word) in self._neighbours or (word, after) in self._neighbours
