from itertools import count

import pytest

from spacy_sadp.extensions.conllu_text import Origin, conllu_sentences, conllu_text
from spacy_sadp.extensions.quick_conllu import sentence_rows
from spacy_sadp.formats.conllu import format_sentence


@pytest.mark.parametrize(
    "text",
    [
        "I can't find the dogs' bowls. She said 'they’re gone' and left.",
        "\n  The cafe\u0301 \ufffd closed\r\nearly,\tat 5pm.\n\n\nWe shouldn't've come ",
        "_ | # 😀",
    ],
)
def test_the_arrays_give_the_same_text_as_the_sentences(nlp, text):
    doc, origin = nlp(text), Origin(["# newdoc id = a", "# newpar"])
    assert sentence_rows(doc, "enhanced")
    expected = "".join(map(format_sentence, conllu_sentences(doc, map(str, count()), origin)))
    assert conllu_text(doc, map(str, count()), origin) == expected
