"""Find a Semgrex pattern in text or CoNLL-U."""

import argparse
import os
import sys
from itertools import islice
from pathlib import PurePath

from ..input_options import add_input_options, input_files, positive
from ..output import is_terminal, open_output

_FORMAT_OF_SUFFIX = {".csv": "csv", ".jsonl": "jsonl"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "pattern", metavar="PATTERN", help="such as '{lemma:buy} >nsubj {}=buyer >obj {}=thing'"
    )
    add_input_options(parser)
    shown = parser.add_mutually_exclusive_group()
    shown.add_argument(
        "--format", choices=("text", "jsonl", "csv"), help="(default: by the name of --output, else text)"
    )
    shown.add_argument("--count", action="store_true", help="print only the number of matches")
    parser.add_argument("--max-count", type=positive, metavar="N", help="stop after N matches")
    parser.add_argument(
        "--color", choices=("auto", "always", "never"), default="auto", help="(default: on a terminal)"
    )


def run(args: argparse.Namespace) -> None:
    from ...search.patterns.semgrex import SemgrexPattern
    from ..searching import CorpusSearch
    from ..sources import read_pieces
    from ..writers.matches import MatchWriter

    pattern = SemgrexPattern(args.pattern)
    hits = islice(CorpusSearch(pattern, args).hits(read_pieces(args, annotations=True)), args.max_count)
    chosen = args.format or _FORMAT_OF_SUFFIX.get(PurePath(args.output or "").suffix.lower(), "text")
    on_terminal = is_terminal(args.output)
    wants_color = on_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    writer = MatchWriter(pattern, color=args.color == "always" or (args.color == "auto" and wants_color))
    with open_output(args.output, input_files(args)) as write:
        if args.count:
            write(f"{sum(1 for _ in hits)}\n")
            return
        if chosen == "csv":
            write(writer.csv_header)
        # `write` would escape the colours. These lines have had their text escaped already.
        emit = sys.stdout.write if on_terminal and chosen == "text" else write
        written = {"text": writer.as_text, "jsonl": writer.as_json, "csv": writer.as_csv}[chosen]
        for hit in hits:
            emit(written(hit))
