"""Parsed documents as treebank files: CoNLL-U that the UD validator accepts, or SemEval's `.sdp`."""

from collections.abc import Callable
from dataclasses import replace
from unicodedata import normalize

from ...english.contractions import multiword_ranges
from ...extensions.conversion import doc_to_sentences
from ...formats.conllu import format_sentence
from ...formats.sdp import SdpSentence, format_sdp
from ...formats.sentence import Sentence, Word
from ..documents import Document


class TreebankWriter:
    def __init__(self, sent_id: Callable[[int], str] = str) -> None:
        """sent_id: the id of a sentence that has none, from its number."""
        self.count = 0
        self._sent_id = sent_id

    def as_conllu(self, document: Document) -> str:
        return "".join(map(format_sentence, self._sentences(document)))

    def as_sdp(self, document: Document) -> str:
        given = document.piece.content
        own_id = given.comments if document.piece.kind == "sdp" and isinstance(given, Sentence) else None
        return "".join(
            format_sdp(SdpSentence.from_conllu(sentence, own_id or [f"#{sentence.comment('sent_id')}"]))
            for sentence in self._sentences(document)
        )

    def _sentences(self, document: Document) -> list[Sentence]:
        doc, piece = document
        sentences = doc_to_sentences(doc, find_multiwords=multiword_ranges if doc.lang_ == "en" else None)
        if isinstance(piece.content, Sentence):
            sentences = [_filled(piece.content, sentences[0], piece.features_given)]
        else:
            for sentence in sentences:
                _respell(sentence)
            if sentences and piece.content.starts_paragraph:
                sentences[0].comments.append("# newpar")
            if sentences and not piece.content.space_after:
                _add_misc(sentences[-1].words[-1], "SpaceAfter=No")
        if doc.ents:
            tokens = (token for token in doc if not token.text.isspace())
            for word, token in zip(
                (word for sentence in sentences for word in sentence.words), tokens, strict=True
            ):
                if token.ent_type and "NER=" not in word.misc:
                    _add_misc(word, f"NER={token.ent_iob_}-{token.ent_type_}")
        return list(map(self._with_required_comments, sentences))

    def _with_required_comments(self, sentence: Sentence) -> Sentence:
        self.count += 1
        if sentence.comment("sent_id") is None:
            sentence.comments.append(f"# sent_id = {self._sent_id(self.count)}")
        if sentence.comment("text") is None:
            sentence.comments.append(f"# text = {sentence.text()}")
        return sentence


def _filled(given: Sentence, parsed: Sentence, features_given: bool) -> Sentence:
    """The given sentence with the new parse, and with predictions only where it has blanks."""
    words = [
        replace(
            new,
            form=old.form,
            lemma=new.lemma if old.lemma == "_" else old.lemma,
            xpos=new.xpos if old.xpos == "_" else old.xpos,
            feats=old.feats if features_given else new.feats,
            misc=old.misc,
        )
        for old, new in zip(given.words, parsed.words, strict=True)
    ]
    return replace(given, words=words, comments=list(given.comments), empty_nodes=parsed.empty_nodes)


def _respell(sentence: Sentence) -> None:
    for word in sentence.words:
        word.form, word.lemma = _valid(word.form), _valid(word.lemma)
    for token in sentence.multiword_tokens:
        token.form = _valid(token.form)


def _valid(text: str) -> str:
    """The validator wants Unicode's composed form, and takes U+FFFD for a fault in the file's encoding."""
    return normalize("NFC", text).replace("\ufffd", "\N{WHITE SQUARE}")


def _add_misc(word: Word, attribute: str) -> None:
    word.misc = attribute if word.misc == "_" else f"{word.misc}|{attribute}"
