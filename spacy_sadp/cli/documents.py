"""Parsed Docs from a command's input."""

import gc
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

import spacy
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import filter_spans
from spacy.vocab import create_vocab

from ..extensions.attributes import register_extensions
from ..extensions.conversion import annotate_as_gold, sentence_to_doc
from ..formats.kinds import TREEBANK_KINDS
from ..formats.sentence import Sentence
from ..languages import ANY_LANGUAGE
from .options import ModelOptions
from .sources import Location, Piece, in_batches

# A pipeline keeps every string that it has seen, so past this many it is loaded anew.
_MAX_STRINGS = 400_000


class Document(NamedTuple):
    doc: Doc
    piece: Piece

    def size(self) -> int:
        return len(self.doc)

    def location(self, sentence: Span) -> Location:
        """Where one of its sentences starts."""
        if self.piece.following:
            word = sentence.start
            for given in self.piece.sentences():
                if (word := word - len(given.words)) < 0:
                    return self.piece.location()._replace(line=given.line)
        return self.piece.location(sentence.start_char)


class DocumentReader:
    """Loads the model only when something needs parsing: CoNLL-U that was read with its graphs does not."""

    def __init__(self, options: ModelOptions) -> None:
        register_extensions()
        self._options = options
        if options.gpu:
            _require_gpu()
        self._entities = None if options.pipeline is None else _load_pipeline(options.pipeline)

    @cached_property
    def nlp(self) -> Language:
        from ..pipeline.loading import load

        options = self._options
        parser = options.parser or options.stored_model().default_parser
        return load(
            options.model,
            parser,
            lang=options.lang,
            beam=options.beam,
            encoder=options.encoder,
            int8=not options.fp32,
        )

    def read(self, pieces: Iterable[Piece]) -> Iterator[Document]:
        for batch in in_batches(pieces, gpu=self._options.gpu):
            for has_graphs, group in groupby(batch, Piece.has_graph):
                run = list(group)
                docs = self._annotated(run) if has_graphs else self._parsed(run)
                if self._entities is not None:
                    _add_entities(docs, self._entities)
                yield from map(Document, docs, run)

    def _parsed(self, pieces: list[Piece]) -> list[Doc]:
        if len(self.nlp.vocab.strings) > _MAX_STRINGS:
            del self.nlp
            gc.collect()
        return list(self.nlp.pipe(map(self._tokenized, pieces), batch_size=len(pieces)))

    def _tokenized(self, piece: Piece) -> Doc:
        if isinstance(piece.content, Sentence):
            doc = sentence_to_doc(self.nlp.vocab, piece.content)
            _add_given_tags(doc, piece.content)
        elif piece.kind == "words":
            doc = Doc(self.nlp.vocab, words=piece.content.text.split())
        else:
            doc = self.nlp.make_doc(piece.content.text)
        if piece.kind in ("lines", "words", *TREEBANK_KINDS):
            for token in doc[1:]:
                token.is_sent_start = False
        return doc

    def _annotated(self, pieces: list[Piece]) -> list[Doc]:
        # A vocabulary for each batch, since one keeps every string that it has seen.
        vocab = create_vocab(self._options.lang or ANY_LANGUAGE, Language.Defaults)
        docs = []
        for piece in pieces:
            parts = [sentence_to_doc(vocab, sentence) for sentence in piece.sentences()]
            docs.append(Doc.from_docs(parts) if piece.following else parts[0])
            annotate_as_gold(docs[-1], piece.sentences())
        return docs


def _add_given_tags(doc: Doc, sentence: Sentence) -> None:
    """Some models read lemmas and XPOS. The output keeps both, so this gives no answer away."""
    for token, word in zip(doc, sentence.words, strict=True):
        if word.lemma != "_":
            token.lemma_ = word.lemma
        if word.xpos != "_":
            token.tag_ = word.xpos


def _require_gpu() -> None:
    try:
        spacy.require_gpu()
    except (ValueError, RuntimeError) as error:
        raise ValueError(
            f"--gpu: spaCy finds no GPU that it can use ({error}). Install CuPy and a CUDA build of torch "
            "on a machine that has one, or leave --gpu out."
        ) from None


def _load_pipeline(name: str) -> Language:
    try:
        return spacy.load(name)
    except OSError:
        raise ValueError(
            f"--pipeline: spaCy finds no pipeline {name!r}. Install it (python -m spacy download NAME), "
            "or give its folder."
        ) from None


def _add_entities(docs: list[Doc], nlp: Language) -> None:
    """The other pipeline reads the text with its own tokenizer, as it was trained to."""
    for doc, other in zip(docs, nlp.pipe(doc.text for doc in docs), strict=True):
        spans = [
            doc.char_span(e.start_char, e.end_char, e.label_, alignment_mode="expand") for e in other.ents
        ]
        doc.set_ents(filter_spans([span for span in spans if span]))
