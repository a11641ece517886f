"""The input of a command, as a stream of pieces that each become one Doc."""

import os
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..formats.conllu import parse_conllu
from ..formats.errors import InputError
from ..formats.files import read_chunks, read_lines, source_name
from ..formats.sdp import parse_sdp
from ..formats.sentence import Sentence
from ..formats.text import MAX_PASSAGE, Passage, paragraphs
from .options import InputOptions, kind_of

_BATCH_PIECES = 512
# A batch is also a worker's share. On a CPU it is a second or two of work, so that workers finish together.
_BATCH_CHARACTERS = 20_000
_GPU_BATCH_CHARACTERS = 100_000


class Piece(NamedTuple):
    source: str
    kind: str
    content: Passage | Sentence
    features_given: bool = False  # whether its file has had FEATS so far, so that a blank there means none


def read_pieces(options: InputOptions, *, annotations: bool) -> Iterator[Piece]:
    """annotations: whether to read the trees and graphs of CoNLL-U. Missing files are refused at once."""
    files = options.input_files()
    for file in files:
        if file != "-" and (os.path.isdir(file) or not os.path.exists(file)):
            next(read_lines(file), None)
    if options.text is not None:
        if re.search("[\ud800-\udfff]", options.text):
            raise ValueError("--text holds bytes that are not text in this locale. Give it as UTF-8.")
        text = re.sub("\r\n?", "\n", options.text)
        return _pieces("--text", options.input or "text", [text], text.split("\n"), annotations)
    return (
        piece
        for file in files
        for piece in _pieces(
            source_name(file),
            kind_of(file, options.input),
            read_chunks(file),
            read_lines(file),
            annotations,
        )
    )


def in_batches(pieces: Iterable[Piece], *, gpu: bool) -> Iterator[list[Piece]]:
    limit = _GPU_BATCH_CHARACTERS if gpu else _BATCH_CHARACTERS
    batch: list[Piece] = []
    characters = 0
    for piece in pieces:
        batch.append(piece)
        content = piece.content
        characters += len(content.text() if isinstance(content, Sentence) else content.text)
        if len(batch) >= _BATCH_PIECES or characters >= limit:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def _pieces(
    source: str, kind: str, chunks: Iterable[str], lines: Iterable[str], annotations: bool
) -> Iterator[Piece]:
    contents: Iterable[Passage | Sentence]
    if kind == "conllu":
        contents = parse_conllu(lines, source, annotations=annotations)
    elif kind == "sdp":
        contents = (sentence.to_conllu(with_graph=annotations) for sentence in parse_sdp(lines, source))
    else:
        contents = paragraphs(chunks) if kind == "text" else _line_passages(lines, source)
    features_given = False
    for content in contents:
        if isinstance(content, Sentence) and not features_given:
            features_given = any(word.feats != "_" for word in content.words)
        yield Piece(source, kind, content, features_given)


def _line_passages(lines: Iterable[str], source: str) -> Iterator[Passage]:
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_PASSAGE:
            cause = f"the line has over {MAX_PASSAGE:,} characters, so it is not one sentence"
            raise InputError.at(source, number, cause, "Use --input text")
        if words := line.split():
            yield Passage(" ".join(words), number, starts_paragraph=False)
