"""The words of multi-word tokens, in `Doc.user_data`.

A spaCy token is a piece of the text, so French "au" is the tokens "a" and "u", and a record says that they
stand for "à" and "le". As with graphs, it is filed like a token extension under the character where it
starts, and counts only while those tokens are still there.
"""

from collections.abc import Sequence
from typing import Any

from spacy.tokens import Doc, Token

from ..versions import check_format
from .storage import token_bounds

MULTIWORD_FORMAT = 1
_PREFIX = "sadp-words:"


def write_multiword(doc: Doc, first: int, forms: Sequence[str]) -> None:
    """Record that the tokens from `first` on, one for each form, are the words of one token."""
    tokens = doc[first : first + len(forms)]
    for token, form in zip(tokens, forms, strict=True):
        token.norm_ = form.lower()
    pieces = tuple(token.text for token in tokens)
    # A slice carries its whole Doc's records along. With the content in the name, those cannot
    # overwrite another Doc's when the two are joined.
    name = _PREFIX + " ".join([*pieces, *forms])
    user_data: dict[Any, Any] = doc.user_data
    user_data["._.", name, tokens.start_char, None] = (MULTIWORD_FORMAT, pieces, tuple(forms))


def read_multiwords(doc: Doc) -> dict[int, Sequence[str]]:
    """The forms of each multi-word token, under the index of its first spaCy token."""
    user_data: dict[Any, Any] = doc.user_data
    records = [
        (entry[2], value)
        for entry, value in user_data.items()
        if isinstance(entry, tuple) and len(entry) == 4 and str(entry[1]).startswith(_PREFIX)
    ]
    if not records:
        return {}
    token_at = {start: index for index, start in enumerate(token_bounds(doc)[0])}
    multiwords: dict[int, Sequence[str]] = {}
    free = 0
    for offset, record in sorted(records, key=lambda entry: entry[0]):
        check_format(record[0], MULTIWORD_FORMAT, "A multi-word token on this Doc")
        _, pieces, forms = record
        first = token_at.get(offset, -1)
        if first >= free:
            tokens = doc[first : first + len(pieces)]
            if [token.text for token in tokens] == list(pieces) and tokens.text == "".join(pieces):
                multiwords[first] = forms
                free = first + len(pieces)
    return multiwords


class Multiwords:
    """A Doc's multi-word tokens, by the index of each spaCy token in them."""

    def __init__(self, doc: Doc) -> None:
        self.forms: dict[int, str] = {}  # the word that the token stands for
        self._wholes: dict[int, range] = {}
        for first, forms in read_multiwords(doc).items():
            whole = range(first, first + len(forms))
            self.forms.update(zip(whole, forms, strict=True))
            self._wholes.update(dict.fromkeys(whole, whole))

    def spell(self, tokens: Sequence[Token]) -> str:
        """Neighbours keep their spacing. A part of a multi-word token is its word: "dem", not "m"."""
        present, parts = {token.i for token in tokens}, []
        for token, following in zip(tokens, (*tokens[1:], None), strict=False):
            is_part = not present.issuperset(self._wholes.get(token.i, ()))
            is_joined = following and following.i == token.i + 1 and not (token.whitespace_ or is_part)
            parts += [self.forms[token.i] if is_part else token.text, "" if is_joined else " "]
        return "".join(parts[:-1])
