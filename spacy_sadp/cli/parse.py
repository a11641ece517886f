"""Parse text or CoNLL-U into enhanced graphs."""

import argparse

from .input_options import add_input_options, input_files
from .output import is_terminal, open_output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_options(parser)
    parser.add_argument(
        "--format", choices=("table", "conllu", "jsonl"), help="(default: table on a terminal, else conllu)"
    )


def run(args: argparse.Namespace) -> None:
    from .sources import read_pieces

    pieces = read_pieces(args, annotations=False)
    on_terminal = is_terminal(args.output)
    with open_output(args.output, input_files(args)) as write:
        from ..pipeline.shipped import find_model

        find_model(args.model)
        from .conllu_writer import ConlluWriter
        from .documents import DocumentReader
        from .progress import with_progress
        from .writers import as_json, as_table

        writers = {"table": as_table, "conllu": ConlluWriter(), "jsonl": as_json}
        written = writers[args.format or ("table" if on_terminal else "conllu")]
        documents = DocumentReader(args).read(pieces)
        for document in documents if on_terminal else with_progress(documents):
            write(written(document))
