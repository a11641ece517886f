"""What the package has built in for a language. For all others, a model learns it from a treebank."""

import re
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from . import english
from .english.markers import MARKERS
from .english.word_list import possible_lemmas

# spaCy's code for text in any language.
ANY_LANGUAGE = "xx"

# From a lower-case form, its UPOS and its XPOS to its possible lemmas.
WordList = Callable[[str, str, str], Sequence[str]]
# `xsubj` is only the subtype that the edges of `control` have.
Enhancement = Literal["markers", "conjuncts", "control", "xsubj", "relatives"]


class BuiltIn(NamedTuple):
    tokenizer: str | None = None  # its registered name
    enhancer: str = "any"  # the shipped one's name
    word_list: WordList | None = None
    markers: frozenset[str] | None = None  # beside a treebank's own, the only labels that may have one
    omitted: frozenset[Enhancement] = frozenset()  # what its enhanced treebanks do without


_LANGUAGES = dict.fromkeys(english.CODES, BuiltIn(english.TOKENIZER, "en", possible_lemmas, MARKERS))
_LANGUAGES |= {
    "et": BuiltIn(omitted=frozenset({"markers", "conjuncts", "control"})),
    "fi": BuiltIn(omitted=frozenset({"markers", "relatives", "xsubj"})),
    "pl": BuiltIn(omitted=frozenset({"markers", "relatives", "control"})),
    "uk": BuiltIn(omitted=frozenset({"markers"})),
}
# UD's Norwegian is spaCy's Bokmål.
_CODES = {"no": "nb", "mul": ANY_LANGUAGE, **dict.fromkeys(english.CODES, english.CODES[0])}


def language_code(name: str) -> str:
    """The code that models go by: `pt` for `pt-BR`, and `nb` for `no`."""
    code = re.split("[-_]", name.strip().lower())[0]
    return _CODES.get(code, code)


def built_in(lang: str) -> BuiltIn:
    return _LANGUAGES.get(lang, BuiltIn())
