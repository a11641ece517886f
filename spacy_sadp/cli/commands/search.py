"""Find a Semgrex pattern in text or CoNLL-U."""

import os
import sys
from dataclasses import dataclass
from itertools import islice
from pathlib import PurePath

from ..options import InputOptions, option, positive
from ..output import is_terminal, open_output

_FORMAT_OF_SUFFIX = {".csv": "csv", ".jsonl": "jsonl"}


@dataclass(frozen=True)
class Options(InputOptions):
    pattern: str = option("such as '{lemma:buy} >nsubj {}=buyer >obj {}=thing'", "PATTERN", positional=True)
    format: str | None = option(
        "(default: by the name of --output, else text)", choices=("text", "jsonl", "csv"), one_of="shown"
    )
    count: bool = option("print only the number of matches", default=False, one_of="shown")
    max_count: int | None = option("stop after N matches", "N", type=positive)
    color: str = option("(default: on a terminal)", default="auto", choices=("auto", "always", "never"))


def run(options: Options) -> None:
    from ...search.patterns.semgrex import SemgrexPattern
    from ..searching import CorpusSearch
    from ..sources import read_pieces
    from ..writers.matches import MatchWriter

    pattern = SemgrexPattern(options.pattern)
    hits = islice(
        CorpusSearch(pattern, options).hits(read_pieces(options, annotations=True)), options.max_count
    )
    chosen = options.format or _FORMAT_OF_SUFFIX.get(PurePath(options.output or "").suffix.lower(), "text")
    on_terminal = is_terminal(options.output)
    wants_color = on_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    writer = MatchWriter(
        pattern, color=options.color == "always" or (options.color == "auto" and wants_color)
    )
    with open_output(options.output, options.input_files()) as write:
        if options.count:
            write(f"{sum(1 for _ in hits)}\n")
            return
        if chosen == "csv":
            write(writer.csv_header)
        # `write` would escape the colours. These lines have had their text escaped already.
        emit = sys.stdout.write if on_terminal and chosen == "text" else write
        written = {"text": writer.as_text, "jsonl": writer.as_json, "csv": writer.as_csv}[chosen]
        for hit in hits:
            emit(written(hit))
