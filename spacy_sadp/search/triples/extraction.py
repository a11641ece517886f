"""From a Doc's graph to its triples."""

from spacy.tokens import Doc, Span

from ...extensions.located import locate
from ...extensions.storage import DEFAULT_KEY
from ...graph.labels import marker_of
from .clauses import Clause
from .names.naming import Names
from .nouns import without_ending
from .phrases import argument_phrase, clause_phrase, predicate_phrase, span_of, with_conjuncts
from .readings import Reading, readings_of
from .scoring import score_of
from .spans import phrase
from .status import negation
from .status.qualifier import CONDITIONAL
from .status.quotations import Quotations
from .syntax import Branch, Vertex
from .text import Text
from .triple import Oblique, Triple, Triples


def triples_of(part: Doc | Span) -> Triples | None:
    """The triples whose predicate is in the text. None if the Doc has no graph."""
    doc, start, end = (part, 0, len(part)) if isinstance(part, Doc) else (part.doc, part.start, part.end)
    located = locate(doc, DEFAULT_KEY)
    if located is None:
        return None
    text = Text(doc, located)
    quotations = Quotations(text)
    names = Names(text, quotations)
    found: list[Triple] = []
    for number in located.overlapping(start, end):
        words = text.sentence(number)
        maker = _Maker(words, names)
        for reading in readings_of(words, quotations):
            if start <= reading.clause.verb.token.i < end:
                found.append(maker.triple(reading))
    return Triples(sorted(found, key=_order))


def _order(triple: Triple) -> tuple[int, int, int]:
    return triple.predicate.root.i, triple.subject.start, -1 if triple.object is None else triple.object.start


class _Maker:
    """Makes the triples of one sentence, which share their Spans."""

    def __init__(self, words: list[Vertex], names: Names) -> None:
        self._names = names
        self._sentence = span_of(next(word for word in words if word.head is None), 0, len(words) - 1)
        self._arguments: dict[tuple[Branch, Vertex | None], Span] = {}

    def triple(self, reading: Reading) -> Triple:
        clause, qualifiers = reading.clause, reading.qualifiers
        subject = self._argument(reading.subject, clause)
        object_ = self._argument(reading.object, clause) if reading.object else None
        object_name = object_
        # A description is not to be replaced by the name that it describes.
        if reading.object and object_ and clause.kind != "apposition":
            object_name = self._names.of(reading.object, object_)
        speaker = next((one.speaker for one in reversed(qualifiers) if one.speaker), None)
        condition = next(
            (one.word for one in reversed(qualifiers) if one.name == CONDITIONAL and one.word), None
        )
        return Triple(
            subject=subject,
            predicate=_predicate(reading, object_),
            object=object_,
            obliques=tuple(
                Oblique(_marker(link, clause), self._argument(link, clause), link.relation)
                for link in reading.obliques
            ),
            lemma=clause.lemma,
            negated=reading.negated,
            modality=", ".join(dict.fromkeys(one.name for one in qualifiers)) or None,
            passive=clause.passive,
            score=score_of(reading.subject, reading.object),
            sentence=self._sentence,
            kind=clause.kind,
            subject_name=subject if clause.kind == "apposition" else self._names.of(reading.subject, subject),
            object_name=object_name,
            speaker=argument_phrase(without_ending(with_conjuncts(speaker))) if speaker else None,
            condition=clause_phrase(condition) if condition else None,
            is_asserted=not reading.negated and all(one.endorsed for one in qualifiers),
        )

    def _argument(self, link: Branch, clause: Clause) -> Span:
        key = link, None if clause.kind == "apposition" else clause.head
        if key not in self._arguments:
            self._arguments[key] = argument_phrase(*key)
        return self._arguments[key]


def _predicate(reading: Reading, object_: Span | None) -> Span:
    verb = reading.clause.verb
    if reading.clause.kind == "clause":
        return predicate_phrase(verb, negated=reading.status.negated, auxiliaries=not reading.clause.turned)
    if reading.clause.kind == "noun" or object_ is None:
        return span_of(verb, verb.position, verb.position)
    return phrase(object_.doc, object_.start, object_.start, verb.token.i)


def _marker(link: Branch, clause: Clause) -> str | None:
    if link.relation not in ("obl", "advcl"):
        return None
    marker = (marker_of(link.label) or "").replace("_", " ")
    word = link.word
    # "The terms under which you pay" has its preposition on the pronoun.
    pronouns = word.dependents("ref") if word is clause.head.head else []
    if spelt := [one for pronoun in pronouns for one in pronoun.spelt_markers("case")]:
        return " ".join(spelt)
    if word.head is clause.head or not marker:
        relation = "case" if link.relation == "obl" else "mark"
        first = word.head if word.relation == "conj" and word.head and word.head is not clause.head else word
        spelt = word.spelt_markers(relation) or first.spelt_markers(relation)
        # The "when" of "when using it" is an adverb, and so in the Span already.
        marker = " ".join(spelt) or ("" if word.has_dependent("advmod", (marker,)) else marker)
    if link.relation == "obl" and word is not clause.head and negation.is_excluded(word):
        return f"not {marker}".strip()
    return marker or None
