"""List who did what: subjects, predicates and objects."""

import argparse
from pathlib import PurePath

from ..input_options import add_input_options, input_files
from ..output import is_terminal, open_output

_FORMAT_OF_SUFFIX = {".csv": "csv", ".jsonl": "jsonl"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_options(parser)
    parser.add_argument(
        "--format", choices=("table", "jsonl", "csv"), help="(default: by the name of --output, else table)"
    )
    parser.add_argument("--facts", action="store_true", help="leave out triples with negation or modality")


def run(args: argparse.Namespace) -> None:
    from ..sources import read_pieces

    pieces = read_pieces(args, annotations=True)
    chosen = args.format or _FORMAT_OF_SUFFIX.get(PurePath(args.output or "").suffix.lower(), "table")
    with open_output(args.output, input_files(args)) as write:
        from ..documents import DocumentReader
        from ..progress import with_progress
        from ..writers.triples import CSV_HEADER, as_csv, as_json, as_table, sentence_triples

        written = {"table": as_table, "jsonl": as_json, "csv": as_csv}[chosen]
        documents = DocumentReader(args).read(pieces)
        if chosen == "csv":
            write(CSV_HEADER)
        for document in documents if is_terminal(args.output) else with_progress(documents):
            for found in sentence_triples(document, only_facts=args.facts):
                write(written(found))
