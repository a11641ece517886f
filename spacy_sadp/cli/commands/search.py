"""Find a Semgrex pattern in text or CoNLL-U."""

import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from ..options import PictureOptions, option, positive
from ..output import format_of, is_terminal, open_output

_FORMATS = ("text", "concordance", "jsonl", "csv", "tsv", "html")


@dataclass(frozen=True)
class Options(PictureOptions):
    pattern: str = option("such as '{lemma:buy} >nsubj {}=buyer >obj {}=thing'", "PATTERN", positional=True)
    format: str | None = option(
        "(default: by the name of --output, else text)", choices=_FORMATS, one_of="shown"
    )
    count: bool = option("print only the number of matches", default=False, one_of="shown")
    count_by: str | None = option(
        "give a frequency table, as for buyer.lemma,thing.lemma", "NODE.ATTRIBUTE,..."
    )
    max_count: int | None = option("stop after N matches", "N", type=positive)
    color: str = option("(default: on a terminal)", default="auto", choices=("auto", "always", "never"))


def run(options: Options) -> None:
    from ...search.patterns.semgrex import SemgrexPattern
    from ..counting import Frequencies
    from ..searching import CorpusSearch
    from ..sources import read_pieces
    from ..writers.concordance import as_concordance, as_text
    from ..writers.matches import as_json, as_page, as_rows

    pattern = SemgrexPattern(options.pattern)
    format = options.format or format_of(options.output, _FORMATS) or "text"
    frequencies = None if options.count_by is None else Frequencies(options.count_by, pattern)
    if frequencies and (options.count or format == "concordance"):
        raise ValueError("--count-by gives a table, so leave out --count and --format concordance.")
    search = CorpusSearch(pattern, options, frequencies.attributes if frequencies else ())
    hits = islice(search.hits(read_pieces(options, annotations=True)), options.max_count)
    with open_output(options.output, options.input_files) as write:
        texts: Iterable[str]
        if options.count:
            texts = [f"{sum(1 for _ in hits)}\n"]
        elif frequencies:
            texts = frequencies.table(hits, format)
        elif format == "jsonl":
            texts = as_json(hits, pattern)
        elif format == "html":
            texts = as_page(hits, pattern, options.look)
        elif format in ("csv", "tsv"):
            texts = as_rows(hits, pattern, format)
        else:
            line, color = as_text if format == "text" else as_concordance, _has_color(options)
            texts = (line(hit, color=color) for hit in hits)
            # `write` would escape the colours. These lines have had their text escaped already.
            write = sys.stdout.write if is_terminal(options.output) else write
        for text in texts:
            write(text)


def _has_color(options: Options) -> bool:
    if options.color != "auto":
        return options.color == "always"
    return is_terminal(options.output) and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
