"""What a parser's classes mean, and the tables that go with them: markers, a lexicon and a grammar."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

from ..graph.arcs import Arc
from ..graph.grammar.grammar import Grammar, TaggedGraph, learn_grammar
from ..graph.grammar.tags import Tag
from ..graph.labels import is_root_label
from ..graph.marker_batches import BatchMarkers
from ..graph.markers import MarkerTable
from ..graph.tasks import ENHANCED
from ..languages import built_in
from ..networks.settings import FEATS, LEMMA_CASE, LEMMA_EDIT, TAG_COLUMNS
from .calibration import Curves
from .lemmas import Edit, EditIndex, lemmatize
from .lemmatizer import Lemmatizer
from .lexicon import Lexicon, Reading, folded

# The networks choose one class for a pair of words, so parallel edges share a class.
PARALLEL = "|"
COLUMNS = (*TAG_COLUMNS, LEMMA_EDIT, LEMMA_CASE)


class GoldSentence(NamedTuple):
    forms: list[str]
    tags: list[dict[str, Any]]  # for each word, its class in each column where it has one
    tree: Sequence[Arc]
    graph: Sequence[Arc]


@dataclass(eq=False)
class Inventory:
    tree_labels: Sequence[str]
    graph_labels: Sequence[str]
    tags: Mapping[str, Sequence[Any]]
    markers: MarkerTable
    task: str = ENHANCED
    lang: str = ""
    calibration: Curves = field(default_factory=dict)
    lexicon: Lexicon = field(default_factory=Lexicon)
    rules: Mapping[str, Any] | None = None  # the data of `grammar`

    def __post_init__(self) -> None:
        self.tree_ids, self.graph_ids = _ids(self.tree_labels), _ids(self.graph_labels)
        self.tag_ids = {column: _ids(classes) for column, classes in self.tags.items()}
        self.edits = EditIndex(self.tags.get(LEMMA_EDIT, ()))
        if allowed := built_in(self.lang).markers:
            self.markers = self.markers.limited(allowed)

    @cached_property
    def grammar(self) -> Grammar | None:
        tag_ids = [self.tag_ids.get(column, {}) for column in TAG_COLUMNS]
        return (
            None if self.rules is None else Grammar(self.rules, self.tree_labels, self.graph_labels, tag_ids)
        )

    @cached_property
    def lemmatizer(self) -> Lemmatizer:
        return Lemmatizer(self.tags, self.lexicon, built_in(self.lang).word_list)

    @cached_property
    def batch_markers(self) -> BatchMarkers:
        return BatchMarkers(self.markers, self.tree_labels, self.graph_labels)

    @classmethod
    def learn(
        cls, sentences: Sequence[GoldSentence], task: str, lang: str = "", grammar: bool = False
    ) -> Self:
        with_markers = sentences if task == ENHANCED else ()
        markers = MarkerTable.learn(
            (sentence.forms, sentence.tree, sentence.graph) for sentence in with_markers
        )
        graphs = [graph_classes(sentence, markers, task) for sentence in sentences]
        # So that even a treebank of single words, or one without tops, leaves a label for every edge.
        tree_labels = sorted({"dep", "root", *(arc.label for sentence in sentences for arc in sentence.tree)})
        graph_labels = sorted({"dep", "root", *(arc.label for graph in graphs for arc in graph)})
        tags: dict[str, set[Any]] = {column: set() for column in COLUMNS}
        for word in (word for sentence in sentences for word in sentence.tags):
            for column, tag in word.items():
                tags[column].add(tag)
        if tags[LEMMA_EDIT]:
            tags[LEMMA_EDIT].add(Edit())
        if tags[FEATS] == {""}:
            del tags[FEATS]
        used = {column: sorted(classes) for column, classes in tags.items() if classes}
        lexicon = Lexicon.learn(word for sentence in sentences for word in _lemmas(sentence))
        rules = learn_grammar(list(map(_tagged, sentences, graphs)), tree_labels) if grammar else None
        return cls(tree_labels, graph_labels, used, markers, task, lang, lexicon=lexicon, rules=rules)

    @classmethod
    def from_json(cls, data: Mapping[str, Any], lang: str = "") -> Self:
        """lang: for one that does not name its own."""
        tags = dict(data["tags"])
        if LEMMA_EDIT in tags:
            tags[LEMMA_EDIT] = [Edit(*edit) for edit in tags[LEMMA_EDIT]]
        return cls(
            data["tree_labels"],
            data["graph_labels"],
            tags,
            MarkerTable.from_json(data["markers"]),
            data.get("task", ENHANCED),
            data.get("lang") or lang,
            data.get("calibration") or {},
            Lexicon(data.get("lexicon")),
            data.get("grammar"),
        )

    def with_calibration(self, calibration: Curves) -> Self:
        return replace(self, calibration=calibration)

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
            "lang": self.lang,
            "calibration": self.calibration,
            "lexicon": self.lexicon.entries,
            "grammar": self.rules,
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


def _tag(word: Mapping[str, Any]) -> Tag:
    return Tag(*(word.get(column, "") for column in TAG_COLUMNS))


def _tagged(sentence: GoldSentence, graph: Sequence[Arc]) -> TaggedGraph:
    return TaggedGraph(
        list(map(folded, sentence.forms)), list(map(_tag, sentence.tags)), sentence.tree, graph
    )


def _lemmas(sentence: GoldSentence) -> Iterator[tuple[str, Reading, str]]:
    copulas = {arc.dependent for arc in sentence.tree if arc.label == "cop"}
    for number, (form, word) in enumerate(zip(sentence.forms, sentence.tags, strict=True), 1):
        if LEMMA_EDIT in word:
            yield form, Reading(*_tag(word), number in copulas), lemmatize(form, word[LEMMA_EDIT], "lower")


def _ids(classes: Sequence[Hashable]) -> dict[Hashable, int]:
    return {name: index for index, name in enumerate(classes)}
