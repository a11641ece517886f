"""How likely a reading is to be right, from the scores of the edges that it rests on."""

from math import prod

from .readings import Reading


def score_of(reading: Reading) -> float | None:
    links = (reading.subject, reading.object)
    scores = [link.score for link in links if link and link.score is not None]
    return prod(scores) if scores else None
