"""A word's whole tag: the UPOS, XPOS and features that a treebank has together."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

import numpy as np

from .trees import Labels

# UD allows these relations only some parts of speech, and punctuation no other relation.
_CHOOSY = frozenset({
    "advmod", "aux", "case", "cc", "cop", "det", "expl", "fixed", "goeswith", "mark", "nummod", "punct",
})  # fmt: skip


class Tag(NamedTuple):
    """A column that the treebank lacks is empty."""

    upos: str = ""
    xpos: str = ""
    feats: str = ""

    def values(self, feature: str) -> list[str]:
        pairs = (pair.partition("=") for pair in self.feats.split("|"))
        return next((values.split(",") for name, _, values in pairs if name == feature), [])

    @property
    def acts_as(self) -> str:
        """The first word of "at least" is an ADP that acts as an ADV."""
        return (self.values("ExtPos") or [self.upos])[0]


class Tags:
    def __init__(self, relations: Mapping[Tag, Collection[str]], labels: Labels) -> None:
        """relations: those that each tag has had."""
        self.all = list(relations)
        seen = {(tag.acts_as, relation) for tag, found in relations.items() for relation in found}

        def fits(tag: Tag, relation: str) -> bool:
            if relation == "goeswith":
                return relation in relations[tag]
            is_free = relation not in _CHOOSY and tag.upos != "PUNCT"
            return is_free or relation in ("", "root") or (tag.acts_as, relation) in seen

        by_relation = {name: [fits(tag, name) for tag in self.all] for name in set(labels.relations)}
        self.fit = np.array([by_relation[name] for name in labels.relations])  # (labels, tags)

    def where(self, test: Callable[[Tag], bool]) -> np.ndarray:
        return np.array(list(map(test, self.all)))
