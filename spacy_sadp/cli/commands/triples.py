"""List who did what: subjects, predicates and objects."""

from dataclasses import dataclass
from functools import partial

from ..escaping import csv_line
from ..options import InputOptions, option
from ..output import format_of, is_terminal, open_output

_FORMATS = ("table", "jsonl", "csv", "tsv", "openie")


@dataclass(frozen=True)
class Options(InputOptions):
    format: str | None = option("(default: by the name of --output, else table)", choices=_FORMATS)
    facts: bool = option(
        "leave out what is denied, possible, future, wanted, asked, conditional, quoted or reported, "
        "even by the writer",
        default=False,
    )
    asserted: bool = option(
        'like --facts, but keep what the writer stands behind: "we found that", "managed to"', default=False
    )


def run(options: Options) -> None:
    from ..paragraphs import in_paragraphs
    from ..sources import read_pieces

    pieces = in_paragraphs(read_pieces(options, annotations=True))
    chosen = options.format or format_of(options.output, _FORMATS) or "table"
    with open_output(options.output, options.input_files) as write:
        from ..documents import Document, DocumentReader
        from ..progress import with_progress
        from ..writers.triples import COLUMNS, as_csv, as_json, as_openie, as_table, sentence_triples

        writers = {"table": as_table, "jsonl": as_json, "openie": as_openie}
        written = writers.get(chosen) or partial(as_csv, format=chosen)
        documents = DocumentReader(options).read(pieces)
        if chosen in ("csv", "tsv"):
            write(csv_line(COLUMNS, chosen))
        for document in documents if is_terminal(options.output) else with_progress(documents, Document.size):
            for found in sentence_triples(document, facts=options.facts, asserted=options.asserted):
                write(written(found))
