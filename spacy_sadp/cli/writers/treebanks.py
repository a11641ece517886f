"""Parsed documents as treebank files: CoNLL-U, or SemEval's `.sdp`."""

from collections.abc import Callable, Iterator

from ...extensions.conllu_text import Origin, conllu_sentences, conllu_text
from ...formats.sdp import SdpSentence, format_sdp
from ...formats.sentence import Sentence
from ..documents import Document
from ..sources import Piece


class TreebankWriter:
    def __init__(self, sent_id: Callable[[int], str] = str) -> None:
        """sent_id: the id of a sentence that has none, from its number."""
        self.count = 0
        self._sent_id = sent_id

    def as_conllu(self, document: Document) -> str:
        return conllu_text(document.doc, self._sent_ids(), _origin(document.piece))

    def as_sdp(self, document: Document) -> str:
        doc, piece = document
        own_id = (
            piece.content.comments if piece.kind == "sdp" and isinstance(piece.content, Sentence) else None
        )
        return "".join(
            format_sdp(SdpSentence.from_conllu(sentence, own_id or [f"#{sentence.comment('sent_id')}"]))
            for sentence in conllu_sentences(doc, self._sent_ids(), _origin(piece))
        )

    def _sent_ids(self) -> Iterator[str]:
        while True:
            self.count += 1
            yield self._sent_id(self.count)


def _origin(piece: Piece) -> Origin:
    if isinstance(piece.content, Sentence):
        return Origin(given=piece.content, features_given=piece.features_given)
    return Origin(["# newpar"] if piece.content.starts_paragraph else [], piece.content.space_after)
