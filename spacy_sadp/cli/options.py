"""A command's options are the fields of a dataclass. Those that several commands share are here."""

import argparse
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..formats.entities import ENTITY_KEYS
from ..formats.inputs import Reading, files_at
from ..formats.records import Fields
from ..languages import language_code
from ..pictures.look import DEFAULT_WIDTH, Look

if TYPE_CHECKING:
    from ..models.stored import StoredModel

RECORD_INPUTS = ("text", "csv", "tsv", "jsonl", "json", "parquet", "html")
_INPUTS = (*RECORD_INPUTS, "lines", "words", "conllu", "conllx", "sdp")
# A beam multiplies the decoder's memory, and nothing is gained long before this.
MAX_BEAM = 64
_MODEL, _PICTURES = "model options", "options of --format html"


def option(help: str | None, metavar: str | None = None, default: object = None, **settings: object) -> Any:
    """A field that is a `--flag`, with argparse's settings and these four.

    positional: an argument without a flag. section: a heading in the help. one_of: a name that options
    share if they exclude each other. alias: a second flag.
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
            flags = filter(None, ["--" + each.name.replace("_", "-"), settings.pop("alias", "")])
            groups[name].add_argument(*flags, **settings)


def unused_lang_option() -> Any:
    """So that a script can give every command the same options."""
    return option("accepted as by the other commands; the result is the same in any language", "CODE")


def positive(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) <= sys.maxsize:
        raise argparse.ArgumentTypeError("give a whole number, 1 or more")
    return int(text)


def _beam(text: str) -> int:
    if positive(text) > MAX_BEAM:
        raise argparse.ArgumentTypeError(f"give at most {MAX_BEAM}, since memory grows with the width")
    return int(text)


def _encoding(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, UnicodeError):
        raise argparse.ArgumentTypeError("give an encoding that Python knows, such as cp1252") from None
    return name


@dataclass(frozen=True)
class ModelOptions:
    model: str | None = option(
        "(default: en_small, and xx_base for another language)", "NAME_OR_FOLDER", section=_MODEL
    )
    lang: str | None = option(
        "the text's language, such as de (default: the model's)", "CODE", type=language_code, section=_MODEL
    )
    parser: str | None = option(
        "(default: sadp, if the model has it)", choices=("sadp", "dyngl"), section=_MODEL
    )
    pipeline: str | None = option("take named entities from this pipeline", "SPACY_PIPELINE", section=_MODEL)
    beam: int = option("SADP's beam width (default: 1)", "N", 1, type=_beam, section=_MODEL)
    encoder: str | None = option(
        "a local copy of the Hugging Face encoder under a model's adapter", "FOLDER", section=_MODEL
    )
    fp32: bool = option("run the encoder in fp32, not int8", default=False, section=_MODEL)
    gpu: bool = option("parse on the GPU", default=False, section=_MODEL)

    def stored_model(self) -> "StoredModel":
        """It needs neither spaCy nor torch, so a wrong name or language is refused at once."""
        from ..models.choosing import choose_model

        return choose_model(self.model, self.lang)


@dataclass(frozen=True)
class ReadingOptions(ModelOptions):
    input: str | None = option(
        "lines: a sentence a line; words: the same, split at spaces (default: by the file's name and start)",
        choices=_INPUTS,
    )
    text_field: str = option("the column or key of a record's text (default: %(default)s)", "NAME", "text")
    id_field: str | None = option("that of its id (default: id, where a record has it)", "NAME")
    encoding: str | None = option(
        "such as cp1252 (default: UTF-8, or what a BOM says)", "NAME", type=_encoding
    )

    @property
    def reading(self) -> Reading:
        return Reading(self.input, Fields(self.text_field, self.id_field), self.encoding)


@dataclass(frozen=True)
class InputOptions(ReadingOptions):
    files: Sequence[str] = option(
        "files, or folders of them (default: standard input)", "FILE", (), positional=True, nargs="+"
    )
    text: str | None = option("read this text instead of files")
    output: str | None = option("its name sets the format and compression (default: standard output)", "FILE")

    @cached_property
    def input_files(self) -> Sequence[str]:
        if self.text is None:
            return [file for name in self.files or ["-"] for file in files_at(name)]
        if self.files:
            raise ValueError("Both --text and a file were given. Give one of them.")
        return []


@dataclass(frozen=True)
class PictureOptions(InputOptions):
    width: int = option(
        "wrap longer sentences (default: %(default)s)",
        "PIXELS",
        DEFAULT_WIDTH,
        type=positive,
        section=_PICTURES,
    )
    hide_punctuation: bool = option("leave punctuation out", default=False, section=_PICTURES)

    @property
    def look(self) -> Look:
        return Look(width=self.width, punctuation=not self.hide_punctuation)


def entity_key_option() -> Any:
    return option(
        "the key of entities in CoNLL-U's MISC: ner for Stanza, NE for spacy convert (default: NER)",
        choices=ENTITY_KEYS,
    )
