"""The shared tasks' scores: F1 over words, tags, basic edges, enhanced edges and whole graphs."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass

from ..formats.sentence import Sentence, Word
from ..graph.labels import STEP_SEPARATOR, relation_of
from .comparison import Comparison, Parse, compare

METRICS = (
    "elas", "eulas", "gms", "las", "uas", "upos", "xpos", "feats", "lemmas", "words", "tokens", "sentences",
)  # fmt: skip

# The features that the CoNLL 2018 shared task scores.
UNIVERSAL_FEATURES = frozenset({
    "Abbr", "Animacy", "Aspect", "Case", "Definite", "Degree", "Evident", "Foreign", "Gender", "Mood",
    "NumType", "Number", "Person", "Polarity", "Polite", "Poss", "PronType", "Reflex", "Tense", "VerbForm",
    "Voice",
})  # fmt: skip

_SAME_TAG: dict[str, Callable[[Word, Word], bool]] = {
    "words": lambda gold, system: True,
    "upos": lambda gold, system: gold.upos == system.upos,
    "xpos": lambda gold, system: gold.xpos == system.xpos,
    "feats": lambda gold, system: gold.feats == system.feats or _features(gold) == _features(system),
    "lemmas": lambda gold, system: gold.lemma in ("_", system.lemma),
}


@dataclass
class Tally:
    correct: int = 0
    gold: int = 0
    system: int = 0

    def add(self, correct: int, gold: int, system: int) -> None:
        self.correct += correct
        self.gold += gold
        self.system += system

    def compare(self, gold: Iterable[Hashable], system: Iterable[Hashable]) -> None:
        """Count items, each of which can match one on the other side at most."""
        expected, found = Counter(gold), Counter(system)
        self.add((expected & found).total(), expected.total(), found.total())

    @property
    def precision(self) -> float | None:
        return 100 * self.correct / self.system if self.system else None

    @property
    def recall(self) -> float | None:
        return 100 * self.correct / self.gold if self.gold else None

    @property
    def f1(self) -> float:
        """In percent; 0 when neither side has anything to count."""
        return 200 * self.correct / (self.gold + self.system) if self.correct else 0.0


def metric_title(metric: str) -> str:
    if metric == "feats":
        return "Features"
    return metric.title() if metric in ("lemmas", "words", "tokens", "sentences", "exact") else metric.upper()


def evaluate(gold: Iterable[Sentence], system: Iterable[Sentence]) -> dict[str, float]:
    """Each of `METRICS` as a percentage. The two sides may split the text differently."""
    scores = Scores()
    for comparison in compare(gold, system):
        scores.add(comparison)
    return scores.percentages()


class Scores:
    def __init__(self) -> None:
        self._tallies = {metric: Tally() for metric in METRICS}

    @property
    def gold_has_graphs(self) -> bool:
        return self._tallies["elas"].gold > 0

    def add(self, comparison: Comparison) -> None:
        tallies, gold, system = self._tallies, comparison.gold, comparison.system
        tallies["sentences"].compare(gold.sentence_spans, system.sentence_spans)
        tallies["tokens"].compare(gold.token_spans, system.token_spans)

        gold_words, system_words = ([w for s in side.sentences for w in s.words] for side in (gold, system))
        for metric, same in _SAME_TAG.items():
            correct = sum(same(gold_words[g], system_words[s]) for g, s in comparison.pairs)
            tallies[metric].add(correct, len(gold_words), len(system_words))

        gold_items, system_items = map(_items, comparison.graphs)
        for metric in gold_items:
            tallies[metric].compare(gold_items[metric], system_items[metric])

    def percentages(self) -> dict[str, float]:
        scores = {metric: tally.f1 for metric, tally in self._tallies.items()}
        if not self.gold_has_graphs:
            # Two files with no DEPS agree on every graph, but a perfect score would mislead.
            scores["gms"] = 0.0
        return scores


def _items(parses: list[Parse]) -> dict[str, list[Hashable]]:
    """What each structural metric counts."""
    items: dict[str, list[Hashable]] = {"uas": [], "las": [], "elas": [], "eulas": [], "gms": []}
    for parse in parses:
        for node, word in zip(parse.names[1:], parse.sentence.words, strict=True):
            # A blank HEAD is a word to get right that nothing can match.
            head = object() if word.head is None else parse.names[word.head]
            items["uas"].append((head, node))
            items["las"].append((head, node, relation_of(word.deprel)))
        edges = parse.edges()
        items["elas"] += edges
        items["eulas"] += [(head, node, _universal(label)) for head, node, label in edges]
        items["gms"].append((tuple(parse.names), frozenset(edges)))
    return items


def _universal(label: str) -> tuple[str, ...]:
    return tuple(step.partition(":")[0] for step in label.split(STEP_SEPARATOR))


def _features(word: Word) -> set[str]:
    return {feature for feature in word.feats.split("|") if feature.partition("=")[0] in UNIVERSAL_FEATURES}
