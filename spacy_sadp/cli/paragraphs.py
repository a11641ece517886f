"""A treebank's paragraphs put together again, since pronouns and quotations reach across sentences."""

from collections.abc import Iterable, Iterator

from ..formats.sentence import Sentence
from ..formats.text import MAX_PASSAGE
from .sources import Piece


def in_paragraphs(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Only after `# newpar`: without it, a treebank's sentences may have nothing to do with each other.

    A very long paragraph comes in parts, as it does in plain text.
    """
    held: list[Piece] = []
    characters, is_open = 0, False
    for piece in pieces:
        sentence = piece.content if isinstance(piece.content, Sentence) and piece.has_graph() else None
        is_new = sentence is None or sentence.starts_paragraph or piece.starts_document
        if is_new:
            is_open = sentence is not None and _has_newpar(sentence)
        if held and (is_new or characters > MAX_PASSAGE):
            yield _joined(held)
            held, characters = [], 0
        if is_open:
            held.append(piece)
            characters += piece.characters()
        else:
            yield piece
    if held:
        yield _joined(held)


def _has_newpar(sentence: Sentence) -> bool:
    return sentence.comment("newpar") is not None or sentence.comment("newpar id") is not None


def _joined(pieces: list[Piece]) -> Piece:
    return pieces[0]._replace(following=[each for piece in pieces[1:] for each in piece.sentences()])
