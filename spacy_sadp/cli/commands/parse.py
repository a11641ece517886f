"""Parse text or CoNLL-U into enhanced graphs."""

from dataclasses import dataclass
from functools import partial

from ...formats.kinds import kind_of_name
from ..options import PictureOptions, entity_key_option, option, positive
from ..output import format_of, is_terminal, open_output

_FORMATS = ("table", "conllu", "sdp", "jsonl", "csv", "tsv", "html")


@dataclass(frozen=True)
class Options(PictureOptions):
    format: str | None = option(
        "(default: by the name of --output, else table on a terminal, sdp for .sdp input, or conllu)",
        choices=_FORMATS,
    )
    entity_key: str | None = entity_key_option()
    workers: int | None = option("parse in N processes of one thread each", "N", type=positive)


def run(options: Options) -> None:
    from ..parts import joined, part_maker
    from ..progress import with_progress
    from ..sources import in_batches, read_pieces
    from ..workers import mapper

    on_terminal = is_terminal(options.output)
    format = (
        options.format
        or format_of(options.output, _FORMATS)
        or ("table" if on_terminal else _treebank_format(options))
    )
    pieces = read_pieces(options, annotations=False, whole_records=format in ("jsonl", "csv", "tsv"))
    with open_output(options.output, options.input_files) as write:
        # Before the seconds that importing spaCy takes.
        options.stored_model()
        with mapper(partial(part_maker, options, format), options.workers) as in_order:
            parts = in_order(in_batches(pieces, gpu=options.gpu))
            if not on_terminal:
                parts = with_progress(parts, lambda part: part.words)
            for text in joined(parts, format):
                write(text)


def _treebank_format(options: Options) -> str:
    kinds = {options.input or kind_of_name(file) for file in options.input_files or ["--text"]}
    return "sdp" if kinds == {"sdp"} else "conllu"
