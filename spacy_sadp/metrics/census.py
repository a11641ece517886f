"""What is in a treebank, and what is wrong with it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from ..formats.errors import InputError
from ..formats.faults import find_fault, has_graph, no_graphs, no_sentences
from ..formats.sentence import Sentence
from ..graph.arcs import Arc
from ..graph.hierarchy import hierarchies
from ..graph.markers import MarkerTable

# The marker table is learned from the first so many words, which bounds the memory of a census.
MARKER_SAMPLE_WORDS = 300_000
MAX_FAULTS = 20

_Parse = tuple[list[str], list[Arc], list[Arc]]


@dataclass
class Census:
    counts: Counter[str] = field(default_factory=Counter)
    labels: Counter[str] = field(default_factory=Counter)  # as the parsers learn them, without markers
    lost_labels: Counter[str] = field(default_factory=Counter)
    faults: list[InputError] = field(default_factory=list)  # the first MAX_FAULTS

    @property
    def round_trip_elas(self) -> float | None:
        """The best ELAS that a parser can reach, given that it restores markers by rule."""
        total = self.counts["edges"] + self.counts["restored edges"]
        return 200 * (self.counts["edges"] - self.lost_labels.total()) / total if total else None


def take_census(sentences: Iterable[Sentence], source: str) -> Census:
    census = Census()
    counts = census.counts
    sample: list[_Parse] = []
    markers = None
    for sentence in sentences:
        _count_words(sentence, counts)
        if fault := find_fault(sentence):
            counts["faulty sentences"] += 1
            census.faults = [*census.faults, fault][:MAX_FAULTS]
            continue
        parse = [word.form for word in sentence.words], sentence.tree(), sentence.graph()
        _count_edges(parse, counts)
        sample.append(parse)
        if markers is None and counts["words"] >= MARKER_SAMPLE_WORDS:
            markers = MarkerTable.learn(sample)
        if markers is not None:
            _round_trip(sample, markers, census)
            sample = []
    _round_trip(sample, markers or MarkerTable.learn(sample), census)
    if not counts["sentences with DEPS"]:
        census.faults = [no_graphs(source) if counts["sentences"] else no_sentences(source)]
    return census


def _count_words(sentence: Sentence, counts: Counter[str]) -> None:
    counts["sentences"] += 1
    counts["words"] += len(sentence.words)
    counts["multi-word tokens"] += len(sentence.multiword_tokens)
    counts["empty nodes"] += len(sentence.empty_nodes)
    counts["sentences with DEPS"] += has_graph(sentence)
    counts["longest sentence"] = max(counts["longest sentence"], len(sentence.words))
    counts["sentences over 100 words"] += len(sentence.words) > 100
    for column in ("lemma", "upos", "xpos", "feats"):
        counts[f"words with {column.upper()}"] += sum(getattr(word, column) != "_" for word in sentence.words)


def _count_edges(parse: _Parse, counts: Counter[str]) -> None:
    forms, tree, graph = parse
    basic = {(arc.head, arc.dependent) for arc in tree}
    counts["edges"] += len(graph)
    counts["edges not in the tree"] += sum((arc.head, arc.dependent) not in basic for arc in graph)
    counts["sentences with a cycle"] += bool(hierarchies(len(forms), graph)[1])


def _round_trip(parses: Iterable[_Parse], markers: MarkerTable, census: Census) -> None:
    for forms, tree, graph in parses:
        bare = markers.remove(forms, tree, graph)
        restored = {arc[:3] for arc in markers.restore(forms, tree, bare)}
        census.labels.update(arc.label for arc in bare)
        census.counts["restored edges"] += len(restored)
        census.lost_labels.update(arc.label for arc in graph if arc[:3] not in restored)
