"""How likely a triple is to be right, from the scores of the edges that it rests on."""

from math import prod

from .syntax import Branch

# Most triples with an edge that scores less are wrong, and a false fact costs more than a missing one.
LEAST_SCORE = 0.4


def score_of(subject: Branch, object_: Branch | None) -> float | None:
    scores = [link.score for link in (subject, object_) if link and link.score is not None]
    return prod(scores) if scores else None


def is_likely(subject: Branch, object_: Branch | None) -> bool:
    return all(link.score >= LEAST_SCORE for link in (subject, object_) if link and link.score is not None)
