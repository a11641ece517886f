"""The triples of a sentence as a table, JSON lines or CSV."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from ...formats.text import Passage
from ...search.triples.extraction import triples_of
from ...search.triples.triple import RECORD_FIELDS, Triples
from ..documents import Document
from ..escaping import csv_line, json_line, visible
from ..table import format_table

CSV_HEADER = csv_line(("source", "line", *RECORD_FIELDS))


class SentenceTriples(NamedTuple):
    source: str
    line: int
    triples: Triples


def sentence_triples(document: Document, *, only_facts: bool) -> Iterator[SentenceTriples]:
    doc, (source, _, content, _) = document
    wanted = (triple for triple in triples_of(doc) or () if triple.is_fact or not only_facts)
    text = doc.text if isinstance(content, Passage) else ""
    for start, triples in groupby(wanted, key=lambda triple: triple.sentence.start_char):
        yield SentenceTriples(source, content.line + text.count("\n", 0, start), Triples(triples))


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
    heading = f"{found.source}:{found.line}: {' '.join(records[0]['sentence'].split())}"
    return f"{visible(heading)}\n{table}\n"


def as_json(found: SentenceTriples) -> str:
    place = {"source": found.source, "line": found.line}
    return "".join(json_line({**place, **triple}) for triple in found.triples.to_json())


def as_csv(found: SentenceTriples) -> str:
    rows = ({**row, "sentence": " ".join(row["sentence"].split())} for row in found.triples.to_records())
    return "".join(csv_line((found.source, found.line, *row.values())) for row in rows)
