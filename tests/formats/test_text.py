import re
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_sadp.formats.text import paragraphs

CHUNKS = st.lists(st.text("aB. \n\t", max_size=12), max_size=12)


@settings(derandomize=True, deadline=None)
@given(CHUNKS)
def test_passages_are_the_texts_between_blank_lines(chunks):
    text = "".join(chunks)
    passages = list(paragraphs(chunks))
    assert [passage.text for passage in passages] == [
        p.strip() for p in re.split(r"\n\s*\n", text) if p.strip()
    ]
    for passage in passages:
        assert passage.starts_paragraph
        assert text.split("\n")[passage.line - 1].lstrip().startswith(passage.text.split("\n")[0])


@settings(derandomize=True, deadline=None)
@given(CHUNKS)
def test_long_passages_are_cut_with_no_word_lost(chunks):
    with patch("spacy_sadp.formats.text.MAX_PASSAGE", 8):
        passages = list(paragraphs(chunks))
    assert all(len(passage.text) <= 8 for passage in passages)
    assert "".join(p.text + " " * p.space_after for p in passages).split() == "".join(chunks).split()


def test_a_cut_falls_after_a_sentence_if_it_can():
    with patch("spacy_sadp.formats.text.MAX_PASSAGE", 20):
        passages = list(paragraphs(["It rained hard. We all left."]))
    assert [(p.text, p.starts_paragraph) for p in passages] == [
        ("It rained hard.", True),
        ("We all left.", False),
    ]
