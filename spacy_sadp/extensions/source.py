"""The CoNLL-U that a Doc was read from, in `Doc.user_data`: a Doc has no place for comments or MISC."""

from typing import cast

from spacy.tokens import Doc

from ..formats.conllu import format_sentence, parse_conllu
from ..formats.sentence import Sentence

# Filed like an extension of the first token, so that spaCy joins and serializes Docs without a warning.
_ENTRY = cast(str, ("._.", "sadp-conllu", 0, None))


def keep_source(doc: Doc, sentence: Sentence) -> None:
    doc.user_data[_ENTRY] = format_sentence(sentence)


def source_of(doc: Doc) -> Sentence | None:
    """None unless the Doc still has the words of that sentence, and no others."""
    if (text := doc.user_data.get(_ENTRY)) is None:
        return None
    (sentence,) = parse_conllu(text.split("\n"), "")
    return sentence if [word.form for word in sentence.words] == [token.text for token in doc] else None


def comments_of(doc: Doc) -> dict[str, str]:
    """`# sent_id = 7` gives "sent_id": "7", and a bare `# newpar` gives "newpar": ""."""
    source = source_of(doc)
    parts = [comment[1:].partition("=") for comment in source.comments] if source else []
    return {name.strip(): value.strip() for name, _, value in parts}
