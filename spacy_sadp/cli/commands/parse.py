"""Parse text or CoNLL-U into enhanced graphs."""

import argparse
from functools import partial

from ...models.finding import find_model
from ..input_options import add_input_options, input_files, kind_of, positive
from ..output import is_terminal, open_output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_options(parser)
    parser.add_argument(
        "--format",
        choices=("table", "conllu", "sdp", "jsonl", "html"),
        help="(default: table on a terminal, else sdp for .sdp input, else conllu)",
    )
    parser.add_argument(
        "--workers", type=positive, metavar="N", help="parse in N processes of one thread each"
    )


def run(args: argparse.Namespace) -> None:
    from ..parts import joined, part_maker
    from ..progress import with_progress
    from ..sources import in_batches, read_pieces
    from ..workers import mapper

    batches = in_batches(read_pieces(args, annotations=False), gpu=args.gpu)
    on_terminal = is_terminal(args.output)
    format = args.format or ("table" if on_terminal else _treebank_format(args))
    with open_output(args.output, input_files(args)) as write:
        # Before the seconds that importing spaCy takes.
        find_model(args.model)
        with mapper(partial(part_maker, args, format), args.workers) as in_order:
            parts = in_order(batches)
            if not on_terminal:
                parts = with_progress(parts, lambda part: part.words)
            for text in joined(parts, format):
                write(text)


def _treebank_format(args: argparse.Namespace) -> str:
    kinds = {kind_of(file, args.input) for file in input_files(args) or ["--text"]}
    return "sdp" if kinds == {"sdp"} else "conllu"
