"""The shared tasks' scores: F1 over words, tags, basic edges, enhanced edges and whole graphs."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass

from ..formats.sentence import Sentence, Word
from ..graph.labels import STEP_SEPARATOR, relation_of
from .alignment import Passage, align_words, paired_passages

METRICS = (
    "elas", "eulas", "gms", "las", "uas", "upos", "xpos", "feats", "lemmas", "words", "tokens", "sentences",
)  # fmt: skip

# The features that the CoNLL 2018 shared task scores.
UNIVERSAL_FEATURES = frozenset({
    "Abbr", "Animacy", "Aspect", "Case", "Definite", "Degree", "Evident", "Foreign", "Gender", "Mood",
    "NumType", "Number", "Person", "Polarity", "Polite", "Poss", "PronType", "Reflex", "Tense", "VerbForm",
    "Voice",
})  # fmt: skip

_ROOT = -1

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
    def f1(self) -> float:
        """In percent; 0 when neither side has anything to count."""
        return 200 * self.correct / (self.gold + self.system) if self.correct else 0.0


def evaluate(gold: Iterable[Sentence], system: Iterable[Sentence]) -> dict[str, float]:
    """Each of `METRICS` as a percentage. The two sides may split the text differently."""
    tallies = {metric: Tally() for metric in METRICS}
    for expected, found in paired_passages(gold, system):
        _count(tallies, expected, found)
    if not tallies["elas"].gold:
        # Two files with no DEPS agree on every graph, but a perfect score would mislead.
        tallies["gms"] = Tally()
    return {metric: tally.f1 for metric, tally in tallies.items()}


def _count(tallies: Mapping[str, Tally], gold: Passage, system: Passage) -> None:
    tallies["sentences"].compare(gold.sentence_spans, system.sentence_spans)
    tallies["tokens"].compare(gold.token_spans, system.token_spans)

    pairs = align_words(gold.words, system.words)
    gold_words, system_words = ([w for s in side.sentences for w in s.words] for side in (gold, system))
    for metric, same in _SAME_TAG.items():
        correct = sum(same(gold_words[g], system_words[s]) for g, s in pairs)
        tallies[metric].add(correct, len(gold_words), len(system_words))

    # An aligned system word takes the number of its gold word, and any other a number that gold lacks.
    gold_names = list(range(len(gold_words)))
    system_names = [len(gold_words) + index for index in range(len(system_words))]
    for g, s in pairs:
        system_names[s] = g
    gold_items, system_items = _items(gold, gold_names), _items(system, system_names)
    for metric in gold_items:
        tallies[metric].compare(gold_items[metric], system_items[metric])


def _items(passage: Passage, names: list[int]) -> dict[str, list[Hashable]]:
    """What each structural metric counts, with words called by `names`."""
    items: dict[str, list[Hashable]] = {"uas": [], "las": [], "elas": [], "eulas": [], "gms": []}
    start = 0
    for sentence in passage.sentences:
        nodes = [_ROOT, *names[start : start + len(sentence.words)]]
        start += len(sentence.words)
        for node, word in zip(nodes[1:], sentence.words, strict=True):
            # A blank HEAD is a word to get right that nothing can match.
            head = object() if word.head is None else nodes[word.head]
            items["uas"].append((head, node))
            items["las"].append((head, node, relation_of(word.deprel)))
        edges = [(nodes[arc.head], nodes[arc.dependent], arc.label) for arc in sentence.graph()]
        items["elas"] += edges
        items["eulas"] += [(head, node, _universal(label)) for head, node, label in edges]
        items["gms"].append((tuple(nodes), frozenset(edges)))
    return items


def _universal(label: str) -> tuple[str, ...]:
    return tuple(step.partition(":")[0] for step in label.split(STEP_SEPARATOR))


def _features(word: Word) -> set[str]:
    return {feature for feature in word.feats.split("|") if feature.partition("=")[0] in UNIVERSAL_FEATURES}
