"""Other ways to write the same sentences, so that a model does not depend on one treebank's typography."""

from collections.abc import Sequence
from dataclasses import fields, replace
from operator import attrgetter
from random import Random

from ..extensions.conversion import gaps_of
from ..formats.sentence import Sentence, Word

_CASES = {str.lower: 0.06, str.upper: 0.03, str.capitalize: 0.015}
_OTHER_QUOTES = 0.3
_OTHER_DASHES = 0.4
_SPACED_WORDS = 0.22
_WRAPPED = 0.12
_SENTENCE_A_LINE = 0.1
_QUOTE_PAIRS = ("“”", "‘’", "''")
# Several times faster than `replace`, and every word is copied in every epoch.
_FIELDS = attrgetter(*(field.name for field in fields(Word)))


def vary(sentences: Sequence[Sentence], random: Random) -> tuple[list[Sentence], list[str]]:
    """Copies of the sentences in one randomly chosen style, and the gap after each word."""
    copies = [replace(s, words=[Word(*_FIELDS(word)) for word in s.words]) for s in sentences]
    words = [word for sentence in copies for word in sentence.words]
    gaps = [gap for sentence in copies for gap in gaps_of(sentence)]
    if change := random.choices([*_CASES, None], [*_CASES.values(), 1 - sum(_CASES.values())])[0]:
        for i, word in enumerate(words):
            # Title case leaves a clitic alone: "Don't", not "DoN'T".
            if change is not str.capitalize or i == 0 or gaps[i - 1]:
                word.form = change(word.form)
    if random.random() < _OTHER_QUOTES:
        _requote(words, gaps, random.choice(_QUOTE_PAIRS))
    if random.random() < _OTHER_DASHES:
        _redash(words, gaps, random)
    if random.random() < _SPACED_WORDS:
        gaps = [" "] * len(gaps)
    layout = random.random()
    if layout < _WRAPPED:
        _wrap(words, gaps, random.randint(30, 100))
    elif layout < _WRAPPED + _SENTENCE_A_LINE:
        end = 0
        for sentence in copies:
            end += len(sentence.words)
            gaps[end - 1] = "\n"
    return copies, gaps


def _requote(words: Sequence[Word], gaps: Sequence[str], pair: str) -> None:
    for i, word in enumerate(words):
        if word.form == '"':
            opens = i == 0 or (bool(gaps[i - 1]) and not gaps[i])
            word.form = word.lemma = pair[0] if opens else pair[1]
        elif pair != "''":
            word.form = word.form.replace("'", "’")


def _redash(words: Sequence[Word], gaps: list[str], random: Random) -> None:
    dash, gap = random.choice([("—", ""), ("—", " "), ("–", " ")])
    for i in range(1, len(words) - 1):
        word = words[i]
        if word.form == "-" and words[i - 1].form[-1].isdigit() and words[i + 1].form[0].isdigit():
            word.form = word.lemma = "–"
        elif word.form == "--" or (word.form == "-" and gaps[i - 1] and gaps[i]):
            word.form = word.lemma = dash
            gaps[i - 1] = gaps[i] = gap


def _wrap(words: Sequence[Word], gaps: list[str], width: int) -> None:
    column = 0
    for i, word in enumerate(words):
        column += len(word.form) + len(gaps[i])
        if gaps[i] and column > width:
            gaps[i], column = "\n", 0
