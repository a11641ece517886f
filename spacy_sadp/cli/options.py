"""A command's options are the fields of a dataclass. Those that several commands share are here."""

import argparse
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from pathlib import PurePath
from typing import Any

KINDS = ("text", "lines", "words", "conllu", "sdp")
_KIND_OF_SUFFIX = {
    **dict.fromkeys((".conllu", ".conllup", ".conll"), "conllu"),
    **{".sdp": "sdp", ".lines": "lines", ".words": "words"},
}
_MODEL = "model options"


def option(help: str | None, metavar: str | None = None, default: object = None, **settings: object) -> Any:
    """A field that is a `--flag`, with argparse's settings and these three.

    positional: an argument without a flag. section: a heading in the help. one_of: a name that options
    share if they exclude each other.
    """
    shown = {"action": "store_true"} if default is False else {"metavar": metavar}
    return field(default=default, metadata={"help": help, "default": default, **shown, **settings})


def add_options(parser: argparse.ArgumentParser, options: type) -> None:
    groups: dict[str, argparse._ActionsContainer] = {"": parser}
    # A list of files comes after the other positional arguments.
    for each in sorted(fields(options), key=lambda each: "nargs" in each.metadata):
        settings = dict(each.metadata)
        section, one_of = settings.pop("section", ""), settings.pop("one_of", "")
        if (name := section or one_of) not in groups:
            groups[name] = (
                parser.add_argument_group(name) if section else parser.add_mutually_exclusive_group()
            )
        if settings.pop("positional", False):
            # With nargs="*", argparse would refuse files that follow a pattern and an option.
            parser.add_argument(each.name, **settings).required = each.default is None
        else:
            groups[name].add_argument("--" + each.name.replace("_", "-"), **settings)


def positive(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) <= sys.maxsize:
        raise argparse.ArgumentTypeError("give a whole number, 1 or more")
    return int(text)


@dataclass(frozen=True)
class ModelOptions:
    model: str = option("(default: %(default)s)", "NAME_OR_FOLDER", "en_small", section=_MODEL)
    parser: str | None = option(
        "(default: sadp, if the model has it)", choices=("sadp", "dyngl"), section=_MODEL
    )
    pipeline: str | None = option("take named entities from this pipeline", "SPACY_PIPELINE", section=_MODEL)
    beam: int = option("SADP's beam width (default: 1)", "N", 1, type=positive, section=_MODEL)
    encoder: str | None = option(
        "a local copy of the Hugging Face encoder under a model's adapter", "FOLDER", section=_MODEL
    )
    fp32: bool = option("run the encoder in fp32, not int8", default=False, section=_MODEL)
    gpu: bool = option("parse on the GPU", default=False, section=_MODEL)


@dataclass(frozen=True)
class InputOptions(ModelOptions):
    files: Sequence[str] = option("(default: standard input)", "FILE", (), positional=True, nargs="+")
    text: str | None = option("read this text instead of files")
    input: str | None = option(
        "lines: a sentence a line; words: the same, split at spaces (default: by file name, else text)",
        choices=KINDS,
    )
    output: str | None = option("(default: standard output)", "FILE")

    def input_files(self) -> Sequence[str]:
        if self.text is not None and self.files:
            raise ValueError("Both --text and a file were given. Give one of them.")
        return self.files or (["-"] if self.text is None else [])


def kind_of(file: str, chosen: str | None) -> str:
    name = PurePath(file.lower().removesuffix(".gz").removesuffix(".xz"))
    return chosen or _KIND_OF_SUFFIX.get(name.suffix, "text")
