"""Add enhanced graphs to CoNLL-U that has basic trees."""

from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from ..escaping import csv_line
from ..options import option
from ..output import format_of, open_output


@dataclass(frozen=True)
class Options:
    file: str = option("CoNLL-U (default: standard input)", "FILE", "-", positional=True, nargs="?")
    language: str | None = option(
        "any code but en gives the any-language enhancer (default: en)",
        "CODE",
        one_of="model",
        alias="--lang",
    )
    model: str | None = option("an enhancer that you trained", "FOLDER", one_of="model")
    review: str | None = option(
        "list the added edges, least sure first, and the new labels, as CSV or TSV", "FILE"
    )
    output: str | None = option("(default: standard output)", "FILE")


def run(options: Options) -> None:
    from ...enhancer.model import with_links
    from ...enhancer.review import COLUMNS, Review
    from ...enhancer.rewriting import read_blocks, rewrite
    from ...enhancer.storage import enhancer_for
    from ...formats.faults import no_sentences
    from ...formats.files import read_lines, source_name

    if options.review and Path(options.review).resolve() == Path(options.output or "-").resolve():
        raise ValueError(
            f"{options.review}: the review and the output would go to one place. Name two files."
        )
    format_of(options.output, ["conllu"])
    table = format_of(options.review, ["csv", "tsv"]) or "csv"
    enhancer = enhancer_for(options.language or "en", options.model)
    source = source_name(options.file)
    with ExitStack() as stack:
        review = stack.enter_context(Review())
        write_review = (
            stack.enter_context(open_output(options.review, [options.file])) if options.review else None
        )
        with open_output(options.output, [options.file]) as write:
            is_empty = True
            for sentence, lines in read_blocks(read_lines(options.file), source):
                links = enhancer.predict(sentence)
                write(rewrite(lines, with_links(sentence, links)))
                if write_review:
                    review.add(sentence, links)
                is_empty = False
            if is_empty:
                raise no_sentences(source)
        if write_review:
            write_review(csv_line(COLUMNS, table))
            for row in review.rows():
                write_review(csv_line(row, table))
