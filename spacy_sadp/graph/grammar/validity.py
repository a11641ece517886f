"""The rules of the UD guidelines for a tagged tree, checked on many trees at once."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np

from .tags import Tags
from .trees import AFTER_SPACE, MAY_BE_AUXILIARY, MAY_BE_COPULA, Labels, Trees

_ANYWHERE = "goeswith fixed reparandum conj punct"
# What may hang on a function word.
_BELOW = {
    "case mark clf": f"{_ANYWHERE} cc advmod obl",
    "aux cop": f"{_ANYWHERE} cc",
    "det": f"{_ANYWHERE} cc advmod obl det case clf flat compound discourse parataxis",
    "cc": _ANYWHERE,
    "fixed": "goeswith reparandum conj punct",
    "goeswith": "",
    "punct": "punct",
}


class Fault(NamedTuple):
    rule: str
    broken: np.ndarray  # (rows,): the words that break it
    shared: bool = False  # whether a change to such a word's parent could mend it too


class Validity:
    """waived: rules that the treebank itself does not keep."""

    def __init__(self, labels: Labels, tags: Tags, waived: Collection[str] = ()) -> None:
        self._fit, self._waived = tags.fit, waived
        self._may_hang = np.ones((len(labels), len(labels)), dtype=bool)  # [parent's label, word's label]
        for parents, children in _BELOW.items():
            self._may_hang[labels.of(parents)] = labels.of(children)
        self._is = {
            name: labels.of(name)
            for name in ("advmod", "conj", "cop", "fixed", "goeswith", "obj", "obl", "punct")
        }
        self._leftward = labels.of("appos conj fixed flat goeswith")
        self._subject = labels.of("nsubj csubj") & labels.where(lambda label: not label.endswith(":outer"))
        self._argument = labels.of("nsubj obj iobj obl vocative dislocated expl nmod")
        self._of_a_clause = labels.of("cop nsubj csubj")
        self._nominal = tags.where(lambda tag: tag.upos in ("NOUN", "PROPN", "PRON"))
        self._verb = tags.where(lambda tag: tag.upos == "VERB")
        self._name = tags.where(lambda tag: tag.acts_as == "PROPN")
        self._auxiliary = tags.where(lambda tag: tag.upos == "AUX")
        self._typo = tags.where(lambda tag: "Yes" in tag.values("Typo"))
        self._negation = tags.where(
            lambda tag: tag.upos in ("PART", "ADV") and "Neg" in tag.values("Polarity")
        )

    def faults(self, trees: Trees) -> Iterator[Fault]:
        return (fault for fault in self._every_fault(trees) if fault.rule not in self._waived)

    def possible_tags(self, traits: np.ndarray) -> np.ndarray:
        """(words, tags): those that the words' spelling allows."""
        return ~self._auxiliary | (traits & MAY_BE_AUXILIARY > 0)[:, None]

    def _every_fault(self, trees: Trees) -> Iterator[Fault]:
        parent, label, tag, traits = trees
        rows, above, tag_above = np.arange(len(parent)), label[parent], tag[parent]
        is_a = {relation: labels[label] for relation, labels in self._is.items()}
        yield Fault("tag", ~self._fit[label, tag])
        yield Fault("auxiliary", self._auxiliary[tag] & (traits & MAY_BE_AUXILIARY == 0))
        yield Fault("copula", is_a["cop"] & (traits & MAY_BE_COPULA == 0))
        negates = is_a["advmod"] & self._negation[tag] & ~is_a["punct"][parent]
        yield Fault("function word", ~self._may_hang[above, label] & ~negates, shared=True)
        yield Fault("direction", self._leftward[label] & (parent > rows))
        for rule, role in (("one subject", self._subject[label]), ("one object", is_a["obj"])):
            yield Fault(rule, role & (np.bincount(parent[role], minlength=len(rows))[parent] > 1))
        is_bare = self._nominal[tag] & ~trees.has_child(self._of_a_clause[label])
        yield Fault("oblique", is_a["obl"] & (is_bare & self._argument[label])[parent], shared=True)
        # In "went to Rome and Ida to Paris", Ida opens a clause, and the verb has no arguments past her.
        remnants = np.flatnonzero(is_bare & is_a["conj"] & self._verb[tag_above])
        gap = np.full(len(rows), len(rows))
        np.minimum.at(gap, parent[remnants], remnants)
        yield Fault("remnant", (is_a["obl"] | is_a["obj"]) & (rows > gap[parent]))
        yield Fault("fixed", is_a["fixed"] & self._name[tag_above], shared=True)
        follows = (parent == rows - 1) | (is_a["goeswith"][rows - 1] & (parent[rows - 1] == parent))
        is_split_word = follows & self._typo[tag_above] & (traits & AFTER_SPACE > 0)
        yield Fault("goeswith", is_a["goeswith"] & ~is_split_word)
        yield Fault("punctuation", _crossed(parent, is_a["punct"]))


def _crossed(parent: np.ndarray, among: np.ndarray) -> np.ndarray:
    """Which of these rows' edges cross another: a word under the edge has a neighbour beyond it."""
    rows = np.arange(len(parent))
    crossed = np.zeros(len(parent), dtype=bool)
    words = np.flatnonzero(among & (np.abs(parent - rows) > 1))
    if len(words):
        first, last = np.minimum(words, parent[words]), np.maximum(words, parent[words])
        under = np.stack([first + 1, last], axis=1).ravel()
        for extreme, end in ((np.minimum, first), (np.maximum, last)):
            farthest = parent.copy()
            extreme.at(farthest, parent, rows)
            crossed[words] |= extreme(extreme.reduceat(farthest, under)[::2], end) != end
    return crossed
