"""Relative pronouns. In the graph, one hangs on its antecedent as `ref`, and hands it its own edges."""

import numpy as np

from .tags import Tags
from .trees import Labels, Trees

_MAX_CLIMB = 6


class Relatives:
    def __init__(self, labels: Labels, tags: Tags) -> None:
        self._clause = labels.where(lambda label: label.endswith(":relcl"))
        if not self._clause.any():
            self._clause = labels.of("acl")
        self._relative = tags.where(lambda tag: "Rel" in tag.values("PronType"))
        self._asking = tags.where(lambda tag: "Int" in tag.values("PronType"))

    def find(self, trees: Trees) -> tuple[np.ndarray, np.ndarray]:
        """The pronouns that are in a relative clause, and the word that heads each one's clause."""
        parent, is_clause = trees.parent, self._clause[trees.label]
        # "who" is tagged by its meaning, and in a relative clause that is hardly ever a question.
        is_pronoun = self._relative[trees.tag] | (self._asking[trees.tag] & is_clause[parent])
        # In "what you want", the pronoun is the antecedent.
        pronouns = np.flatnonzero(is_pronoun & ~is_clause & ~trees.has_child(is_clause) & (trees.label >= 0))
        clauses = parent[pronouns]
        for _ in range(_MAX_CLIMB if len(pronouns) else 0):
            clauses = np.where(is_clause[clauses], clauses, parent[clauses])
        return pronouns[is_clause[clauses]], clauses[is_clause[clauses]]
