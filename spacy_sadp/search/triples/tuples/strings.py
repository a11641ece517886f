"""The value of `Triples.to_tuples()`."""

from collections.abc import Iterable, Sequence
from itertools import groupby, islice
from typing import TYPE_CHECKING

from ....extensions.located import locate
from ....extensions.storage import DEFAULT_KEY
from ..readings import Reading, readings_of
from ..scoring import score_of
from ..status.quotations import Quotations
from ..syntax import Vertex
from ..text import Text
from .wording import wordings

if TYPE_CHECKING:
    from ..triple import Triple

# From one triple, whose lists could otherwise be multiplied without end.
MOST_TUPLES = 100


def tuples_of(triples: Iterable["Triple"], *, compact: bool) -> list[tuple[str, str, str, float | None]]:
    found: list[tuple[str, str, str, float | None]] = []
    for _, run in groupby(triples, key=lambda triple: (id(triple.sentence.doc), triple.sentence.start)):
        scores: dict[tuple[str, str, str], float | None] = {}
        for reading in _readings(list(run)):
            base = score_of(reading.subject, reading.object)
            for subject, (relation, object_, score) in islice(
                wordings(reading, compact=compact), MOST_TUPLES
            ):
                scores.setdefault((_text(subject), _text(relation), _text(object_)), base and base * score)
        found += [(*texts, score) for texts, score in scores.items()]
    return found


def _readings(triples: Sequence["Triple"]) -> list[Reading]:
    """Those of the triples, which are of one sentence. A triple keeps no graph, so it is read again."""
    sentence = triples[0].sentence
    located = locate(sentence.doc, DEFAULT_KEY)
    if located is None:
        raise ValueError("The Doc of these triples no longer has its graph. Run the parser on it again.")
    text = Text(sentence.doc, located)
    wanted = {(one.subject.root.i, one.predicate.root.i, one.object and one.object.root.i) for one in triples}
    return [
        one
        for one in readings_of(text.sentence(text.number_of(sentence.start)), Quotations(text))
        if one.clause.kind == "clause"
        if (one.subject.word.token.i, one.clause.verb.token.i, one.object and one.object.word.token.i)
        in wanted
    ]


def _text(words: Sequence[Vertex]) -> str:
    """Words that were next to each other keep their spacing."""
    parts = []
    for word, following in zip(words, (*words[1:], None), strict=False):
        joined = following is None or (following.token.i == word.token.i + 1 and not word.token.whitespace_)
        parts.append(word.token.text + ("" if joined else " "))
    return "".join(parts)
