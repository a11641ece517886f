"""The words of multi-word tokens, in `Doc.user_data`.

A spaCy token is a piece of the text, so French "au" is the tokens "a" and "u", and a record says that they
stand for "à" and "le". As with graphs, it is filed like a token extension under the character where it
starts, and counts only while those tokens are still there.
"""

from collections.abc import Sequence
from typing import Any

from spacy.tokens import Doc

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


def real_forms(doc: Doc) -> dict[int, str]:
    """The word that each spaCy token in a multi-word token stands for, by the token's index."""
    return {i: form for first, forms in read_multiwords(doc).items() for i, form in enumerate(forms, first)}
