"""The value of `Triples.to_tuples()`."""

from collections.abc import Iterable, Sequence
from itertools import groupby, islice
from typing import TYPE_CHECKING

from spacy.tokens import Doc

from ....extensions.located import locate
from ....extensions.storage import DEFAULT_KEY
from ..readings import Reading, readings_of
from ..scoring import score_of
from ..status.quotations import Quotations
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
        text = _text_of((some := list(run))[0].sentence.doc)
        spell = text.located.multiwords(text.doc).spell
        for reading in _readings(text, some):
            base = score_of(reading.subject, reading.object)
            for subject, (relation, object_, score) in islice(
                wordings(reading, compact=compact), MOST_TUPLES
            ):
                first, middle, last = (
                    spell([w.token for w in part]) for part in (subject, relation, object_)
                )
                scores.setdefault((first, middle, last), base and base * score)
        found += [(*texts, score) for texts, score in scores.items()]
    return found


def _text_of(doc: Doc) -> Text:
    """A triple keeps no graph, so it is read again."""
    located = locate(doc, DEFAULT_KEY)
    if located is None:
        raise ValueError("The Doc of these triples no longer has its graph. Run the parser on it again.")
    return Text(doc, located)


def _readings(text: Text, triples: Sequence["Triple"]) -> list[Reading]:
    """Those of the triples, which are of one sentence."""
    sentence = triples[0].sentence
    wanted = {(one.subject.root.i, one.predicate.root.i, one.object and one.object.root.i) for one in triples}
    return [
        one
        for one in readings_of(text.sentence(text.number_of(sentence.start)), Quotations(text))
        if one.clause.kind == "clause"
        if (one.subject.word.token.i, one.clause.verb.token.i, one.object and one.object.word.token.i)
        in wanted
    ]
