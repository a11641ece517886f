"""A sentence as linked words: every edge of the graph, and a tree through it that says what is in what."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from spacy.tokens import Token

from ...graph.arcs import Arc
from ...graph.index import EdgeIndex
from ...graph.labels import STEP_SEPARATOR, marker_of, relation_of
from .rewriting import with_outer_clauses, with_whole_names
from .words.glosses import Glossary
from .words.lexicon import CLITICS, DIRECTIONS

SUBJECTS = ("nsubj", "csubj")
CLAUSES = ("ccomp", "xcomp", "csubj")
NOMINALS = ("NOUN", "PROPN", "PRON")
# The relation, in the tree, of what is left of a clause whose verb is elided.
REMNANT = "remnant"
# The score of an edge that a rule moves. One that a rule adds has this share of what it rests on.
INFERRED = 0.8

_FINITE_TAGS = ("VBD", "VBP", "VBZ", "MD")
_SEPARATORS = (",", "(", ")", "[", "]", ":", ";", "--", "–", "—")


class Branch(NamedTuple):
    """An edge, seen from its head."""

    word: "Vertex"
    label: str
    relation: str
    score: float | None
    bounds: tuple[int, int] | None = None  # its phrase's first and last position, if not the usual ones

    @property
    def marker(self) -> str:
        """The sense of the preposition or conjunction in the label, or else of the one in the text."""
        if marker := _marker_of(self.label):
            return self.word.glossary.sense(marker.replace("_", " "))
        return " ".join(self.word.markers("case" if self.relation in ("obl", "nmod") else "mark"))


@dataclass(eq=False, repr=False, slots=True)
class Vertex:
    token: Token
    sentence: list["Vertex"]
    position: int  # in the sentence
    form: str  # in lower case
    lemma: str  # in lower case; the form if the Doc has no lemmas
    sense: str  # what the word lists know it by: the lemma in English, else its gloss or ""
    pos: str
    tag: str
    features: frozenset[str]
    glossary: Glossary
    links: list[Branch] = field(default_factory=list)
    head: "Vertex | None" = None
    label: str = "root"
    relation: str = "root"
    score: float | None = None  # of the edge from `head`
    joint: str | None = None  # what joins a later conjunct to its list. In "A, B or C", `or` for B too
    children: list["Vertex"] = field(default_factory=list)

    @property
    def is_possessive_ending(self) -> bool:
        return self.relation == "case" and (self.tag == "POS" or self.form in ("'s", "’s", "'", "’"))

    @property
    def is_particle(self) -> bool:
        if self.label == "advmod" and self.sense in DIRECTIONS and self.head:
            return (
                self.head.pos == "VERB"
                and self.position > self.head.position
                and not self.dependents("advmod")
            )
        # A preposition with no noun: "was entered into".
        is_stranded = self.relation == "obl" and self.pos == "ADP" and not self.children
        return is_stranded or self.label == "compound:prt"

    @property
    def is_finite(self) -> bool:
        return self.tag in _FINITE_TAGS or "VerbForm=Fin" in self.features

    @property
    def is_plural(self) -> bool:
        return self.tag in ("NNS", "NNPS") or "Number=Plur" in self.features

    @property
    def is_separator(self) -> bool:
        """Whether it is a mark that sets a phrase off. A hyphen is one only between spaces."""
        return self.form in _SEPARATORS or (self.form == "-" and bool(self.token.whitespace_))

    @property
    def branch(self) -> Branch:
        return Branch(self, self.label, self.relation, self.score)

    def dependents(self, *relations: str) -> list["Vertex"]:
        """Its children in the tree."""
        return [child for child in self.children if child.relation in relations]

    def linked(self, *relations: str) -> list[Branch]:
        """Its edges in the graph, which also reach the words that it shares."""
        return [link for link in self.links if link.relation in relations]

    def has_dependent(self, relation: str, senses: Container[str]) -> bool:
        return any(child.sense in senses for child in self.children if child.relation == relation)

    def verbs(self) -> list["Vertex"]:
        """Its auxiliaries and copula, and itself."""
        return [*self.dependents("aux", "cop"), self]

    def has_tense(self) -> bool:
        return any(verb.is_finite for verb in self.verbs())

    def neighbour(self, step: int) -> "Vertex | None":
        position = self.position + step
        return self.sentence[position] if 0 <= position < len(self.sentence) else None

    def lineage(self) -> Iterator["Vertex"]:
        """Itself and the words above it."""
        word: Vertex | None = self
        while word:
            yield word
            word = word.head

    def clause(self) -> "Vertex":
        """The nearest word from here up that has a subject, or else the top one."""
        return next(word for word in self.lineage() if word.head is None or word.linked(*SUBJECTS))

    def subtree(self) -> Iterator["Vertex"]:
        pending = [self]
        while pending:
            yield (word := pending.pop())
            pending += word.children

    def extent(self) -> tuple["Vertex", "Vertex"]:
        """The first and last word under it, punctuation aside."""
        positions = [word.position for word in self.subtree() if word.relation != "punct" or word is self]
        return self.sentence[min(positions)], self.sentence[max(positions)]

    def is_set_off(self) -> bool:
        """Whether a comma, dash or bracket stands before its phrase."""
        before = self.extent()[0].neighbour(-1)
        while before and before.relation in ("punct", "ref") and not before.is_separator:
            before = before.neighbour(-1)
        return before is not None and before.is_separator

    def spelt_markers(self, *relations: str) -> list[str]:
        """Its prepositions or conjunctions, each with all its words: `instead of`."""
        return [
            " ".join(part.form for part in (child, *child.dependents("fixed")))
            if child.children
            else child.form
            for child in self.children
            if child.relation in relations and not child.is_possessive_ending
        ]

    def markers(self, *relations: str) -> list[str]:
        """Their senses."""
        return [sense for one in self.spelt_markers(*relations) if (sense := self.glossary.sense(one))]

    def lemma_with_particles(self) -> str:
        return " ".join((self.lemma, *(child.form for child in self.children if child.is_particle)))

    def sense_with_particles(self) -> str:
        return self.lemma_with_particles() if self.glossary.is_english else self.sense

    def attach(self, head: "Vertex | None", label: str) -> None:
        """Move it, in the tree and in the graph, unless the new head is under it."""
        if head and self in head.lineage():
            return
        if self.head:
            self.head.children.remove(self)
            self.head.links = [link for link in self.head.links if link.word is not self]
        self.head, self.label, self.relation = head, label, relation_of(label)
        if head:
            head.children = sorted([*head.children, self], key=lambda word: word.position)
            head.links = sorted([*head.links, self.branch], key=lambda link: link.word.position)

    def move(self, head: "Vertex | None", label: str) -> None:
        """Attach it against the parser's judgement, whose score then says nothing of the new edge."""
        self.score = None if self.score is None else INFERRED
        self.attach(head, label)

    def make_past(self) -> None:
        """For a verb that was tagged as a participle."""
        self.tag, self.features = "VBD", frozenset()


