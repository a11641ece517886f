"""What stands between quotation marks, over any number of sentences, and who is quoted."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Token

from ....extensions.located import LocatedGraph
from ....extensions.words import line_ends
from ..syntax import SUBJECTS, Vertex
from ..text import Text
from .qualifier import QUOTATION, Qualifier
from .reports import is_reporting, speaker_of

_DOUBLE = frozenset({'"', "“", "”", "„", "«", "»", "``", "''"})
_SINGLE = frozenset({"'", "‘", "’", "`"})
# How many quotations in a row may lean on one "she said".
_LONGEST_RUN = 10


class Quotation(NamedTuple):
    start: int  # the tokens of its marks, or the last of its paragraph if it is not closed
    end: int


# A loop over sentences asks for these once for each.
_found: "WeakKeyDictionary[LocatedGraph, list[Quotation]]" = WeakKeyDictionary()


class Quotations:
    def __init__(self, text: Text) -> None:
        self._text = text
        if text.located not in _found:
            _found[text.located] = list(_quotations(text.doc))
        self._all = _found[text.located]
        self._reports: dict[int, Qualifier] = {}

    def around(self, word: Vertex) -> int | None:
        """The number of the quotation that holds this word."""
        number = bisect_right(self._all, word.token.i, key=lambda one: one.start) - 1
        return number if number >= 0 and word.token.i <= self._all[number].end else None

    def report(self, number: int) -> Qualifier:
        if number not in self._reports:
            verb = self._verb(number)
            found = (
                Qualifier(verb.lemma_with_particles(), verb, speaker_of(verb))
                if verb
                else Qualifier(QUOTATION)
            )
            self._reports[number] = found
        return self._reports[number]

    def _verb(self, number: int) -> Vertex | None:
        """The report in a sentence with one of its marks, or else in the one before or after it."""
        text = self._text
        for earlier in range(number, max(number - _LONGEST_RUN, -1), -1):
            start, end = self._all[earlier]
            first, last = text.number_of(start), text.number_of(end)
            beside = [*self._verbs(last), *self._verbs(first)]
            if beside:
                return min(beside, key=lambda verb: min(abs(verb.token.i - start), abs(verb.token.i - end)))
            if last + 1 < len(text) and not text.opens_paragraph(last + 1):
                tags = [verb for verb in self._verbs(last + 1) if verb.head is None]
                if tags and not tags[0].linked("ccomp", "obj", "xcomp"):
                    return tags[0]
            if first == 0:
                return None
            # A quotation that goes on in a new paragraph is opened again, but was not closed.
            goes_on = earlier > 0 and text.number_of(self._all[earlier - 1].end) == first - 1
            if text.opens_paragraph(first):
                if not goes_on or text.doc[self._all[earlier - 1].end].text in _DOUBLE | _SINGLE:
                    return None
            elif before := [
                verb for verb in self._verbs(first - 1) if verb.relation in ("root", "parataxis")
            ]:
                return before[-1]
            elif not goes_on:
                return None
        return None

    def _verbs(self, sentence: int) -> list[Vertex]:
        return [
            word
            for word in self._text.sentence(sentence)
            if is_reporting(word) and word.linked(*SUBJECTS) and self.around(word) is None
            if word.relation in ("root", "parataxis") or word.linked("ccomp")
        ]


def _quotations(doc: Doc) -> Iterator[Quotation]:
    """The outermost ones. A single mark counts only if it is closed, since most are apostrophes."""
    opened: Token | None = None
    for token in doc:
        form = token.text
        is_double = opened is not None and opened.text in _DOUBLE
        if form in _DOUBLE:
            if opened is not None and is_double:
                # A second opening mark starts a new paragraph of the same speech, or a quotation within it.
                if not _opens(token) or (opened.text, form) == ("“", "”"):
                    yield Quotation(opened.i, token.i)
                    opened = None
                elif "\n" in token.nbor(-1).text:
                    yield Quotation(opened.i, token.i - 2)
                    opened = token
            elif not _closes(token) and (opened is None or opened.text != "‘"):
                opened = token
        elif form in _SINGLE and not is_double and token.tag_ != "POS":
            if opened is not None and _closes(token):
                yield Quotation(opened.i, token.i)
                opened = None
            elif _opens(token):
                opened = token
        elif opened is not None and form.isspace() and line_ends(form) > 1:
            if is_double:
                yield Quotation(opened.i, token.i - 1)
            opened = None
    if opened is not None and opened.text in _DOUBLE:
        yield Quotation(opened.i, len(doc) - 1)


def _space_before(token: Token) -> bool:
    if token.i == 0:
        return True
    before = token.nbor(-1)
    return bool(before.whitespace_) or before.text.isspace() or before.text in ("(", "[", ":")


def _space_after(token: Token) -> bool:
    return bool(token.whitespace_) or token.i + 1 == len(token.doc) or token.nbor().text.isspace()


def _opens(token: Token) -> bool:
    if not _space_before(token) or _space_after(token):
        return False
    return token.nbor().text not in (",", ".", ";", ":", ")", "?", "!")


def _closes(token: Token) -> bool:
    """Text that was split into words has spaces on both sides of a mark, which then may do either."""
    return not _space_before(token) and (_space_after(token) or not token.nbor().text[0].isalnum())
