"""The values of `doc._.triples`, and their forms as plain data."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from spacy.tokens import Span

RECORD_FIELDS = (
    *("subject", "relation", "object", "obliques", "negated", "modality", "is_fact", "passive", "score"),
    *("predicate", "lemma", "subject_entity", "object_entity"),
    *("subject_start", "subject_end", "predicate_start", "predicate_end", "object_start", "object_end"),
    *("sentence", "sentence_start"),
)


class Oblique(NamedTuple):
    """A further argument. `marker` is its preposition, and `relation` its universal relation."""

    marker: str | None
    span: Span
    relation: str

    def __str__(self) -> str:
        return f"{self.marker} {_text(self.span)}" if self.marker else _text(self.span)


@dataclass(frozen=True, slots=True, repr=False)
class Triple:
    subject: Span
    predicate: Span
    object: Span | None
    obliques: tuple[Oblique, ...]
    lemma: str
    """The verb with its particle: `give up`. For a passive that names no agent, `be given up`."""
    negated: bool
    modality: str | None
    """What keeps the text from asserting this, outermost first: `may`, `if`, `say, want`."""
    passive: bool
    """Whether the subject undergoes the action. A passive that names its agent is turned active instead."""
    score: float | None
    """The product of the scores of the edges to subject and object. None if they were assigned."""
    sentence: Span

    @property
    def is_fact(self) -> bool:
        """Whether the text simply states this, with no negation and no modality."""
        return not self.negated and self.modality is None

    @property
    def relation(self) -> str:
        """The lemma with all that qualifies it, so that only facts look like facts: `[may] not sign`."""
        return (
            (f"[{self.modality}] " if self.modality else "") + ("not " if self.negated else "") + self.lemma
        )

    def __repr__(self) -> str:
        parts = [_text(self.subject), self.relation, "-" if self.object is None else _text(self.object)]
        return f"({'; '.join([*parts, *map(str, self.obliques)])})"

    def to_json(self) -> dict[str, Any]:
        """Plain data with character offsets."""
        return {
            "subject": _phrase_json(self.subject),
            "relation": self.relation,
            "predicate": _phrase_json(self.predicate),
            "object": None if self.object is None else _phrase_json(self.object),
            "obliques": [
                {"marker": marker, "relation": relation, **_phrase_json(span)}
                for marker, span, relation in self.obliques
            ],
            **{
                name: getattr(self, name)
                for name in ("lemma", "negated", "modality", "is_fact", "passive", "score")
            },
            "sentence": _span_json(self.sentence),
        }


class Triples(list[Triple]):
    """Ordered by predicate, then subject, then object."""

    def to_json(self) -> list[dict[str, Any]]:
        return [triple.to_json() for triple in self]

    def to_records(self) -> list[dict[str, Any]]:
        """One flat row for each triple, as `pandas.DataFrame` takes them."""
        return [_record(triple) for triple in self]


def _record(triple: Triple) -> dict[str, Any]:
    values: dict[str, Any] = {
        "obliques": "; ".join(map(str, triple.obliques)),
        "sentence": triple.sentence.text,
        "sentence_start": triple.sentence.start_char,
    }
    for name in ("subject", "predicate", "object"):
        span = getattr(triple, name)
        cells = [None] * 4 if span is None else [_text(span), _entity(span), span.start_char, span.end_char]
        values.update(zip((name, f"{name}_entity", f"{name}_start", f"{name}_end"), cells, strict=True))
    return {name: values[name] if name in values else getattr(triple, name) for name in RECORD_FIELDS}


def _text(span: Span) -> str:
    return " ".join(span.text.split())


def _entity(span: Span) -> str | None:
    return span.root.ent_type_ or None


def _span_json(span: Span) -> dict[str, Any]:
    return {"start": span.start_char, "end": span.end_char, "text": span.text}


def _phrase_json(span: Span) -> dict[str, Any]:
    root = span.root
    word = {"i": root.i, "start": root.idx, "end": root.idx + len(root), "text": root.text}
    return {**_span_json(span), "root": word, "entity": _entity(span)}
