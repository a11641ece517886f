"""Base noun phrases from a basic UD tree."""

from collections.abc import Iterator

from spacy.errors import Errors
from spacy.symbols import DEP, NOUN, PRON, PROPN
from spacy.tokens import Doc, Span, Token

# Labels of spaCy's English pipelines that UD v2 lacks.
_SPACY_LABELS = (
    *("acomp", "agent", "attr", "auxpass", "csubjpass", "dative", "dobj", "intj", "neg", "npadvmod"),
    *("nsubjpass", "oprd", "pcomp", "pobj", "poss", "preconj", "predet", "prep", "prt", "quantmod", "relcl"),
)
_PREMODIFIERS = frozenset({"det", "amod", "compound", "nummod", "flat", "nmod:poss", "nmod:desc"})
# Inside a phrase these belong to it, but they never start it: "is [not] a doctor".
_INNER = frozenset({"punct", "dep", "advmod", "nmod:unmarked", "nmod:npmod", "appos", "acl"})
_CONTINUATIONS = frozenset({"flat", "fixed", "goeswith", "compound", "nummod", "nmod:desc"})
_NEVER_HEADS = frozenset(
    {"det", "amod", "compound", "flat", "fixed", "goeswith", "case", "mark", "discourse"}
)
_NEVER_FIRST = frozenset({"case", "cc", "mark", "cop", "punct"})
_CLOSERS = {"(": ")", "[": "]", '"': '"', "“": "”", "'": "'", "‘": "’"}


def noun_chunks(doclike: Doc | Span) -> Iterator[tuple[int, int, int]]:
    """A noun or pronoun with its premodifiers and the rest of its name, as (start, end, label) in the Doc."""
    doc = doclike.doc
    if not doc.has_annotation("DEP"):
        raise ValueError(Errors.E029)
    labels = set(doc.to_array(DEP).tolist())
    if any(doc.vocab.strings[label] in labels for label in _SPACY_LABELS):
        # Importing spacy.lang.en builds its tokenizer exceptions, which UD trees need not pay for.
        from spacy.lang.en.syntax_iterators import noun_chunks as spacy_noun_chunks

        yield from spacy_noun_chunks(doclike)
        return
    label = doc.vocab.strings.add("NP")
    covered, limit = (doclike.start, doclike.end) if isinstance(doclike, Span) else (0, len(doc))
    phrases = [(_start(token), _end(token)) for token in doclike if _heads_phrase(token)]
    for start, end in sorted(phrases, key=lambda phrase: (phrase[0], -phrase[1])):
        if start >= covered and end <= limit:
            covered = end
            yield start, end, label


def _is(token: Token, relations: frozenset[str]) -> bool:
    return token.dep_ in relations or token.dep_.partition(":")[0] in relations


def _heads_phrase(token: Token) -> bool:
    if token.is_space or _is(token, _NEVER_HEADS):
        return False
    if token.pos not in (NOUN, PROPN, PRON):
        # UD tags the first word of "each other" as a determiner.
        return token.lower_ == "each" and any(child.dep_ == "fixed" for child in token.rights)
    return not (token.dep_ == "expl" and token.lower_ == "there")


def _start(head: Token) -> int:
    start = head.i
    for child in reversed(list(head.lefts)):
        if _is(child, _PREMODIFIERS):
            start = _first_contiguous(child, head, start)
        elif not _is(child, _INNER):
            break
    doc = head.doc
    while start < head.i and (doc[start].is_space or _is(doc[start], _NEVER_FIRST)):
        closer = _CLOSERS.get(doc[start].text)
        if closer and any(token.text == closer for token in doc[start + 1 : head.i]):
            break
        start += 1
    return start


def _first_contiguous(modifier: Token, head: Token, start: int) -> int:
    """Where the modifier's phrase starts, or `start` if a crossing edge leaves outsiders in between."""
    first = modifier.left_edge.i
    between = head.doc[first:start]
    if all(first <= token.head.i <= head.i or token.is_space or token.is_punct for token in between):
        return min(first, start)
    return start


def _end(head: Token) -> int:
    last = head.i
    pending = list(head.rights)[::-1]
    while pending:
        child = pending.pop()
        if _is(child, _CONTINUATIONS):
            between = head.doc[last + 1 : child.i]
            if child.dep_.startswith("flat") or all(
                t.is_space or t.is_punct or t.head == child for t in between
            ):
                last = max(last, child.i)
                pending += list(child.rights)[::-1]
    return last + 1
