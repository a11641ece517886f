"""A triple as JSON, as a flat row, and as a row of an HTML table."""

from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING, Any

from spacy.tokens import Span

from .spans import one_line

if TYPE_CHECKING:
    from .triple import Triple

_MENTIONS = ("subject_name", "object_name", "speaker", "condition")
RECORD_FIELDS = (
    *("subject", "relation", "object", "obliques", "negated", "modality", "is_fact", "passive", "score"),
    *("predicate", "lemma", "subject_entity", "object_entity"),
    *("subject_start", "subject_end", "predicate_start", "predicate_end", "object_start", "object_end"),
    *("sentence", "sentence_start", "kind", *_MENTIONS, "is_asserted"),
)
COLUMNS = ("subject", "relation", "object", "obliques", "speaker", "condition", "score")
_SHOWN_ROWS = 200


def as_json(triple: "Triple") -> dict[str, Any]:
    return {
        "subject": _phrase_json(triple.subject),
        "relation": triple.relation,
        "predicate": _phrase_json(triple.predicate),
        "object": None if triple.object is None else _phrase_json(triple.object),
        "obliques": [
            {"marker": marker, "relation": relation, **_phrase_json(span)}
            for marker, span, relation in triple.obliques
        ],
        **{
            name: getattr(triple, name)
            for name in ("lemma", "negated", "modality", "is_fact", "passive", "score")
        },
        "sentence": _span_json(triple.sentence),
        "kind": triple.kind,
        **{
            name: None if (span := getattr(triple, name)) is None else _phrase_json(span)
            for name in _MENTIONS
        },
        "is_asserted": triple.is_asserted,
    }


def as_record(triple: "Triple") -> dict[str, Any]:
    values: dict[str, Any] = {
        "obliques": "; ".join(map(str, triple.obliques)),
        "sentence": triple.sentence.text,
        "sentence_start": triple.sentence.start_char,
    }
    for name in ("subject", "predicate", "object"):
        span = getattr(triple, name)
        entity = _entity(getattr(triple, f"{name}_name", None)) or _entity(span)
        cells = [None] * 4 if span is None else [one_line(span), entity, span.start_char, span.end_char]
        values.update(zip((name, f"{name}_entity", f"{name}_start", f"{name}_end"), cells, strict=True))
    values |= {
        name: None if (span := getattr(triple, name)) is None else one_line(span) for name in _MENTIONS
    }
    return {name: values[name] if name in values else getattr(triple, name) for name in RECORD_FIELDS}


def as_cells(triple: "Triple") -> dict[str, str]:
    """The `COLUMNS` of a table for people to read, with names and entity types beside the arguments."""
    row = as_record(triple)
    for role in ("subject", "object"):
        if row[f"{role}_name"] not in (None, row[role]):
            row[role] += f" = {row[f'{role}_name']}"
        if row[f"{role}_entity"]:
            row[role] += f" [{row[f'{role}_entity']}]"
    row["score"] = None if triple.score is None else f"{triple.score:.2f}"
    return {name: row[name] or "" for name in COLUMNS}


def as_html(triples: Sequence["Triple"]) -> str:
    # Notebooks would read what stands between two dollar signs as a formula.
    def cell(text: str) -> str:
        return f'<td style="text-align: left">{escape(text).replace("$", "<span>$</span>")}</td>'

    head = "".join(f'<th style="text-align: left">{name}</th>' for name in COLUMNS)
    rows = "".join(f"<tr>{''.join(map(cell, as_cells(one).values()))}</tr>" for one in triples[:_SHOWN_ROWS])
    more = f"<p>and {len(triples) - _SHOWN_ROWS:,} more</p>" if len(triples) > _SHOWN_ROWS else ""
    table = f"<thead><tr>{head}</tr></thead><tbody>{rows}</tbody>"
    return f'<table class="tex2jax_ignore mathjax_ignore">{table}</table>{more}'


def _entity(span: Span | None) -> str | None:
    return None if span is None else span.root.ent_type_ or None


def _span_json(span: Span) -> dict[str, Any]:
    return {"start": span.start_char, "end": span.end_char, "text": span.text}


def _phrase_json(span: Span) -> dict[str, Any]:
    root = span.root
    word = {"i": root.i, "start": root.idx, "end": root.idx + len(root), "text": root.text}
    return {**_span_json(span), "root": word, "entity": root.ent_type_ or None}
