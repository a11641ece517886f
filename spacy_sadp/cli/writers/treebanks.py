"""Parsed documents as treebank files: CoNLL-U, or SemEval's `.sdp`."""

from collections.abc import Callable, Iterator

from ...extensions.conllu_text import Origin, conllu_sentences, conllu_text
from ...formats.kinds import RECORD_KINDS
from ...formats.sdp import SdpSentence, format_sdp
from ...formats.sentence import Sentence
from ..documents import Document
from ..escaping import visible
from ..sources import Piece


class TreebankWriter:
    def __init__(
        self, sent_id: Callable[[int], str], entity_key: str | None, *, several_files: bool = False
    ) -> None:
        """sent_id: the id of a sentence that has none, from its number."""
        self.count = 0
        self._sent_id, self._entity_key, self._several_files = sent_id, entity_key, several_files

    def as_conllu(self, document: Document) -> str:
        return conllu_text(document.doc, self._sent_ids(), _origin(document.piece), self._entity_key)

    def as_sdp(self, document: Document) -> str:
        """The format has one line for a sentence's id, so its record's id or its file's name goes there."""
        doc, piece = document
        own_id = (
            piece.content.comments if piece.kind == "sdp" and isinstance(piece.content, Sentence) else None
        )
        owner = piece.source if piece.id is None else piece.id
        prefix = f"{visible(str(owner))}-" if piece.kind in RECORD_KINDS or self._several_files else ""
        return "".join(
            format_sdp(SdpSentence.from_conllu(each, own_id or [f"#{prefix}{each.comment('sent_id')}"]))
            for each in conllu_sentences(doc, self._sent_ids(), _origin(piece))
        )

    def _sent_ids(self) -> Iterator[str]:
        while True:
            self.count += 1
            yield self._sent_id(self.count)


def _origin(piece: Piece) -> Origin:
    content = piece.content
    opening = _new_document(piece) if piece.starts_document else []
    if isinstance(content, Sentence):
        return Origin([] if content.starts_document else opening, True, content, piece.features_given)
    return Origin([*opening, "# newpar"] if content.starts_paragraph else opening, content.space_after)


def _new_document(piece: Piece) -> list[str]:
    if piece.kind not in RECORD_KINDS:
        return [f"# newdoc id = {visible(piece.source)}"]
    newdoc = "# newdoc" if piece.id is None else f"# newdoc id = {visible(str(piece.id))}"
    return [newdoc, f"# source = {visible(piece.source)}:{piece.content.line}"]
