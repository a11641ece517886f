"""The output of `parse` in parts, one for each batch, which any process can make and one process joins."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from ..formats.sdp import HEADER
from .escaping import csv_line
from .sources import Location, Piece

if TYPE_CHECKING:
    from .commands.parse import Options

# The fields of `EnhancedGraph.to_records()`, after a row's location.
EDGE_COLUMNS = (
    *("head", "head_i", "head_start", "head_end", "label"),
    *(
        "dependent",
        "dependent_i",
        "dependent_start",
        "dependent_end",
        "relation",
        "marker",
        "score",
        "is_basic",
    ),
)

# It stands on both sides of a sentence's number within its part. No reader lets a lone surrogate in.
_NUMBER_MARK = "\ud800"


class OutputPart(NamedTuple):
    text: str
    words: int
    sentences: int  # how far it moves the running sent_id


def part_maker(options: "Options", format: str) -> Callable[[list[Piece]], OutputPart]:
    """This is where spaCy is imported, so a process that only joins parts never does it."""
    from .documents import Document, DocumentReader
    from .writers.documents import as_html, as_json, as_rows, as_table
    from .writers.treebanks import TreebankWriter

    reader = DocumentReader(options)

    def make(batch: list[Piece]) -> OutputPart:
        treebank = TreebankWriter(
            lambda number: f"{_NUMBER_MARK}{number}{_NUMBER_MARK}",
            options.entity_key or (options.pipeline and "NER"),
            several_files=len(options.input_files) > 1,
        )
        writers: dict[str, Callable[[Document], str]] = {
            "table": as_table,
            "conllu": treebank.as_conllu,
            "sdp": treebank.as_sdp,
            "jsonl": as_json,
            "html": partial(as_html, look=options.look),
        }
        written = writers.get(format) or partial(as_rows, format=format)
        documents = list(reader.read(batch))
        text = "".join(map(written, documents))
        return OutputPart(text, sum(document.size() for document in documents), treebank.count)

    return make


def joined(parts: Iterable[OutputPart], format: str) -> Iterator[str]:
    texts = _numbered(parts)
    if format == "html":
        from ..pictures.page import graphs_page

        return graphs_page(texts)
    if format in ("csv", "tsv"):
        return chain([csv_line((*Location._fields, *EDGE_COLUMNS), format)], texts)
    return chain([HEADER + "\n"], texts) if format == "sdp" else texts


def _numbered(parts: Iterable[OutputPart]) -> Iterator[str]:
    before = 0
    for part in parts:
        cut = part.text.split(_NUMBER_MARK)
        cut[1::2] = [str(before + int(number)) for number in cut[1::2]]
        before += part.sentences
        yield "".join(cut)
