"""Whether a period belongs to the word before it."""

import re

from . import lexicon

_FIRST_WORD = re.compile(r"""["“‘'(\[]{0,3}([^\W_]{0,12})(\.?)""")


def may_abbreviate(word: str) -> bool:
    lower = word.lower()
    return (
        lower in lexicon.LEADING_ABBREVIATIONS
        or lower in lexicon.ABBREVIATIONS
        or lower in lexicon.NUMBERED_ABBREVIATIONS
        or lower in lexicon.AMBIGUOUS_STATES
        or lower in lexicon.AMBIGUOUS_TITLES
        or lower == "al"
        or (len(word) == 1 and word.isascii() and word.isalpha())
        or (len(word) == 1 and word.isupper())
        or ("." in word and word.replace(".", "").isalpha())
    )


def keeps_period(word: str, following: str) -> bool:
    """For a word that may abbreviate. `following` is the text after the period, empty where a paragraph ends.

    As in EWT, a period that ends both an abbreviation and a sentence is a word of its own.
    """
    lower = word.lower()
    if not following.strip("\"'”"):
        return False
    if lower in lexicon.LEADING_ABBREVIATIONS or following[0] in ",;:":
        return True
    match = _FIRST_WORD.match(following)
    assert match is not None
    next_word, next_period = match.groups()
    before_number = next_word[:1].isdigit() or following[0] in "#§"
    if lower in lexicon.NUMBERED_ABBREVIATIONS:
        return before_number or (word.istitle() and lower != "no" and _continues_reference(next_word))
    if lower in lexicon.AMBIGUOUS_STATES:
        return word.istitle() and next_word.islower()
    if lower in lexicon.AMBIGUOUS_TITLES and word.islower():
        return False
    before_abbreviation = bool(next_period) and may_abbreviate(next_word)
    if word in ("I", "i", "u", "Al"):
        return before_abbreviation
    if len(word) == 1 and word.islower():
        before_name = next_word.islower() and next_word not in lexicon.SENTENCE_OPENERS
        return before_number or before_abbreviation or before_name
    return before_abbreviation or not (
        next_word[:1].isupper() and next_word.lower() in lexicon.SENTENCE_OPENERS
    )


def _continues_reference(word: str) -> bool:
    """Fig. S2, Art. IV, Sat. night."""
    is_numeral = len(word) > 1 and not word.strip("IVX")
    return word.islower() or is_numeral or word[1:].isdigit() or word.lower() in lexicon.ABBREVIATIONS
