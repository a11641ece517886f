"""CoNLL-X in, as the Penn and Chinese treebanks are converted to."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from ..graph.labels import is_root_label
from .conllu import parse_conllu
from .errors import InputError, quote
from .files import read_lines, source_name
from .sentence import Sentence

# The last two, PHEAD and PDEPREL, are not read, and some converters leave them out.
_COLUMN_COUNTS = range(8, 11)


def read_conllx(path: str | Path) -> Iterator[Sentence]:
    """The sentences of a file, or of standard input for "-", with POSTAG or else CPOSTAG as XPOS."""
    return parse_conllx(read_lines(path), source_name(path))


def parse_conllx(lines: Iterable[str], source: str, annotations: bool = True) -> Iterator[Sentence]:
    return parse_conllu(_as_conllu(lines, source), source, annotations)


def _as_conllu(lines: Iterable[str], source: str) -> Iterator[str]:
    for number, raw in enumerate(lines, 1):
        line = raw.rstrip(" \t\r\n")
        yield _row(line, source, number) if line and not line.startswith("#") else line


def _row(line: str, source: str, number: int) -> str:
    columns = [column.strip(" ") for column in line.split("\t")]
    if len(columns) not in _COLUMN_COUNTS:
        cause = f"the line has {len(columns)} column{'s' * (len(columns) > 1)} instead of 10"
        remedy = "Check that the file is CoNLL-X in UTF-8, with tabs between columns, and not cut off"
        raise InputError.at(source, number, cause, remedy)
    identifier, form, lemma, coarse_tag, tag, _, head, label = columns[:8]
    if not identifier.isdecimal():
        cause = f"{quote(identifier)} is not a word number"
        raise InputError.at(source, number, cause, "Correct it, or read the file as CoNLL-U")
    if head == "0":
        label = "root"
    elif head != "_" and is_root_label(label.lower()):
        cause = f"the label is {quote(label)}, but HEAD is {quote(head)}"
        raise InputError.at(source, number, cause, "Give the word HEAD 0, or another label")
    return "\t".join(
        [identifier, form, lemma, "_", coarse_tag if tag == "_" else tag, "_", head, label, "_", "_"]
    )
