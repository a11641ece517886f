"""Parsed documents as a table, rows of edges, JSON lines or the figures of a page."""

from collections.abc import Mapping

from spacy.tokens import Span, Token

from ...extensions.multiwords import Multiwords
from ...formats.kinds import RECORD_KINDS
from ...pictures.from_docs import figures_of
from ...pictures.look import Look
from ...pictures.page import figure_html
from ...pictures.text import escaped
from ..documents import Document
from ..escaping import csv_line, json_line, visible
from ..parts import EDGE_COLUMNS
from ..sources import Piece
from ..table import format_table


def as_table(document: Document) -> str:
    title, forms = _title(document.piece), Multiwords(document.doc).forms
    tables = "".join(_sentence_table(sentence, forms) for sentence in document.doc._.enhanced_deps.sentences)
    return f"== {visible(title)}\n\n{tables}" if title else tables


def _title(piece: Piece) -> str | None:
    """What stands above the first sentence of a file or a record."""
    if piece.kind in RECORD_KINDS:
        return str(piece.location()).removesuffix(":") if piece.starts_document else None
    return piece.source if piece.starts_document else None


def _sentence_table(sentence: Span, forms: Mapping[int, str]) -> str:
    def name(token: Token | None) -> str:
        if token is None:
            return "ROOT"
        form = forms.get(token.i, token.text)
        return f"{form} [{token.ent_type_}]" if token.ent_type else form

    rows = [
        (name(edge.head), edge.label, name(edge.dependent), "" if edge.score is None else f"{edge.score:.2f}")
        for edge in sentence._.enhanced_deps
    ]
    table = format_table([("HEAD", "LABEL", "DEPENDENT", "SCORE"), *rows], indent="  ")
    return f"{visible(' '.join(sentence.text.split()))}\n{table}\n"


def as_rows(document: Document, format: str) -> str:
    """CSV or TSV, with a row for each edge."""
    location, edges = document.piece.location(), document.doc._.enhanced_deps.to_records()
    return "".join(csv_line((*location, *(edge[name] for name in EDGE_COLUMNS)), format) for edge in edges)


def as_json(document: Document) -> str:
    (doc, piece), forms = document, Multiwords(document.doc).forms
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
            **({"form": forms[token.i]} if token.i in forms else {}),
        }
        for token in doc
        if not token.text.isspace()
    ]
    entities = [{"start": e.start_char, "end": e.end_char, "label": e.label_} for e in doc.ents]
    place = {"id": piece.id, "source": piece.source, "line": piece.content.line, "text": doc.text}
    return json_line({**place, "words": words, "entities": entities, **doc._.enhanced_deps.to_json()})


def as_html(document: Document, look: Look) -> str:
    title = _title(document.piece)
    figures = "".join(figure_html(figure, look) for figure in figures_of(document.doc))
    return f"<h2>{escaped(title)}</h2>\n{figures}" if title else figures
