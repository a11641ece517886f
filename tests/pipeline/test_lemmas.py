import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_sadp.models.lemmas import EditIndex, find_casing, find_edit, lemmatize

WORDS = st.text("abc", min_size=1, max_size=6)


@pytest.mark.parametrize(
    ("form", "lemma"),
    [
        ("Wrote", "write"),
        ("gemacht", "machen"),
        ("PARIS", "Paris"),
        ("usa", "USA"),
        ("iPhones", "iPhone"),
        ("n’t", "not"),
    ],
)
def test_an_edit_and_a_casing_give_the_lemma_back(form, lemma):
    assert lemmatize(form, find_edit(form, lemma), find_casing(lemma)) == lemma


def test_regular_words_share_an_edit():
    assert find_edit("Cities", "city") == find_edit("tries", "try")


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(WORDS, WORDS), min_size=1), st.lists(WORDS, min_size=1))
def test_the_index_finds_exactly_the_edits_that_fit(pairs, forms):
    edits = [find_edit(*pair) for pair in pairs]
    index = EditIndex(edits)
    fits = [
        [form.startswith(edit.cut_start) and form.endswith(edit.cut_end) for edit in edits] for form in forms
    ]
    assert [index.fitting(form).tolist() for form in forms] == fits
