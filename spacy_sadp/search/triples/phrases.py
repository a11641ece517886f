"""Which words around a head word belong to its phrase."""

import re
from collections.abc import Sequence

from spacy.tokens import Span

from .control import is_relative
from .nouns import is_person
from .punctuation import balanced, before_open_bracket, reach, unbroken
from .spans import phrase
from .status.negation import is_negator
from .syntax import CLAUSES, NOMINALS, REMNANT, Branch, Vertex
from .words.lexicon import ADDITIVES, CONNECTIVES, HEDGES, words

BESIDE = frozenset({"cc", "conj", "parataxis", "discourse", "vocative", "list", "reparandum", REMNANT})
OF_THE_CLAUSE = frozenset({
    "nsubj", "csubj", "cop", "aux", "mark", "expl", "obj", "iobj", "obl", "advcl", "ccomp", "xcomp",
    "dislocated",
})  # fmt: skip
_QUANTIFIERS = words("all any each every few first last most no only same")
_SECTION = re.compile(r"\d+(\.\d+)+\.?")
_DEFINING = (("mean", "obj"), ("refer", "obl"))
_LIGHT_NOUNS = words("date day degree extent kind manner moment one reason sort thing time way")


def argument_phrase(link: Branch, predicate: Vertex | None = None) -> Span:
    start, end = link.bounds or bounds_of(link, predicate)
    return span_of(link.word, start, end)


def bounds_of(link: Branch, predicate: Vertex | None = None) -> tuple[int, int]:
    """The head with its modifiers, but not its conjuncts, its preposition or what has a triple of its own."""
    head, is_clause = link.word, link.relation in (*CLAUSES, "advcl")
    kept = {head}
    pending = [child for child in head.children if _belongs(child, head, is_clause)]
    if link.relation == "advcl":
        pending = [child for child in pending if child.relation not in ("mark", "case")]
    if is_clause:
        pending += _completing_conjuncts(head)
    for word in pending:
        if word is predicate or word.relation == "punct":
            continue
        if not is_clause and _defines(word, predicate):
            kept.update(one for one in word.subtree() if one.relation != "punct")
            kept.update(word.head.dependents("ref") if word.head else ())
        elif is_clause or not is_aside(word):
            kept.add(word)
            pending += word.children
    start, end = reach(head, kept, -1), reach(head, kept, 1)
    words = head.sentence
    while start < head.position and (
        words[start].relation in ("ref", "punct") or words[start].pos == "CCONJ"
    ):
        start += 1
    if not is_clause and end - 1 > head.position and words[end].form in ("which", "whom"):
        end -= 1 + (words[end - 1].pos == "ADP")
    while end > head.position and _is_loose_end(words[end]):
        end -= 1
    if start and words[start - 1].form == "whose":
        start -= 1
    start, end = balanced(words, *unbroken(words, start, end))
    return start, before_open_bracket(head, end)


def _is_loose_end(word: Vertex) -> bool:
    leads_on = word.head is not None and word.head.position > word.position
    return word.relation in ("ref", "punct") or (word.relation in ("case", "mark", "cc") and leads_on)


def _defines(clause: Vertex, predicate: Vertex | None) -> bool:
    """Whether its noun misleads without it: "any use that breaks the law", "the day that you sign"."""
    noun = clause.head
    if noun is None or clause.relation != "acl" or not is_relative(clause) or clause.is_set_off():
        return False
    if predicate and any(one.head is noun and one.relation == "acl" for one in predicate.lineage()):
        return False
    verb = noun.head
    is_definition = verb is not None and (
        (verb.sense, noun.relation) in _DEFINING or verb.has_dependent("expl", ("there",))
    )
    is_quantified = any(one.sense in _QUANTIFIERS for one in noun.dependents("det", "amod"))
    return is_definition or is_quantified or noun.sense in _LIGHT_NOUNS


def _completing_conjuncts(verb: Vertex) -> list[Vertex]:
    """ "To copy" in "to copy and sell it" is not whole without the rest."""
    shared = [link.word for link in verb.linked("obj") if link.word.head is not verb]
    return verb.dependents("conj") if any(one.position > verb.position for one in shared) else []


