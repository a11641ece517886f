"""Scores for `nlp.evaluate` and `spacy train`."""

from collections.abc import Iterable

from spacy.training import Example

from ..extensions.conversion import doc_to_sentences
from ..extensions.storage import DEFAULT_KEY, stored_keys
from ..metrics.scores import evaluate

METRICS = ("elas", "eulas", "gms", "las", "uas", "upos", "xpos", "feats", "lemmas", "words", "sentences")


def score_graphs(examples: Iterable[Example], key: str) -> dict[str, float | None]:
    """Fractions, named like `enhanced_elas` after the graph's key. They are None without gold graphs."""
    gold, system = [], []
    for example in examples:
        reference = example.reference
        if sentences := doc_to_sentences(reference, key if key in stored_keys(reference) else DEFAULT_KEY):
            gold += sentences
            system += doc_to_sentences(example.predicted, key)
    scores = evaluate(gold, system) if gold else None
    return {f"{key}_{metric}": scores[metric] / 100 if scores else None for metric in METRICS}
