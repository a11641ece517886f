"""What the package has built in for a language. For all others, a model learns it from a treebank."""

from typing import NamedTuple

from . import english


class BuiltIn(NamedTuple):
    tokenizer: str | None = None  # its registered name
    enhancer: str = "any"  # the shipped one's name


_LANGUAGES = dict.fromkeys(english.CODES, BuiltIn(english.TOKENIZER, enhancer="en"))


def built_in(lang: str) -> BuiltIn:
    return _LANGUAGES.get(lang, BuiltIn())
