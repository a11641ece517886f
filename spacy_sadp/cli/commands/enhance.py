"""Add enhanced graphs to CoNLL-U that has basic trees."""

import argparse
from contextlib import ExitStack, closing
from pathlib import Path

from ..escaping import csv_line
from ..output import open_output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", default="-", metavar="FILE", help="CoNLL-U (default: standard input)"
    )
    model = parser.add_mutually_exclusive_group()
    model.add_argument(
        "--language", metavar="CODE", help="any code but en gives the any-language enhancer (default: en)"
    )
    model.add_argument("--model", metavar="FOLDER", help="an enhancer that you trained")
    parser.add_argument(
        "--review", metavar="FILE", help="list the added edges, least sure first, and the new labels, as CSV"
    )
    parser.add_argument("--output", metavar="FILE", help="(default: standard output)")


def run(args: argparse.Namespace) -> None:
    from ...enhancer.model import with_links
    from ...enhancer.review import COLUMNS, Review
    from ...enhancer.rewriting import read_blocks, rewrite
    from ...enhancer.storage import load_enhancer, shipped_for
    from ...formats.faults import no_sentences
    from ...formats.files import read_lines, source_name

    if args.review and Path(args.review).resolve() == Path(args.output or "-").resolve():
        raise ValueError(f"{args.review}: the review and the output would go to one place. Name two files.")
    enhancer = load_enhancer(args.model or shipped_for(args.language or "en"))
    source = source_name(args.file)
    with ExitStack() as stack:
        review = stack.enter_context(closing(Review()))
        write_review = stack.enter_context(open_output(args.review, [args.file])) if args.review else None
        with open_output(args.output, [args.file]) as write:
            is_empty = True
            for sentence, lines in read_blocks(read_lines(args.file), source):
                links = enhancer.predict(sentence)
                write(rewrite(lines, with_links(sentence, links)))
                if write_review:
                    review.add(sentence, links)
                is_empty = False
            if is_empty:
                raise no_sentences(source)
        if write_review:
            write_review(csv_line(COLUMNS))
            for row in review.rows():
                write_review(csv_line(row))
