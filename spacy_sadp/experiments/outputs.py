"""A finished run: its parses of the test files, and their scores."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import fmean

from spacy.language import Language

from ..extensions.conversion import doc_to_sentences
from ..formats.conllu import read_conllu
from ..formats.sdp import SdpSentence, read_sdp
from ..formats.sentence import Sentence
from ..graph.tasks import SEMANTIC, TREE
from ..metrics.attachment import attachment_scores
from ..metrics.scores import evaluate
from ..metrics.semantic import evaluate_semantic
from ..models.calibration import GIVEN
from ..training.inputs import inputs_of
from ..writing import write_text
from .datasets import Dataset, write_sentences

_SCORES_FILE = "scores.json"


@dataclass(frozen=True)
class Result:
    """For each test file, `TEST-given` is the parse of its words and `TEST-found` that of its raw text."""

    folder: Path
    dataset: Dataset

    @property
    def pipeline(self) -> Path:
        return self.folder / "pipeline"

    @property
    def is_finished(self) -> bool:
        return (self.folder / _SCORES_FILE).exists()

    @cached_property
    def scores(self) -> dict[str, dict[str, float]]:
        return json.loads((self.folder / _SCORES_FILE).read_bytes())

    def file(self, test: str, kind: str = GIVEN) -> Path:
        return self.folder / f"{test}-{kind}{'.sdp' if self.dataset.task == SEMANTIC else '.conllu'}"

    def sentences(self, test: str, kind: str = GIVEN) -> list[Sentence]:
        path = self.file(test, kind)
        if self.dataset.task == SEMANTIC:
            return [sentence.to_conllu(with_graph=True) for sentence in read_sdp(path)]
        return list(read_conllu(path))

    def parse_tests(self, nlp: Language, *, raw_text: bool) -> None:
        parses = {}
        for test in self.dataset.tests:
            for kind, _, inputs in inputs_of(nlp, self.dataset.gold(test)):
                if raw_text or kind == GIVEN:
                    parses[test, kind] = [s for doc in nlp.pipe(inputs) for s in doc_to_sentences(doc)]
        self.finish(parses)

    def finish(self, parses: dict[tuple[str, str], list[Sentence]]) -> None:
        scores = {}
        for (test, kind), sentences in parses.items():
            write_sentences(self.folder / f"{test}-{kind}", self._for_file(sentences))
            scores[f"{test}-{kind}"] = self._score(test, kind)
        write_text(self.folder / _SCORES_FILE, json.dumps(scores, indent=1) + "\n")

    def _for_file(self, sentences: Sequence[Sentence]) -> Iterable[Sentence | SdpSentence]:
        for number, sentence in enumerate(sentences, 1):
            sentence.comments = [f"# sent_id = {number}", f"# text = {sentence.text()}"]
            yield (
                SdpSentence.from_conllu(sentence, [f"#{number}"])
                if self.dataset.task == SEMANTIC
                else sentence
            )

    def _score(self, test: str, kind: str) -> dict[str, float]:
        if self.dataset.task == SEMANTIC:
            return evaluate_semantic(read_sdp(self.dataset.tests[test]), read_sdp(self.file(test)))
        gold, system = (
            self.dataset.gold(test) if kind != GIVEN else gold_words(self.dataset, test),
            self.sentences(test, kind),
        )
        by_word = attachment_scores(gold, system) if self.dataset.task == TREE and kind == GIVEN else {}
        return evaluate(gold, system) | by_word


def gold_words(dataset: Dataset, test: str) -> list[Sentence]:
    """A test file as a parser of gold words sees it, with no multi-word tokens."""
    sentences = dataset.gold(test)
    for sentence in sentences:
        sentence.multiword_tokens = []
    return sentences


def mean(results: Sequence[Result], metric: str, test: str = "test", kind: str = GIVEN) -> float | None:
    """Over seeds. None where such input was not parsed."""
    found = [
        result.scores[f"{test}-{kind}"][metric] for result in results if f"{test}-{kind}" in result.scores
    ]
    return fmean(found) if found else None
