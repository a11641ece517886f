"""The edge type that every graph is made of."""

from typing import NamedTuple


class Arc(NamedTuple):
    """A labelled edge between words, which are numbered from 1; head 0 is the root.

    A graph is a sequence of arcs with its empty nodes collapsed into path labels (`conj:and>nsubj`).
    A tree is a graph with one arc for each word, in word order.
    """

    head: int
    dependent: int
    label: str
    score: float | None = None
