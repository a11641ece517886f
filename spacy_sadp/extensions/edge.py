"""One edge of a graph."""

from dataclasses import dataclass, field

from spacy.tokens import Token

from ..graph.labels import marker_of, relation_of


@dataclass(frozen=True, slots=True)
class Edge:
    """A labelled edge from `head`, or from the root if that is None, to `dependent`."""

    head: Token | None
    dependent: Token
    label: str
    score: float | None = None
    """The probability that the labelled edge is right. None if the edge was assigned."""
    is_basic: bool = field(default=False, compare=False)
    """Whether the basic tree joins the same words by the same relation."""

    @property
    def relation(self) -> str:
        """The universal relation: `obl` for `obl:in`, and `nsubj` for `conj:and>nsubj:pass`."""
        return relation_of(self.label)

    @property
    def marker(self) -> str | None:
        """The word in the label: `in` for `obl:in`. None for subtypes such as `nsubj:pass`."""
        return marker_of(self.label)
