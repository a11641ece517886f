import pytest
from spacy.tokens import Doc

from ..notation import doc_of

MET = "Ann/NNP<met:nsubj Lee/NNP<Ann:flat met/VBD Ida/NNP<met:obj Berg/NNP<Ida:flat"
SHE_LEFT = "She/PRP<left:nsubj left/VBD"


@pytest.fixture
def two_women():
    return Doc.from_docs([doc_of(MET), doc_of(SHE_LEFT)])


def last_name(doc):
    return doc._.triples[-1].subject_name.text


def test_a_pronoun_with_one_candidate_is_named():
    doc = Doc.from_docs([doc_of("Ann/NNP<signed:nsubj Lee/NNP<Ann:flat signed/VBD"), doc_of(SHE_LEFT)])
    assert last_name(doc) == "Ann Lee"


def test_a_pronoun_with_two_candidates_is_left(two_women):
    assert last_name(two_women) == "She"


def test_a_pronoun_must_agree():
    doc = Doc.from_docs([doc_of("Mr/NNP<Lee:nmod:desc Lee/NNP<signed:nsubj signed/VBD"), doc_of(SHE_LEFT)])
    assert last_name(doc) == "She"


@pytest.mark.parametrize(("key", "end"), [("coref_clusters_1", 5), ("coref_head_clusters_1", 4)])
def test_the_clusters_of_spacy_decide(two_women, key, end):
    two_women.spans[key] = [two_women[3:end], two_women[5:6]]
    assert last_name(two_women) == "Ida Berg"


def test_the_clusters_of_fastcoref_decide(two_women):
    mentions = [(span.start_char, span.end_char) for span in (two_women[3:5], two_women[5:6])]
    Doc.set_extension("coref_clusters", default=None)
    try:
        two_women._.coref_clusters = [mentions]
        assert last_name(two_women) == "Ida Berg"
    finally:
        Doc.remove_extension("coref_clusters")
