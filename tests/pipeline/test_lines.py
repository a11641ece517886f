import textwrap

import pytest
import spacy

from spacy_sadp.extensions.words import DocWords
from spacy_sadp.pipeline.lines import line_starts

TOKENIZER = spacy.blank(
    "en", config={"nlp": {"tokenizer": {"@tokenizers": "spacy-sadp.EnglishTokenizer.v1"}}}
)


def starts(text):
    """The words that are known to start a sentence, known not to, and likely to."""
    words = DocWords(TOKENIZER(text))
    known, hints = line_starts(words)
    groups = [i for i in known if known[i] > 0], [i for i in known if known[i] < 0], hints
    return [" ".join(words.forms[i] for i in group) for group in groups]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("- eggs\n- milk", ["- -", "eggs milk"]),
        ("Buy:\n+ eggs", ["+", "eggs"]),
        ("we need\n•eggs", ["•", "eggs"]),
        ("1) mix\r\n2) bake", ["1 2", ") mix ) bake"]),
        ("It was - or so they thought\n- the last time.", ["", ""]),
        ("It was built in the year\n193. Then it fell.", ["", ""]),
        ("The low was\n-5 and then\n-7 at night.", ["", ""]),
    ],
)
def test_list_items(text, expected):
    assert starts(text)[:2] == expected


def test_a_line_that_ends_early_is_a_hint_and_a_wrapped_one_is_none():
    text = "Last May Lena Voss Met Omar Haddad In New York City And Then In Los Angeles"
    assert starts(f"Background\n{text}")[2] == "Last"
    assert {starts(textwrap.fill(text, width))[2] for width in range(10, 70)} == {""}
