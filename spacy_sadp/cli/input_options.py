"""The options of every command that reads text and parses it."""

import argparse
from pathlib import PurePath

KINDS = ("text", "lines", "words", "conllu", "sdp")
_KIND_OF_SUFFIX = {
    ".conllu": "conllu",
    ".conllup": "conllu",
    ".conll": "conllu",
    ".sdp": "sdp",
    ".lines": "lines",
    ".words": "words",
}


def add_input_options(parser: argparse.ArgumentParser) -> None:
    files = parser.add_argument(
        "files", nargs="+", default=[], metavar="FILE", help="(default: standard input)"
    )
    # With nargs="*", argparse would refuse files that follow a pattern and an option.
    files.required = False
    parser.add_argument("--text", help="read this text instead of files")
    parser.add_argument(
        "--input",
        choices=KINDS,
        help="lines: a sentence a line; words: the same, split at spaces (default: by file name, else text)",
    )
    parser.add_argument(
        "--model", default="en_small", metavar="NAME_OR_FOLDER", help="(default: %(default)s)"
    )
    parser.add_argument("--parser", choices=("sadp", "dyngl"), help="(default: sadp, if the model has it)")
    parser.add_argument("--pipeline", metavar="SPACY_PIPELINE", help="take named entities from this pipeline")
    parser.add_argument("--output", metavar="FILE", help="(default: standard output)")


def input_files(args: argparse.Namespace) -> list[str]:
    if args.text is not None:
        if args.files:
            raise ValueError("Both --text and a file were given. Give one of them.")
        return []
    return args.files or ["-"]


def kind_of(file: str, chosen: str | None) -> str:
    name = PurePath(file.lower().removesuffix(".gz").removesuffix(".xz"))
    return chosen or _KIND_OF_SUFFIX.get(name.suffix, "text")
