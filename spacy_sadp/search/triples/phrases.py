"""The Spans of a triple: which words around a head word belong to it."""

from collections.abc import Container, Sequence

from spacy.tokens import Span, Token

from .lexicon import HEDGES
from .negation import is_negator
from .scope import is_relative
from .syntax import CLAUSES, REMNANT, Branch, Vertex

_BESIDE = frozenset({"cc", "conj", "parataxis", "discourse", "vocative", "list", "reparandum", REMNANT})
_OF_THE_CLAUSE = frozenset({
    "nsubj", "csubj", "cop", "aux", "mark", "expl", "obj", "iobj", "obl", "advcl", "ccomp", "xcomp",
    "dislocated",
})  # fmt: skip
_ASIDE_MARKS = (",", "(", ":", "-", "--", "–", "—")
_CLOSING = {"(": ")", "[": "]", "“": "”", '"': '"'}


class Phrase(Span):
    """A Span that knows its head word. spaCy would ask the Doc's own tree, which may not be UD."""

    _root: int

    @property
    def root(self) -> Token:
        return self.doc[self._root]


def argument_phrase(words: Sequence[Vertex], link: Branch, predicate: Vertex) -> Span:
    """The head with its modifiers, but not its conjuncts, its preposition or what has a triple of its own."""
    head, is_clause = link.word, link.relation in (*CLAUSES, "advcl")
    kept = {head}
    pending = [child for child in head.children if _belongs(child, head, is_clause)]
    if link.relation == "advcl":
        pending = [child for child in pending if child.relation != "mark"]
    for word in pending:
        if word is not predicate and (is_clause or not _is_aside(words, word)):
            kept.add(word)
            pending += word.children
    start, end = _run(words, head, kept)
    while words[start].relation in ("punct", "ref") and start < head.position:
        start += 1
    while words[end].relation in ("punct", "ref") and end > head.position:
        end -= 1
    inside = [word.token.text for word in words[start : end + 1]]
    for opening, closing in _CLOSING.items():
        unpaired = (
            inside.count(opening) % 2 if opening == closing else inside.count(opening) - inside.count(closing)
        )
        if unpaired > 0 and end + 1 < len(words) and words[end + 1].token.text == closing:
            end += 1
        elif unpaired and start and words[start - 1].token.text == opening:
            start -= 1
    return _phrase(words[start], words[end], head)


def predicate_phrase(words: Sequence[Vertex], verb: Vertex, *, negated: bool, auxiliaries: bool) -> Span:
    """The verb with the auxiliaries, negation and particle that stand next to it."""
    head = verb.head if verb.relation == "cop" and verb.head else verb
    parts = {verb}
    between: set[Vertex] = set()
    for child in head.children:
        if child.relation == "advmod" and is_negator(child):
            parts.update(child.subtree() if negated else ())
        elif child.label == "compound:prt" or (child.relation == "aux" and auxiliaries):
            parts.add(child)
        elif child.relation == "advmod":
            (parts if child.lemma in HEDGES else between).add(child)
    start, end = _run(words, verb, parts | between)
    ends = [word for word in words[start : end + 1] if word in parts]
    return _phrase(ends[0], ends[-1], verb)


def _belongs(child: Vertex, head: Vertex, is_clause: bool) -> bool:
    if child.relation in _BESIDE:
        return False
    if is_clause:
        return True
    if child.relation == "case":
        return child.is_possessive_ending
    # The triple is negated in its place. "Not everyone" has no conjunct, and would change its meaning.
    if is_negator(child) and (head.relation == "conj" or head.dependents("conj")):
        return False
    if child.relation == "advmod" and head.dependents("cop"):
        is_noun = head.token.pos_ in ("NOUN", "PROPN", "PRON")
        return not (is_noun or is_negator(child) or child.lemma in HEDGES)
    # "Ten years old" has an oblique inside the phrase.
    is_measure = (
        child.relation == "obl" and not child.dependents("case") and child.position == head.position - 1
    )
    return is_measure or child.relation not in _OF_THE_CLAUSE


def _is_aside(words: Sequence[Vertex], word: Vertex) -> bool:
    if word.relation == "appos":
        start = min(one.position for one in word.subtree())
        return any(one.token.text in _ASIDE_MARKS for one in words[max(start - 1, 0) : start + 1])
    # "Those who signed" means nothing without its clause.
    needs_clause = word.head is not None and word.head.token.pos_ in ("PRON", "DET")
    return word.relation == "parataxis" or (is_relative(word) and not needs_clause)


def _run(words: Sequence[Vertex], head: Vertex, kept: Container[Vertex]) -> tuple[int, int]:
    """The first and last position of the unbroken run of kept words around the head."""
    start = end = head.position
    while start and words[start - 1] in kept:
        start -= 1
    while end + 1 < len(words) and words[end + 1] in kept:
        end += 1
    return start, end


def _phrase(first: Vertex, last: Vertex, head: Vertex) -> Span:
    phrase = Phrase(head.token.doc, first.token.i, last.token.i + 1)
    phrase._root = head.token.i
    return phrase
