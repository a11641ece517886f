import pickle

import pytest
from spacy.tokens import Doc, DocBin

from spacy_sadp.extensions.words import DocWords
from spacy_sadp.formats.conllu import format_sentence
from spacy_sadp.formats.sentence import MultiwordToken
from spacy_sadp.segmentation.expansions import spell_out

from ..formats.official import assert_valid
from .conftest import as_sentences

TEXT = "Il va  au marché, au."
FORMS = ["Il", "va", "à", "le", "marché", ",", "à", "le", "."]


@pytest.mark.parametrize(
    ("token", "words", "pieces", "forms"),
    [
        ("au", "à le", "a u", "à le"),
        ("Aux", "à les", "A ux", "À les"),
        ("DES", "de les", "DE S", "DE les"),
        ("Della", "di la", "Del la", "Di la"),
        ("dell’", "di l'", "del l’", "di l’"),
        ("DON'T", "do n't", "DO N'T", "DO N'T"),
        ("aby", "aby by", "ab y", "aby by"),
        ("dámelo", "da me lo", "dá me lo", "da me lo"),
    ],
)
def test_words_get_pieces_of_the_token_and_its_case(token, words, pieces, forms):
    assert spell_out(token, tuple(words.split())) == (pieces.split(), forms.split())


def test_the_parser_sees_real_words_with_no_space_between(french):
    doc = french("va au marché")
    assert [token.text for token in doc] == ["va", "a", "u", "marché"]
    assert [token.norm_ for token in doc] == DocWords(doc).forms == ["va", "à", "le", "marché"]
    assert DocWords(doc).spaced == [True, True, False, True]


def test_forms_survive_storing_slicing_and_joining(french):
    doc = french(TEXT)
    stored = DocBin(docs=[doc], store_user_data=True).to_bytes()
    for copy in (
        doc.copy(),
        pickle.loads(pickle.dumps(doc)),
        Doc(doc.vocab).from_bytes(doc.to_bytes()),
        *DocBin(store_user_data=True).from_bytes(stored).get_docs(doc.vocab),
    ):
        assert DocWords(copy).forms == FORMS
    assert DocWords(doc[3:6].as_doc(copy_user_data=True)).forms == FORMS[2:5]
    assert DocWords(Doc.from_docs([doc, doc])).forms == FORMS * 2


def test_records_of_tokens_that_are_gone_are_ignored(french):
    doc = french("va au marché")
    start = doc[:1].as_doc(copy_user_data=True)
    assert DocWords(Doc.from_docs([start, french("a u")])).forms == ["va", "a", "u"]
    assert DocWords(doc[:2].as_doc(copy_user_data=True)).forms == ["va", "a"]
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[1:3])
    assert DocWords(doc).forms == ["va", "au", "marché"]


def test_conllu_has_the_words_and_the_token(french, tmp_path):
    [sentence] = as_sentences(french(TEXT))
    assert [word.form for word in sentence.words] == FORMS
    assert sentence.multiword_tokens == [
        MultiwordToken(3, 4, "au"),
        MultiwordToken(7, 8, "au", "SpaceAfter=No"),
    ]
    sentence.comments = ["# sent_id = 1", "# text = Il va au marché, au."]
    for word in sentence.words:
        word.upos = "X"
    path = tmp_path / "parsed.conllu"
    path.write_text(format_sentence(sentence), encoding="utf-8")
    assert_valid(path)


def test_a_sentence_start_inside_a_token_keeps_the_text(french):
    assert [sentence.text() for sentence in as_sentences(french("va au marché"), [2])] == ["va a", "u marché"]


def test_found_tokens_are_added_where_none_is_recorded(french):
    [sentence] = as_sentences(french("l'heure au"), find_multiwords=lambda forms, spaces: [(0, 2), (2, 4)])
    assert [token.form for token in sentence.multiword_tokens] == ["l'heure", "au"]
