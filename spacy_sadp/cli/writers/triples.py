"""The triples of a sentence as a table, JSON lines, CSV or open IE tuples."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from ...search.triples.extraction import triples_of
from ...search.triples.records import RECORD_FIELDS, as_cells
from ...search.triples.triple import Triples
from ..documents import Document
from ..escaping import csv_line, json_line, visible
from ..sources import Location
from ..table import format_table

# New columns go last, for programs that count them.
COLUMNS = ("source", "line", *RECORD_FIELDS, "id")
_RARE_COLUMNS = ("speaker", "condition")


class SentenceTriples(NamedTuple):
    location: Location
    triples: Triples


def sentence_triples(document: Document, *, facts: bool, asserted: bool) -> Iterator[SentenceTriples]:
    found = triples_of(document.doc) or ()
    wanted = (one for one in found if (one.is_asserted if asserted else one.is_fact or not facts))
    for _, group in groupby(wanted, key=lambda triple: triple.sentence.start_char):
        triples = Triples(group)
        yield SentenceTriples(document.location(triples[0].sentence), triples)


def as_table(found: SentenceTriples) -> str:
    rows = [as_cells(triple) for triple in found.triples]
    names = [name for name in rows[0] if name not in _RARE_COLUMNS or any(row[name] for row in rows)]
    lines = [[name.upper() for name in names], *([row[name] for name in names] for row in rows)]
    heading = f"{found.location} {' '.join(found.triples[0].sentence.text.split())}"
    return f"{visible(heading)}\n{format_table(lines, indent='  ')}\n"


def as_openie(found: SentenceTriples) -> str:
    rows = (
        (*texts, None if score is None else round(score, 4)) for *texts, score in found.triples.to_tuples()
    )
    return "".join(csv_line(row, "tsv") for row in rows)


def as_json(found: SentenceTriples) -> str:
    place = found.location._asdict()
    return "".join(json_line({**place, **triple}) for triple in found.triples.to_json())


def as_csv(found: SentenceTriples, format: str) -> str:
    rows = ({**row, "sentence": " ".join(row["sentence"].split())} for row in found.triples.to_records())
    source, line, identifier = found.location
    return "".join(csv_line((source, line, *row.values(), identifier), format) for row in rows)