def inferred(score: float | None) -> float | None:
    return None if score is None else score * INFERRED


def linked_words(
    tokens: Sequence[Token], forms: Iterable[str], graph: Sequence[Arc], glossary: Glossary
) -> list[Vertex]:
    """The tree is taken from the graph, since an assigned graph may have none, or one of another scheme."""
    words: list[Vertex] = []
    for token, form in zip(tokens, forms, strict=True):
        words.append(_vertex(token, form.lower(), words, glossary))
    graph = with_outer_clauses(tokens, with_whole_names(tokens, graph))
    index = EdgeIndex(len(words), sorted(graph, key=lambda arc: arc.dependent))
    for word, arcs in zip(words, index.outgoing[1:], strict=True):
        word.links = [
            Branch(words[dependent - 1], label, _relation(label), score)
            for head, dependent, label, score in arcs
            if dependent != head
        ]

    conjuncts = {link.word for word in words for link in word.links if link.relation == "conj"}
    governed = {link.word for word in words for link in word.links}
    roots = [words[arc.dependent - 1] for arc in index.outgoing[0]]
    for root, arc in zip(roots, index.outgoing[0], strict=True):
        root.score = arc.score
    placed: set[Vertex] = set()
    # An assigned graph may leave words out of the root's reach.
    tops = [word for word in roots if word not in conjuncts] + [
        word for word in words if word not in governed
    ]
    for top in (*tops, *words):
        if top not in placed:
            _grow(top, conjuncts, placed)
    for first in {word.head for word in conjuncts if word.head}:
        _join(first)
    return words


def _grow(top: Vertex, conjuncts: Container[Vertex], placed: set[Vertex]) -> None:
    """Breadth first, so that a shared word goes to its highest head. A conjunct goes to the one before it."""
    placed.add(top)
    pending = [top]
    for head in pending:
        for word, label, relation, score, _ in head.links:
            if word not in placed and (relation == "conj" or word not in conjuncts):
                placed.add(word)
                word.head, word.label, word.relation, word.score = head, label, relation, score
                head.children.append(word)
                pending.append(word)


def _join(first: Vertex) -> None:
    joint = None
    for conjunct in reversed(first.dependents("conj")):
        labelled = first.glossary.sense((_marker_of(conjunct.label) or "").replace("_", " "))
        joint = next(iter(conjunct.markers("cc")), labelled) or joint
        conjunct.joint = joint


def _vertex(token: Token, form: str, sentence: list[Vertex], glossary: Glossary) -> Vertex:
    lemma, pos = token.lemma_.lower() or form, token.pos_
    if glossary.is_english:
        sense = lemma = CLITICS[form] if form in CLITICS and pos in ("", "AUX", "PART", "ADV") else lemma
    else:
        # The lists hold no nouns: French "une personne" is somebody.
        sense = "" if pos in ("NOUN", "PROPN") else glossary.sense(lemma) or glossary.sense(form)
    features = _features(str(token.morph))
    return Vertex(token, sentence, len(sentence), form, lemma, sense, pos, token.tag_, features, glossary)


@lru_cache(maxsize=4096)
def _features(morph: str) -> frozenset[str]:
    pairs = (feature.partition("=") for feature in morph.split("|"))
    return frozenset(f"{name}={value}" for name, _, values in pairs for value in values.split(","))


@lru_cache(maxsize=4096)
def _relation(label: str) -> str:
    return REMNANT if STEP_SEPARATOR in label else relation_of(label)


_marker_of = lru_cache(maxsize=4096)(marker_of)
