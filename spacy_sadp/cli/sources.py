"""The input of a command, as a stream of pieces that each become one Doc."""

import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from ..formats.conllu import parse_conllu
from ..formats.conllx import parse_conllx
from ..formats.errors import InputError
from ..formats.faults import has_graph
from ..formats.inputs import Input, open_input
from ..formats.kinds import RECORD_KINDS, TREEBANK_KINDS, kind_of_content
from ..formats.records import BadRecord, NullText, Record, RecordId
from ..formats.sdp import parse_sdp
from ..formats.sentence import Sentence
from ..formats.text import MAX_PASSAGE, Passage, paragraphs
from .options import InputOptions

_BATCH_PIECES = 512
# A batch is also a worker's share. On a CPU it is a second or two of work, so that workers finish together.
_BATCH_CHARACTERS = 20_000
_GPU_BATCH_CHARACTERS = 100_000


class Location(NamedTuple):
    """Where a result comes from."""

    source: str
    line: int
    id: RecordId

    def __str__(self) -> str:
        return f"{self.source}:{self.line}:" + ("" if self.id is None else f" [{self.id}]")


class Piece(NamedTuple):
    source: str
    kind: str
    content: Passage | Sentence
    features_given: bool = False  # whether its file has had FEATS so far, so that a blank there means none
    id: RecordId = None  # of its record, or of its document in a treebank
    starts_document: bool = False  # whether it is the first of a file or a record
    following: Sequence[Sentence] = ()  # the rest of a treebank's paragraph, if that is to be one Doc

    def sentences(self) -> list[Sentence]:
        return [self.content, *self.following] if isinstance(self.content, Sentence) else []

    def characters(self) -> int:
        if isinstance(self.content, Passage):
            return len(self.content.text)
        return sum(len(sentence.text()) for sentence in self.sentences())

    def has_graph(self) -> bool:
        return isinstance(self.content, Sentence) and has_graph(self.content)

    def location(self, offset: int = 0) -> Location:
        """Of a character in the piece's text. Only in plain text are its lines those of the file."""
        content = self.content
        below = (
            content.text.count("\n", 0, offset) if isinstance(content, Passage) and self.kind == "text" else 0
        )
        return Location(self.source, content.line + below, self.id)


def read_pieces(options: InputOptions, *, annotations: bool, whole_records: bool = False) -> Iterator[Piece]:
    """A file that is missing, or not of a kind that can be read, is refused at once.

    annotations: whether to read the trees and graphs of CoNLL-U.
    whole_records: a piece for each record, in place of one for each of its paragraphs.
    """
    files, reading = options.input_files, options.reading
    for file in filter(os.path.isfile, files):
        if (opened := open_input(file, reading)).kind in RECORD_KINDS and opened.kind != "json":
            with opened.explaining_guess():
                next(_record_pieces(opened, options, whole=True), None)
    inputs = (
        [_given_text(options.text, options)]
        if options.text is not None
        else (open_input(file, reading) for file in files)
    )

    def pieces(opened: Input) -> Iterator[Piece]:
        if opened.doubt:
            print("Warning:", opened.doubt, file=sys.stderr)
        with opened.explaining_guess():
            if opened.kind in RECORD_KINDS:
                yield from _record_pieces(opened, options, whole=whole_records)
            else:
                yield from _file_pieces(opened, files, annotations)

    return chain.from_iterable(map(pieces, inputs))


def pieces_of(record: Record, *, whole: bool) -> list[Piece]:
    passages = [Passage(record.text, 1)] if whole else paragraphs([record.text])
    return [
        Piece(record.source, record.kind, passage._replace(line=record.line), False, record.id, not number)
        for number, passage in enumerate(passages)
    ]


def in_batches(pieces: Iterable[Piece], *, gpu: bool) -> Iterator[list[Piece]]:
    limit = _GPU_BATCH_CHARACTERS if gpu else _BATCH_CHARACTERS
    batch: list[Piece] = []
    characters = 0
    for piece in pieces:
        batch.append(piece)
        characters += piece.characters()
        if len(batch) >= _BATCH_PIECES or characters >= limit:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def _given_text(text: str, options: InputOptions) -> Input:
    if re.search("[\ud800-\udfff]", text):
        raise ValueError("--text holds bytes that are not text in this locale. Give it as UTF-8.")
    lines = re.findall(".*\n|.+", re.sub("\r\n?", "\n", text))
    kind = options.input or "text"
    return Input("--text", kind_of_content(lines, kind, "", "") if kind == "jsonl" else kind, lines)


def _record_pieces(opened: Input, options: InputOptions, *, whole: bool) -> Iterator[Piece]:
    for record in opened.records(options.reading.fields):
        if isinstance(record, NullText):
            record = Record(record.source, record.line, record.id, "", opened.kind)
        elif isinstance(record, BadRecord):
            raise record.error()
        yield from pieces_of(record, whole=whole)


def _file_pieces(opened: Input, files: Sequence[str], annotations: bool) -> Iterator[Piece]:
    source, kind = opened.name, opened.kind
    # A stream has no name to give its document, and a treebank that stands alone keeps its own comments.
    is_first = len(files) > 1 or (opened.path != "-" and kind not in TREEBANK_KINDS)
    features_given, document = False, None
    for content in _contents(opened, annotations):
        if isinstance(content, Sentence):
            features_given = features_given or any(word.feats != "_" for word in content.words)
            document = content.comment("newdoc id") if content.starts_document else document
        yield Piece(source, kind, content, features_given, document, is_first)
        is_first = False


def _contents(opened: Input, annotations: bool) -> Iterable[Passage | Sentence]:
    match opened.kind:
        case "conllu":
            return parse_conllu(opened.lines(), opened.name, annotations)
        case "conllx":
            return parse_conllx(opened.lines(), opened.name, annotations)
        case "sdp":
            return (each.to_conllu(with_graph=annotations) for each in parse_sdp(opened.lines(), opened.name))
        case "lines" | "words":
            return _line_passages(opened.lines(), opened.name)
    return opened.passages()


def _line_passages(lines: Iterable[str], source: str) -> Iterator[Passage]:
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_PASSAGE:
            cause = f"the line has over {MAX_PASSAGE:,} characters, so it is not one sentence"
            raise InputError.at(source, number, cause, "Use --input text")
        if words := line.split():
            yield Passage(" ".join(words), number, starts_paragraph=False)