def whole_list(links: Sequence[Branch], predicate: Vertex | None = None) -> Branch:
    """Conjuncts as one argument."""
    first = min(links, key=lambda link: link.word.position)
    last = max(links, key=lambda link: link.word.position)
    return first._replace(bounds=(bounds_of(first, predicate)[0], bounds_of(last, predicate)[1]))


def with_conjuncts(word: Vertex) -> Branch:
    conjuncts = (one for one in word.dependents("conj") if one.pos in NOMINALS and not word.dependents("cop"))
    return whole_list([Branch(one, "nsubj", "nsubj", None) for one in (word, *conjuncts)])


def clause_phrase(word: Vertex) -> Span:
    """All that is under the word."""
    first, last = word.extent()
    return span_of(word, *balanced(word.sentence, first.position, last.position))


def predicate_phrase(verb: Vertex, *, negated: bool, auxiliaries: bool) -> Span:
    """The verb with the auxiliaries, negation and particle that stand next to it."""
    head = verb.head if verb.relation == "cop" and verb.head else verb
    parts = {verb}
    between: set[Vertex] = set()
    for child in head.children:
        if child.relation == "advmod" and is_negator(child):
            parts.update(child.subtree() if negated else ())
        elif child.is_particle or (child.relation == "aux" and auxiliaries):
            parts.add(child)
        elif child.relation == "advmod":
            (parts if child.sense in HEDGES else between).add(child)
    start, end = reach(verb, parts | between, -1), reach(verb, parts | between, 1)
    ends = [word.position for word in verb.sentence[start : end + 1] if word in parts]
    return span_of(verb, *unbroken(verb.sentence, ends[0], ends[-1]))


def span_of(head: Vertex, start: int, end: int) -> Span:
    words = head.sentence
    return phrase(head.token.doc, words[start].token.i, words[end].token.i + 1, head.token.i)


def is_aside(word: Vertex) -> bool:
    if word.relation == "ref":
        return word.head is not None and word.head.pos not in ("PRON", "DET")
    if word.relation == "appos":
        return word.is_set_off()
    if word.position == 0 and _SECTION.fullmatch(word.form) and word.head:
        # "10.1 Partner shall pay", unlike "2.5 Million" and "1.5 tonnes".
        noun = word.head
        return noun.pos != "NUM" and not noun.is_plural and word.sentence[1].token.is_title
    if word.pos == "NUM" and word.head and word.head.pos == "PROPN" and word.position > word.head.position:
        # An age: "Ann Lee, 43,".
        is_age = word.form.isdigit() and len(word.form) < 3 and word.is_set_off()
        return is_age and (is_person(word.head) or word.head.relation == "nsubj")
    # "Those who signed" means nothing without its clause.
    needs_clause = word.head is not None and word.head.pos in ("PRON", "DET", "ADV")
    return word.relation == "parataxis" or (word.relation == "acl" and is_relative(word) and not needs_clause)


def _belongs(child: Vertex, head: Vertex, is_clause: bool) -> bool:
    if child.relation in BESIDE or (child.sense == "respectively" and not is_clause):
        return False
    if is_clause:
        return True
    if child.relation == "case":
        return child.is_possessive_ending
    # The triple is negated in its place. "Not everyone" has no conjunct, and would change its meaning.
    if is_negator(child) and (head.relation == "conj" or head.dependents("conj", "cc")):
        return False
    if child.relation == "advmod" and _is_correlative(child, head):
        return False
    if child.relation == "advmod" and head.dependents("cop"):
        return not (head.pos in NOMINALS or is_negator(child) or child.sense in HEDGES | CONNECTIVES)
    is_free_relative = child.label == "advcl:relcl" and head.tag == "WRB"
    return is_measure(child, head) or is_free_relative or child.relation not in OF_THE_CLAUSE


def is_measure(word: Vertex, head: Vertex) -> bool:
    """ "Ten years old" and "cell-specific" have an oblique inside the phrase."""
    is_joined = word is head.neighbour(-1) or (word is head.neighbour(-2) and not word.token.whitespace_)
    return is_joined and word.relation == "obl" and not word.dependents("case")


def _is_correlative(adverb: Vertex, head: Vertex) -> bool:
    """True of the adverbs in "not only Ann but also Tom"."""
    if head.joint == "but":
        return adverb.sense == "also"
    is_first = any(one.joint == "but" for one in head.children) and adverb.position < head.position
    return is_first and adverb.sense in ("not", *ADDITIVES) and head.pos in NOMINALS
