"""What a parser's classes mean: its labels, tags and lemma edits, and the table of lexical markers."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple, Self

from ..graph.arcs import Arc
from ..graph.labels import is_root_label
from ..graph.markers import MarkerTable
from ..graph.tasks import ENHANCED
from ..networks.settings import LEMMA_EDIT
from .calibration import Curves
from .lemmas import Edit, EditIndex

# The networks choose one class for a pair of words, so parallel edges share a class.
PARALLEL = "|"
UPOS, XPOS, FEATS, LEMMA_CASE = "upos", "xpos", "feats", "lemma_case"
COLUMNS = (UPOS, XPOS, FEATS, LEMMA_EDIT, LEMMA_CASE)


class GoldSentence(NamedTuple):
    forms: list[str]
    tags: list[dict[str, Hashable]]  # for each word, its class in each column where it has one
    tree: Sequence[Arc]
    graph: Sequence[Arc]


class Inventory:
    def __init__(
        self,
        tree_labels: Sequence[str],
        graph_labels: Sequence[str],
        tags: Mapping[str, Sequence[Any]],
        markers: MarkerTable,
        task: str = ENHANCED,
        calibration: Curves | None = None,
    ) -> None:
        self.tree_labels, self.graph_labels, self.tags = tree_labels, graph_labels, tags
        self.markers, self.task, self.calibration = markers, task, calibration or {}
        self.tree_ids, self.graph_ids = _ids(tree_labels), _ids(graph_labels)
        self.tag_ids = {column: _ids(classes) for column, classes in tags.items()}
        self.edits = EditIndex(tags.get(LEMMA_EDIT, ()))

    @classmethod
    def learn(cls, sentences: Sequence[GoldSentence], task: str) -> Self:
        with_markers = sentences if task == ENHANCED else ()
        markers = MarkerTable.learn(
            (sentence.forms, sentence.tree, sentence.graph) for sentence in with_markers
        )
        # So that even a treebank of single words, or one without tops, leaves a label for every edge.
        tree_labels, graph_labels = {"dep", "root"}, {"dep", "root"}
        tags: dict[str, set[Any]] = {column: set() for column in COLUMNS}
        for sentence in sentences:
            tree_labels.update(arc.label for arc in sentence.tree)
            graph_labels.update(arc.label for arc in graph_classes(sentence, markers, task))
            for word in sentence.tags:
                for column, tag in word.items():
                    tags[column].add(tag)
        if tags[LEMMA_EDIT]:
            tags[LEMMA_EDIT].add(Edit())
        if tags[FEATS] == {""}:
            del tags[FEATS]
        used = {column: sorted(classes) for column, classes in tags.items() if classes}
        return cls(sorted(tree_labels), sorted(graph_labels), used, markers, task)

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        tags = dict(data["tags"])
        if LEMMA_EDIT in tags:
            tags[LEMMA_EDIT] = [Edit(*edit) for edit in tags[LEMMA_EDIT]]
        markers, task = MarkerTable.from_json(data["markers"]), data.get("task", ENHANCED)
        return cls(data["tree_labels"], data["graph_labels"], tags, markers, task, data.get("calibration"))

    def with_calibration(self, calibration: Curves) -> Self:
        return type(self)(
            self.tree_labels, self.graph_labels, self.tags, self.markers, self.task, calibration
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "tree_labels": self.tree_labels,
            "graph_labels": self.graph_labels,
            "tags": {
                column: list(map(list, classes)) if column == LEMMA_EDIT else classes
                for column, classes in self.tags.items()
            },
            "markers": self.markers.to_json(),
            "task": self.task,
            "calibration": self.calibration,
        }

    def network_sizes(self) -> dict[str, Any]:
        return {
            "tag_classes": {column: len(classes) for column, classes in self.tags.items()},
            "tree_root_labels": list(map(is_root_label, self.tree_labels)),
            "graph_root_labels": [is_root_label(label.split(PARALLEL)[0]) for label in self.graph_labels],
        }


def graph_classes(sentence: GoldSentence, markers: MarkerTable, task: str) -> list[Arc]:
    """The graph as the networks learn it: no markers, no self-loops, and one edge for a pair of words."""
    labels: dict[tuple[int, int], set[str]] = {}
    for arc in (
        markers.remove(sentence.forms, sentence.tree, sentence.graph) if task == ENHANCED else sentence.graph
    ):
        if arc.head != arc.dependent:
            labels.setdefault((arc.head, arc.dependent), set()).add(arc.label)
    return [Arc(head, dependent, PARALLEL.join(sorted(names))) for (head, dependent), names in labels.items()]


def _ids(classes: Sequence[Hashable]) -> dict[Hashable, int]:
    return {name: index for index, name in enumerate(classes)}
