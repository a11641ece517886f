"""A sentence as linked words: every edge of the graph, and a tree through it that says what is in what."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from spacy.tokens import Token

from ...graph.arcs import Arc
from ...graph.index import EdgeIndex
from ...graph.labels import STEP_SEPARATOR, marker_of, relation_of
from .lexicon import CLITICS
from .rewriting import with_outer_clauses, with_whole_names

SUBJECTS = ("nsubj", "csubj")
CLAUSES = ("ccomp", "xcomp", "csubj")
# The relation, in the tree, of what is left of a clause whose verb is elided.
REMNANT = "remnant"


class Branch(NamedTuple):
    """An edge, seen from its head."""

    word: "Vertex"
    label: str
    relation: str
    score: float | None

    @property
    def marker(self) -> str:
        """The preposition or conjunction in the label, or else the one in the text."""
        if marker := marker_of(self.label):
            return marker.replace("_", " ")
        return " ".join(self.word.markers("case" if self.relation == "obl" else "mark"))


@dataclass(eq=False, repr=False, slots=True)
class Vertex:
    token: Token
    position: int  # in the sentence
    lemma: str  # in lower case; the form if the Doc has no lemmas
    links: list[Branch] = field(default_factory=list)
    head: "Vertex | None" = None
    label: str = "root"
    relation: str = "root"
    children: list["Vertex"] = field(default_factory=list)

    @property
    def is_possessive_ending(self) -> bool:
        return self.relation == "case" and (
            self.token.tag_ == "POS" or self.token.text in ("'s", "’s", "'", "’")
        )

    def dependents(self, *relations: str) -> list["Vertex"]:
        return [child for child in self.children if child.relation in relations]

    def has_dependent(self, relation: str, lemmas: Container[str]) -> bool:
        return any(child.lemma in lemmas for child in self.dependents(relation))

    def has_feature(self, feature: str) -> bool:
        return feature in self.token.morph

    def subtree(self) -> Iterator["Vertex"]:
        pending = [self]
        while pending:
            yield (word := pending.pop())
            pending += word.children

    def markers(self, *relations: str) -> list[str]:
        """Its prepositions or conjunctions, each with all its words: `instead of`."""
        return [
            " ".join(part.token.text.lower() for part in (child, *child.dependents("fixed")))
            for child in self.dependents(*relations)
            if not child.is_possessive_ending
        ]

    def lemma_with_particles(self) -> str:
        particles = (child.token.text.lower() for child in self.children if child.label == "compound:prt")
        return " ".join((self.lemma, *particles))


def linked_words(tokens: Sequence[Token], graph: Sequence[Arc]) -> list[Vertex]:
    """The tree is taken from the graph, since an assigned graph may have none, or one of another scheme."""
    words = [Vertex(token, position, _lemma(token)) for position, token in enumerate(tokens)]
    graph = with_outer_clauses(tokens, with_whole_names(tokens, graph))
    index = EdgeIndex(len(words), sorted(graph, key=lambda arc: arc.dependent))
    for word, arcs in zip(words, index.outgoing[1:], strict=True):
        for head, dependent, label, score in arcs:
            if dependent != head:
                relation = REMNANT if STEP_SEPARATOR in label else relation_of(label)
                word.links.append(Branch(words[dependent - 1], label, relation, score))

    conjuncts = {link.word for word in words for link in word.links if link.relation == "conj"}
    governed = {link.word for word in words for link in word.links}
    roots = [words[arc.dependent - 1] for arc in index.outgoing[0]]
    placed: set[Vertex] = set()
    # An assigned graph may leave words out of the root's reach.
    tops = [word for word in roots if word not in conjuncts] + [
        word for word in words if word not in governed
    ]
    for top in (*tops, *words):
        if top not in placed:
            _grow(top, conjuncts, placed)
    return words


def _grow(top: Vertex, conjuncts: Container[Vertex], placed: set[Vertex]) -> None:
    """Breadth first, so that a shared word goes to its highest head. A conjunct goes to the one before it."""
    placed.add(top)
    pending = [top]
    for head in pending:
        for word, label, relation, _ in head.links:
            if word not in placed and (relation == "conj" or word not in conjuncts):
                placed.add(word)
                word.head, word.label, word.relation = head, label, relation
                head.children.append(word)
                pending.append(word)


def _lemma(token: Token) -> str:
    if token.text.lower() in CLITICS and token.pos_ in ("", "AUX", "PART", "ADV"):
        return CLITICS[token.text.lower()]
    return (token.lemma_ or token.text).lower()
