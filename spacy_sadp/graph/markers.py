"""Taking the lexical part out of labels (`obl:in` to `obl:@`) for training, and putting it back."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from .arcs import Arc
from .labels import STEP_SEPARATOR, is_valid_marker, split_step
from .marker_sites import MarkerSites

PLACEHOLDER = "@"
FORMAT_VERSION = 1


@dataclass
class MarkerTable:
    """What a treebank teaches about its markers."""

    grammatical: frozenset[str] = frozenset()
    spellings: dict[str, str] = field(default_factory=dict)

    @classmethod
    def learn(cls, sentences: Iterable[tuple[Sequence[str], Sequence[Arc], Sequence[Arc]]]) -> "MarkerTable":
        """Learn from the forms, tree and graph of each sentence."""
        sentences = list(sentences)
        grammatical = frozenset(arc.label for _, tree, _ in sentences for arc in tree if ":" in arc.label)
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for forms, tree, graph in sentences:
            sites = MarkerSites(forms, tree, graph)
            for arc in graph:
                for position, step in enumerate(arc.label.split(STEP_SEPARATOR)):
                    marker = split_step(step, grammatical).marker
                    if is_valid_marker(marker):
                        for candidate in sites.candidates(arc, position)[:1]:
                            counts["_".join(candidate.words)][marker] += 1
        return cls(grammatical, {words: seen.most_common(1)[0][0] for words, seen in counts.items()})

    def remove(self, forms: Sequence[str], tree: Sequence[Arc], graph: Sequence[Arc]) -> list[Arc]:
        """The graph with a placeholder for each marker. Arcs that become equal are merged."""
        arcs = []
        for arc in graph:
            steps = [split_step(step, self.grammatical) for step in arc.label.split(STEP_SEPARATOR)]
            steps = [step._replace(marker=PLACEHOLDER) if step.marker else step for step in steps]
            arcs.append(arc._replace(label=STEP_SEPARATOR.join(map(str, steps))))
        return _merge(arcs)

    def restore(self, forms: Sequence[str], tree: Sequence[Arc], graph: Sequence[Arc]) -> list[Arc]:
        """The graph with each placeholder filled from the sentence, or dropped if nothing there fits."""
        sites = MarkerSites(forms, tree, graph)
        arcs = []
        for arc in graph:
            steps = arc.label.split(STEP_SEPARATOR)
            for position, step in enumerate(steps):
                if PLACEHOLDER in step:
                    texts = ["_".join(candidate.words) for candidate in sites.candidates(arc, position)]
                    marker = next(filter(is_valid_marker, (self.spellings.get(t, t) for t in texts)), "")
                    steps[position] = step.replace(":" + PLACEHOLDER, marker and ":" + marker)
            arcs.append(arc._replace(label=STEP_SEPARATOR.join(steps)))
        return _merge(arcs)

    def to_json(self) -> dict[str, Any]:
        return {
            "version": FORMAT_VERSION,
            "grammatical": sorted(self.grammatical),
            "spellings": self.spellings,
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "MarkerTable":
        return cls(frozenset(data["grammatical"]), dict(data["spellings"]))


def _merge(arcs: Iterable[Arc]) -> list[Arc]:
    """Each labelled edge once, where it first occurs, with its best score."""
    merged: dict[tuple[int, int, str], Arc] = {}
    for arc in arcs:
        kept = merged.setdefault(arc[:3], arc)
        if arc.score is not None and (kept.score is None or arc.score > kept.score):
            merged[arc[:3]] = arc
    return list(merged.values())
