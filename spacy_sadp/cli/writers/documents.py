"""Parsed documents as a table, as JSON lines or as the figures of a page."""

from typing import Any

from spacy.tokens import Span, Token

from ...pictures.from_docs import figures_of
from ...pictures.page import figure_html
from ..documents import Document
from ..escaping import json_line, visible
from ..table import format_table


def as_table(document: Document) -> str:
    return "".join(map(_sentence_table, document.doc._.enhanced_deps.sentences))


def _sentence_table(sentence: Span) -> str:
    def name(token: Token | None) -> str:
        if token is None:
            return "ROOT"
        return f"{token.text} [{token.ent_type_}]" if token.ent_type else token.text

    rows = [
        (name(edge.head), edge.label, name(edge.dependent), "" if edge.score is None else f"{edge.score:.2f}")
        for edge in sentence._.enhanced_deps
    ]
    table = format_table([("HEAD", "LABEL", "DEPENDENT", "SCORE"), *rows], indent="  ")
    return f"{visible(' '.join(sentence.text.split()))}\n{table}\n"


def as_json(document: Document) -> str:
    return json_line(json_record(document))


def json_record(document: Document) -> dict[str, Any]:
    doc, piece = document
    words = [
        {
            "i": token.i,
            "start": token.idx,
            "end": token.idx + len(token),
            "text": token.text,
            "lemma": token.lemma_,
            "upos": token.pos_,
            "xpos": token.tag_,
            "feats": str(token.morph),
        }
        for token in doc
        if not token.text.isspace()
    ]
    entities = [{"start": e.start_char, "end": e.end_char, "label": e.label_} for e in doc.ents]
    place = {"source": piece.source, "line": piece.content.line, "text": doc.text}
    return {**place, "words": words, "entities": entities, **doc._.enhanced_deps.to_json()}


def as_html(document: Document) -> str:
    return "".join(map(figure_html, figures_of(document.doc)))
