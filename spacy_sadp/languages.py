"""What the package has built in for a language. For all others, a model learns it from a treebank."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from . import english
from .english.markers import MARKERS
from .english.word_list import possible_lemmas

# spaCy's code for text in any language.
ANY_LANGUAGE = "xx"

# From a lower-case form, its UPOS and its XPOS to its possible lemmas.
WordList = Callable[[str, str, str], Sequence[str]]


class BuiltIn(NamedTuple):
    tokenizer: str | None = None  # its registered name
    enhancer: str = "any"  # the shipped one's name
    word_list: WordList | None = None
    markers: frozenset[str] | None = None  # beside a treebank's own, the only labels that may have one


_LANGUAGES = dict.fromkeys(english.CODES, BuiltIn(english.TOKENIZER, "en", possible_lemmas, MARKERS))


def built_in(lang: str) -> BuiltIn:
    return _LANGUAGES.get(lang, BuiltIn())
