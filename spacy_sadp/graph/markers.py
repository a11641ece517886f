"""Taking the lexical part out of labels (`obl:in` to `obl:@`) for training, and putting it back."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from .arcs import Arc
from .labels import (
    MARKED_RELATIONS,
    STEP_SEPARATOR,
    WORDLIKE_CASES,
    Step,
    is_valid_marker,
    relation_of,
    split_step,
)
from .marker_ranking import Option, choose, describe, train
from .marker_sites import Candidate, MarkerSites, fold

PLACEHOLDER = "@"
FORMAT_VERSION = 1


class _Occurrence(NamedTuple):
    """A marker in a treebank, and the places that it may have come from."""

    step: Step
    candidates: list[Candidate]

    @property
    def is_spelled_out(self) -> bool:
        return any(candidate.text == self.step.marker for candidate in self.candidates)


@dataclass
class MarkerTable:
    """What a treebank teaches about its markers.

    grammatical: labels such as `obl:arg` whose second part only looks like a marker.
    spellings: the marker for each folded form that has been one (`&` gives `and`), in place of a lemmatizer.
    weights: for choosing among several possible markers.
    attested: each relation with each marker that it has had, as in `obl:in`.
    """

    grammatical: frozenset[str] = frozenset()
    spellings: dict[str, str] = field(default_factory=dict)
    weights: dict[str, int] = field(default_factory=dict)
    attested: frozenset[str] = frozenset()
    allowed: frozenset[str] | None = None

    @classmethod
    def learn(cls, sentences: Iterable[tuple[Sequence[str], Sequence[Arc], Sequence[Arc]]]) -> "MarkerTable":
        """Learn from the forms, tree and graph of each sentence, in one pass over them."""
        grammatical: set[str] = set()
        occurrences = []
        for forms, tree, graph in sentences:
            grammatical.update(arc.label for arc in tree if arc.label.rpartition(":")[0] in MARKED_RELATIONS)
            sites = MarkerSites(forms, tree, graph)
            for arc in graph:
                for position, step in enumerate(map(split_step, arc.label.split(STEP_SEPARATOR))):
                    if is_valid_marker(step.marker):
                        occurrences.append(_Occurrence(step, sites.candidates(arc, position)))
        grammatical |= _case_labels(occurrences)
        occurrences = [
            _Occurrence(step, occurrence.candidates)
            for occurrence in occurrences
            if (step := split_step(str(occurrence.step), grammatical)).marker
        ]

        attested = frozenset(f"{relation_of(step.stem)}:{step.marker}" for step, _ in occurrences)
        table = cls(frozenset(grammatical), _spellings(occurrences), attested=attested)
        examples = []
        for step, candidates in occurrences:
            options = table._options(step, candidates)
            markers = {option.marker for option in options}
            if step.marker in markers and len(markers) > 1:
                examples.append((options, step.marker))
        table.weights = train(examples)
        return table

    def remove(self, forms: Sequence[str], tree: Sequence[Arc], graph: Sequence[Arc]) -> list[Arc]:
        """The graph with a placeholder for each marker. Arcs that become equal are merged."""
        arcs = []
        for arc in graph:
            steps = [split_step(step, self.grammatical) for step in arc.label.split(STEP_SEPARATOR)]
            steps = [step._replace(marker=PLACEHOLDER) if step.marker else step for step in steps]
            arcs.append(arc._replace(label=STEP_SEPARATOR.join(map(str, steps))))
        return _merge(arcs)

    def restore(self, forms: Sequence[str], tree: Sequence[Arc], graph: Sequence[Arc]) -> list[Arc]:
        """The graph with each placeholder filled from the sentence, or dropped if nothing there fits.

        Arcs that become equal are merged, and keep the best of their scores.
        """
        sites = MarkerSites(forms, tree, graph) if any(PLACEHOLDER in arc.label for arc in graph) else None
        return _merge(arc._replace(label=self.filled(arc, sites)) if sites else arc for arc in graph)

    def filled(self, arc: Arc, sites: MarkerSites) -> str:
        """One edge's label."""
        steps = enumerate(arc.label.split(STEP_SEPARATOR))
        return STEP_SEPARATOR.join(
            self._step(text, sites.candidates(arc, place)) if PLACEHOLDER in text else text
            for place, text in steps
        )

    def named(self, label: str, form: str) -> str:
        """A label of one step, when only one word could be its marker."""
        return self._step(label, [Candidate(fold(form), "", "", "")])

    def _step(self, text: str, candidates: Sequence[Candidate]) -> str:
        stem, placeholder, case = text.partition(":" + PLACEHOLDER)
        if not placeholder:
            return text
        step = Step(stem, "", case.removeprefix(":"))
        if self.allowed is not None:
            relation = relation_of(stem)
            candidates = [
                c for c in candidates if f"{relation}:{self.spellings.get(c.text, c.text)}" in self.allowed
            ]
        if options := self._options(step, candidates):
            step = step._replace(marker=choose(self.weights, options).marker)
        return str(step)

    def limited(self, allowed: frozenset[str]) -> "MarkerTable":
        """A copy that restores only these labels, and those that its treebank had."""
        return replace(self, allowed=allowed | self.attested)

    def to_json(self) -> dict[str, Any]:
        return {
            "version": FORMAT_VERSION,
            "grammatical": sorted(self.grammatical),
            "spellings": dict(self.spellings),
            "weights": dict(self.weights),
            "attested": sorted(self.attested),
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "MarkerTable":
        if data.get("version") != FORMAT_VERSION:
            raise ValueError(
                f"The marker table has format version {data.get('version')!r}, but this release reads "
                f"version {FORMAT_VERSION}. Upgrade spacy-sadp."
            )
        weights, attested = dict(data.get("weights", {})), frozenset(data.get("attested", ()))
        return cls(frozenset(data["grammatical"]), dict(data["spellings"]), weights, attested)

    def _options(self, step: Step, candidates: Sequence[Candidate]) -> list[Option]:
        spelled = []
        for candidate in candidates:
            if candidate.tentative and self.spellings.get(candidate.text) != candidate.text:
                continue
            marker = self.spellings.get(candidate.text, candidate.text)
            if is_valid_marker(marker):
                spelled.append((marker, candidate))
        return describe(step, spelled)


def _case_labels(occurrences: Iterable[_Occurrence]) -> set[str]:
    """Labels such as Tamil `obl:com`, which name a case here although they could name a word elsewhere."""
    evidence: Counter[str] = Counter()
    for occurrence in occurrences:
        step = occurrence.step
        if step.marker in WORDLIKE_CASES and not step.case:
            evidence[f"{step.stem.partition(':')[0]}:{step.marker}"] += -1 if occurrence.is_spelled_out else 1
    return {label for label, count in evidence.items() if count > 0}


def _spellings(occurrences: Iterable[_Occurrence]) -> dict[str, str]:
    """Each form's commonest marker. A marker that no candidate spells is credited to the most similar one."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for occurrence in occurrences:
        marker = occurrence.step.marker
        if occurrence.is_spelled_out:
            votes[marker][marker] += 1
        elif texts := [candidate.text for candidate in occurrence.candidates if not candidate.tentative]:
            votes[max(texts, key=lambda text: _likeness(text, marker))][marker] += 1

    spellings = {}
    for text, markers in sorted(votes.items()):
        marker, count = markers.most_common(1)[0]
        # One vote for an unlike marker is more often a slip in the treebank than an irregular form.
        if count > 1 or not is_valid_marker(text) or _likeness(text, marker) >= 0.5:
            spellings[text] = marker
    return spellings


def _likeness(text: str, marker: str) -> float:
    return SequenceMatcher(None, text, marker).ratio()


def _merge(arcs: Iterable[Arc]) -> list[Arc]:
    """Each labelled edge once, where it first occurs, with its best score."""
    merged: dict[tuple[int, int, str], Arc] = {}
    for arc in arcs:
        kept = merged.setdefault(arc[:3], arc)
        if arc.score is not None and (kept.score is None or arc.score > kept.score):
            merged[arc[:3]] = arc
    return list(merged.values())
