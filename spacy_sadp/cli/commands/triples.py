"""List who did what: subjects, predicates and objects."""

from dataclasses import dataclass
from pathlib import PurePath

from ..options import InputOptions, option
from ..output import is_terminal, open_output

_FORMAT_OF_SUFFIX = {".csv": "csv", ".jsonl": "jsonl"}


@dataclass(frozen=True)
class Options(InputOptions):
    format: str | None = option(
        "(default: by the name of --output, else table)", choices=("table", "jsonl", "csv")
    )
    facts: bool = option("leave out triples with negation or modality", default=False)


def run(options: Options) -> None:
    from ..sources import read_pieces

    pieces = read_pieces(options, annotations=True)
    chosen = options.format or _FORMAT_OF_SUFFIX.get(PurePath(options.output or "").suffix.lower(), "table")
    with open_output(options.output, options.input_files()) as write:
        from ..documents import Document, DocumentReader
        from ..progress import with_progress
        from ..writers.triples import CSV_HEADER, as_csv, as_json, as_table, sentence_triples

        written = {"table": as_table, "jsonl": as_json, "csv": as_csv}[chosen]
        documents = DocumentReader(options).read(pieces)
        if chosen == "csv":
            write(CSV_HEADER)
        for document in documents if is_terminal(options.output) else with_progress(documents, Document.size):
            for found in sentence_triples(document, only_facts=options.facts):
                write(written(found))
