"""The triples of a sentence as a table, JSON lines or CSV."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from ...search.triples.extraction import triples_of
from ...search.triples.triple import RECORD_FIELDS, Triples
from ..documents import Document
from ..escaping import csv_line, json_line, visible
from ..sources import Location
from ..table import format_table

# New columns go last, for programs that count them.
COLUMNS = ("source", "line", *RECORD_FIELDS, "id")


class SentenceTriples(NamedTuple):
    location: Location
    triples: Triples


def sentence_triples(document: Document, *, only_facts: bool) -> Iterator[SentenceTriples]:
    doc, piece = document
    wanted = (triple for triple in triples_of(doc) or () if triple.is_fact or not only_facts)
    for start, triples in groupby(wanted, key=lambda triple: triple.sentence.start_char):
        yield SentenceTriples(piece.location(start), Triples(triples))


def as_table(found: SentenceTriples) -> str:
    def named(row: dict, role: str) -> str:
        text, entity = row[role] or "", row[f"{role}_entity"]
        return f"{text} [{entity}]" if entity else text

    records = found.triples.to_records()
    rows = [
        (
            named(row, "subject"),
            row["relation"],
            named(row, "object"),
            row["obliques"],
            "" if row["score"] is None else f"{row['score']:.2f}",
        )
        for row in records
    ]
    table = format_table([("SUBJECT", "RELATION", "OBJECT", "OBLIQUES", "SCORE"), *rows], indent="  ")
    heading = f"{found.location} {' '.join(records[0]['sentence'].split())}"
    return f"{visible(heading)}\n{table}\n"


def as_json(found: SentenceTriples) -> str:
    place = found.location._asdict()
    return "".join(json_line({**place, **triple}) for triple in found.triples.to_json())


def as_csv(found: SentenceTriples, format: str) -> str:
    rows = ({**row, "sentence": " ".join(row["sentence"].split())} for row in found.triples.to_records())
    source, line, identifier = found.location
    return "".join(csv_line((source, line, *row.values(), identifier), format) for row in rows)
