"""Parse text or CoNLL-U into enhanced graphs."""

import argparse
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING

from ..formats.sdp import HEADER
from ..pipeline.shipped import find_model
from .input_options import add_input_options, input_files
from .output import is_terminal, open_output

if TYPE_CHECKING:
    from .documents import Document


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_options(parser)
    parser.add_argument(
        "--format",
        choices=("table", "conllu", "sdp", "jsonl", "html"),
        help="(default: table on a terminal, else conllu)",
    )


def run(args: argparse.Namespace) -> None:
    from .sources import read_pieces

    pieces = read_pieces(args, annotations=False)
    on_terminal = is_terminal(args.output)
    with open_output(args.output, input_files(args)) as write:
        # Before the seconds that importing spaCy takes.
        find_model(args.model)
        from .documents import DocumentReader
        from .progress import with_progress

        documents = DocumentReader(args).read(pieces)
        if not on_terminal:
            documents = with_progress(documents)
        for part in _formatted(documents, args.format or ("table" if on_terminal else "conllu")):
            write(part)


def _formatted(documents: Iterable["Document"], format: str) -> Iterator[str]:
    from ..pictures.from_docs import figures_of
    from ..pictures.page import figures_page
    from .treebank_writer import TreebankWriter
    from .writers import as_json, as_table

    if format == "html":
        return figures_page(figure for document in documents for figure in figures_of(document.doc))
    if format == "conllu":
        return map(TreebankWriter().as_conllu, documents)
    if format == "sdp":
        return chain([HEADER + "\n"], map(TreebankWriter().as_sdp, documents))
    return map(as_table if format == "table" else as_json, documents)
