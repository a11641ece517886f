"""A treebank's grammar, learned from its sentences and stored as JSON."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..arcs import Arc
from ..labels import relation_of
from .edges import EdgeTable
from .tags import Tag, Tags
from .trees import AFTER_SPACE, MAY_BE_AUXILIARY, MAY_BE_COPULA, Labels, Trees
from .validity import Validity

# A rule is waived if the treebank breaks it more often than this, for each sentence.
_TOLERATED = 0.01
# Forms of auxiliaries are a closed list if less than this share of their uses are of a form seen only once.
_OPEN = 0.01


class TaggedGraph(NamedTuple):
    forms: Sequence[str]  # as the grammar will be asked about them
    tags: Sequence[Tag]
    tree: Sequence[Arc]
    graph: Sequence[Arc]  # with the network's classes as labels


class Grammar:
    """It is stored with the names of labels and tags, and works on a network's numbers for them."""

    def __init__(
        self,
        data: Mapping[str, Any],
        tree_labels: Sequence[str],
        classes: Sequence[str],
        tag_ids: Sequence[Mapping[Any, int]],
    ) -> None:
        """tag_ids: the numbers of the UPOS, XPOS and features. A tag that has none is left out."""
        labels = Labels(tree_labels)
        known = {
            Tag(*key.split("\t")): relations.split()
            for key, relations in data["tags"].items()
            if all(value in ids for value, ids in zip(key.split("\t"), tag_ids, strict=True) if ids)
        }
        self.tags = Tags(known or {Tag(): labels.relations}, labels)
        # (tags, 3)
        self.tag_columns = np.array(
            [[ids.get(value, 0) for value, ids in zip(tag, tag_ids, strict=True)] for tag in self.tags.all]
        )
        self.validity = Validity(labels, self.tags, data["waived"])
        self.edges = EdgeTable(data["edges"], data["relative_clauses"], labels, self.tags, classes)
        self._traits: dict[str, int] = defaultdict(int)
        self._of_any_form = 0
        for trait, forms in ((MAY_BE_AUXILIARY, data["auxiliaries"]), (MAY_BE_COPULA, data["copulas"])):
            self._of_any_form |= trait * (forms is None)
            for form in forms or ():
                self._traits[form] |= trait

    def traits_of(self, form: str) -> int:
        return self._traits.get(form, 0) | self._of_any_form


def learn_grammar(sentences: Sequence[TaggedGraph], tree_labels: Sequence[str]) -> dict[str, Any]:
    """The data of a `Grammar`."""
    words = [word for sentence in sentences for word in zip(*sentence[:3], strict=True)]
    relations: dict[Tag, set[str]] = defaultdict(set)
    for _, tag, arc in words:
        relations[tag].add(relation_of(arc.label))
    labels = Labels(tree_labels)
    tags = Tags(relations := dict(sorted(relations.items())), labels)
    label_ids, tag_ids = ({name: i for i, name in enumerate(names)} for names in (tree_labels, tags.all))
    rows: list[tuple[int, int, int]] = []
    graph: dict[tuple[int, int], str] = {}
    for sentence in sentences:
        root = len(rows)
        rows.append((root, -1, 0))
        for tag, arc in zip(sentence.tags, sentence.tree, strict=True):
            rows.append((root + arc.head, label_ids[arc.label], tag_ids[tag]))
        graph |= {(root + arc.dependent, root + arc.head): arc.label for arc in sentence.graph}
    traits = np.full(len(rows), MAY_BE_AUXILIARY | MAY_BE_COPULA | AFTER_SPACE)
    parents, label_column, tag_column = np.array(rows).T
    trees = Trees(parents, label_column, tag_column, traits)
    edges = EdgeTable.learn(trees, graph, labels, tags)
    faults = Validity(labels, tags).faults(trees)
    return {
        "tags": {"\t".join(tag): " ".join(sorted(found)) for tag, found in relations.items()},
        "waived": [fault.rule for fault in faults if fault.broken.sum() > _TOLERATED * len(sentences)],
        "auxiliaries": _closed_list(form for form, tag, _ in words if tag.upos == "AUX"),
        "copulas": _closed_list(form for form, _, arc in words if relation_of(arc.label) == "cop"),
        "relative_clauses": edges.clauses,
        "edges": edges.counts,
    }


def _closed_list(forms: Iterable[str]) -> list[str] | None:
    counts = Counter(forms)
    return sorted(counts) if list(counts.values()).count(1) < _OPEN * counts.total() else None
