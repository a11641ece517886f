"""The values of `doc._.triples`."""

from dataclasses import dataclass, fields
from typing import Any, NamedTuple

from spacy.tokens import Span

from .records import RECORD_FIELDS, as_html, as_json, as_record
from .spans import one_line
from .tuples.strings import tuples_of

__all__ = ["RECORD_FIELDS", "Oblique", "Triple", "Triples"]


class Oblique(NamedTuple):
    """A further argument. `marker` is its preposition, and `relation` its universal relation."""

    marker: str | None
    span: Span
    relation: str

    def __str__(self) -> str:
        return f"{self.marker} {one_line(self.span)}" if self.marker else one_line(self.span)


@dataclass(frozen=True, slots=True, repr=False)
class Triple(dict[str, Any]):
    """It is also the dict of its JSON, since `Doc.to_json` and `json.dumps` take nothing else."""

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
    """From 0 to 1, higher for a triple that is likelier to be right. None if the edges were assigned."""
    sentence: Span
    kind: str = "clause"
    """Or `apposition` ("Voss, the director"), or `noun` ("Norvik's acquisition of Borel")."""
    subject_name: Span | None = None
    """What names the subject: an apposition, the name after a title, or an antecedent. Else the subject."""
    object_name: Span | None = None
    speaker: Span | None = None
    """Who says or believes it."""
    condition: Span | None = None
    """The clause that it depends on."""
    is_asserted: bool = False
    """Whether it is a fact, or the writer stands behind it all the same: "we found that", "managed to"."""

    def __post_init__(self) -> None:
        self.update(self.to_json())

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
        parts = [one_line(self.subject), self.relation, "-" if self.object is None else one_line(self.object)]
        return f"({'; '.join([*parts, *map(str, self.obliques)])})"

    def __ne__(self, other: Any) -> bool:
        return not self == other

    def __reduce__(self) -> tuple[Any, ...]:
        return Triple, tuple(getattr(self, field.name) for field in fields(self))

    def to_json(self) -> dict[str, Any]:
        """Plain data with character offsets."""
        return as_json(self)


class Triples(list[Triple]):
    """Ordered by predicate, then subject, then object."""

    def to_json(self) -> list[dict[str, Any]]:
        return [triple.to_json() for triple in self]

    def to_records(self) -> list[dict[str, Any]]:
        """One flat row for each triple, as `pandas.DataFrame` takes them."""
        return [as_record(triple) for triple in self]

    def to_tuples(self, compact: bool = True) -> list[tuple[str, str, str, float | None]]:
        """Subject, relation, object and score, in the text's own words, as open IE tools give them.

        A compact tuple has one argument as its object. Otherwise a clause gives one tuple, with them all.
        """
        return tuples_of(self, compact=compact)

    def _repr_html_(self) -> str:
        return as_html(self)
