"""The options of every command that reads text and parses it."""

import argparse
from pathlib import PurePath

KINDS = ("text", "lines", "words", "conllu")
_KIND_OF_SUFFIX = {
    ".conllu": "conllu",
    ".conllup": "conllu",
    ".conll": "conllu",
    ".lines": "lines",
    ".words": "words",
}


def add_input_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="standard input if there is none")
    parser.add_argument("--text", help="read this text instead of files")
    parser.add_argument(
        "--input",
        choices=KINDS,
        help="lines: one sentence a line; words: the same, split at spaces (default: by the file name, else text)",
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
