"""Parse text or CoNLL-U into enhanced graphs."""

from dataclasses import dataclass
from functools import partial

from ...models.finding import find_model
from ..options import InputOptions, kind_of, option, positive
from ..output import is_terminal, open_output


@dataclass(frozen=True)
class Options(InputOptions):
    format: str | None = option(
        "(default: table on a terminal, else sdp for .sdp input, else conllu)",
        choices=("table", "conllu", "sdp", "jsonl", "html"),
    )
    workers: int | None = option("parse in N processes of one thread each", "N", type=positive)


def run(options: Options) -> None:
    from ..parts import joined, part_maker
    from ..progress import with_progress
    from ..sources import in_batches, read_pieces
    from ..workers import mapper

    batches = in_batches(read_pieces(options, annotations=False), gpu=options.gpu)
    on_terminal = is_terminal(options.output)
    format = options.format or ("table" if on_terminal else _treebank_format(options))
    with open_output(options.output, options.input_files()) as write:
        # Before the seconds that importing spaCy takes.
        find_model(options.model)
        with mapper(partial(part_maker, options, format), options.workers) as in_order:
            parts = in_order(batches)
            if not on_terminal:
                parts = with_progress(parts, lambda part: part.words)
            for text in joined(parts, format):
                write(text)


def _treebank_format(options: Options) -> str:
    kinds = {kind_of(file, options.input) for file in options.input_files() or ["--text"]}
    return "sdp" if kinds == {"sdp"} else "conllu"
