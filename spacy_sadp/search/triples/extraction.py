"""From a Doc's graph to its triples."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod

from spacy.tokens import Doc, Span

from ...extensions.located import locate
from ...extensions.storage import DEFAULT_KEY
from ...graph.labels import marker_of
from . import modality, negation
from .clauses import Clause, clauses_of
from .coordination import is_alternative
from .lexicon import NEAR_NEGATORS
from .phrases import argument_phrase, predicate_phrase
from .scope import Scopes, Status
from .syntax import CLAUSES, Branch, Vertex, linked_words
from .triple import Oblique, Triple, Triples


def triples_of(text: Doc | Span) -> Triples | None:
    """The triples whose verb is in the text. None if the Doc has no graph."""
    doc, start, end = (text, 0, len(text)) if isinstance(text, Doc) else (text.doc, text.start, text.end)
    located = locate(doc, DEFAULT_KEY)
    if located is None:
        return None
    found: list[Triple] = []
    for number in located.overlapping(start, end):
        tokens, _, graph = located.sentences[number]
        words, scopes = linked_words([located.token(doc, i) for i in tokens], graph), Scopes()
        for word in words:
            for clause in clauses_of(word) if word.links else ():
                if start <= clause.verb.token.i < end:
                    found += _triples(words, clause, scopes.of(word))
    return Triples(sorted(found, key=_order))


def _order(triple: Triple) -> tuple[int, int, int]:
    return triple.predicate.root.i, triple.subject.start, -1 if triple.object is None else triple.object.start


def _triples(words: Sequence[Vertex], clause: Clause, status: Status) -> Iterator[Triple]:
    def phrase(link: Branch) -> Span:
        return argument_phrase(words, link, clause.head)

    negated = status.is_negative or any(
        link.relation in ("advmod", "cc") and link.word.lemma in ("not", "never", "nor")
        for link in clause.remnants
    )
    predicate = predicate_phrase(words, clause.verb, negated=status.negated, auxiliaries=not clause.turned)
    others = sorted(clause.obliques, key=lambda link: link.word.position)
    obliques = tuple(Oblique(_marker(link, clause), phrase(link), link.relation) for link in others)
    negated = negated or negation.any_denies(others)
    phrases = {link: phrase(link) for link in (*clause.subjects, *clause.objects)}
    objects: Sequence[Branch | None] = clause.objects or [None]
    for subject, object_ in product(clause.subjects, objects):
        if object_ and object_.word is subject.word:
            continue
        core = [subject, object_] if object_ else [subject]
        denied = negated or negation.any_denies(core)
        # "Ann or Tom did not sign" still leaves a choice. "Did not see Ann or Tom" does not.
        choices = [*core, *others] if not denied else [] if negation.any_denies([subject]) else [subject]
        qualifiers = dict.fromkeys((*status.qualifiers, *_doubts(choices, clause)))
        scores = [link.score for link in core if link.score is not None]
        yield Triple(
            subject=phrases[subject],
            predicate=predicate,
            object=phrases[object_] if object_ else None,
            obliques=obliques,
            lemma=_lemma(clause),
            negated=denied,
            modality=", ".join(qualifiers) or None,
            passive=clause.passive,
            score=prod(scores) if scores else None,
            sentence=predicate.doc[words[0].token.i : words[-1].token.i + 1],
        )


def _doubts(arguments: Sequence[Branch], clause: Clause) -> Iterator[str]:
    """What arguments leave open: "Ann or Tom", "Ann and perhaps Tom", "hardly anyone"."""
    for link in arguments:
        if link.word is not clause.head:
            if is_alternative(link.word):
                yield modality.ALTERNATIVE
            if link.relation not in (*CLAUSES, "advcl"):
                is_conjunct = link.word.relation == "conj"
                yield from (one for one in modality.hedges(link.word) if is_conjunct or one in NEAR_NEGATORS)


def _lemma(clause: Clause) -> str:
    verb = clause.verb
    lemma = verb.lemma_with_particles()
    return f"be {verb.token.text.lower()}{lemma.removeprefix(verb.lemma)}" if clause.passive else lemma


def _marker(link: Branch, clause: Clause) -> str | None:
    if link.relation not in ("obl", "advcl"):
        return None
    marker = (marker_of(link.label) or "").replace("_", " ")
    if link.word.head is clause.head:
        marker = " ".join(link.word.markers("case" if link.relation == "obl" else "mark")) or marker
    if link.relation == "obl" and link.word is not clause.head and negation.is_excluded(link.word):
        return f"not {marker}".strip()
    return marker or None
