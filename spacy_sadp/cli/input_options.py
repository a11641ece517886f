"""The options of every command that reads text and parses it."""

import argparse
import sys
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
    add_model_options(parser)
    parser.add_argument("--output", metavar="FILE", help="(default: standard output)")


def add_model_options(parser: argparse.ArgumentParser) -> None:
    model = parser.add_argument_group("model options")
    model.add_argument("--model", default="en_small", metavar="NAME_OR_FOLDER", help="(default: %(default)s)")
    model.add_argument("--parser", choices=("sadp", "dyngl"), help="(default: sadp, if the model has it)")
    model.add_argument("--pipeline", metavar="SPACY_PIPELINE", help="take named entities from this pipeline")
    model.add_argument("--beam", type=positive, default=1, metavar="N", help="SADP's beam width (default: 1)")
    model.add_argument(
        "--encoder", metavar="FOLDER", help="a local copy of the Hugging Face encoder under a model's adapter"
    )
    model.add_argument("--fp32", action="store_true", help="run the encoder in fp32, not int8")
    model.add_argument("--gpu", action="store_true", help="parse on the GPU")


def positive(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) <= sys.maxsize:
        raise argparse.ArgumentTypeError("give a whole number, 1 or more")
    return int(text)


def input_files(args: argparse.Namespace) -> list[str]:
    if args.text is not None:
        if args.files:
            raise ValueError("Both --text and a file were given. Give one of them.")
        return []
    return args.files or ["-"]


def kind_of(file: str, chosen: str | None) -> str:
    name = PurePath(file.lower().removesuffix(".gz").removesuffix(".xz"))
    return chosen or _KIND_OF_SUFFIX.get(name.suffix, "text")
