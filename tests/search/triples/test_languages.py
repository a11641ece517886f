"""Gold trees of other languages. Each word is `form/lemma/UPOS/head/relation[/features]`."""

import warnings

import pytest
from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import create_vocab

from spacy_sadp.search.triples.words import glosses

from .. import notation  # noqa: F401

PUEDE = "Ana/Ana/PROPN/3/nsubj puede/poder/AUX/3/aux comprar/comprar/VERB/0/root"
CASES = [
    ("de", "Anna/Anna/PROPN/2/nsubj kauft/kaufen/VERB/0/root", "kaufen"),
    ("de", "Anna/Anna/PROPN/2/nsubj kauft/kaufen/VERB/0/root nicht/nicht/PART/2/advmod", "not kaufen"),
    (
        "de",
        "Anna/Anna/PROPN/2/nsubj kauft/kaufen/VERB/0/root kein/kein/DET/4/det Haus/Haus/NOUN/2/obj",
        "not kaufen",
    ),
    ("de", "Anna/Anna/PROPN/3/nsubj kann/können/AUX/3/aux kaufen/kaufen/VERB/0/root", "[können] kaufen"),
    ("es", PUEDE, "[poder] comprar"),
    ("es", "Ana/Ana/PROPN/3/nsubj no/no/ADV/3/advmod compra/comprar/VERB/0/root", "not comprar"),
    ("es", "Ana/Ana/PROPN/2/nsubj comprará/comprar/VERB/0/root/Tense=Fut", "[will] comprar"),
    ("es", "Nadie/nadie/PRON/2/nsubj compra/comprar/VERB/0/root", "not comprar"),
    (
        "fr",
        "Anne/Anne/PROPN/3/nsubj ne/ne/ADV/3/advmod vend/vendre/VERB/0/root pas/pas/ADV/3/advmod",
        "not vendre",
    ),
    (
        "fr",
        "Anne/Anne/PROPN/2/nsubj peut/pouvoir/VERB/0/root vendre/vendre/VERB/2/xcomp",
        "[pouvoir] vendre",
    ),
    ("fr", "Anne/Anne/PROPN/2/nsubj vendrait/vendre/VERB/0/root/Mood=Cnd", "[conditional] vendre"),
    ("fr", "Une/un/DET/2/det personne/personne/NOUN/3/nsubj vend/vendre/VERB/0/root", "vendre"),
    ("it", "Anna/Anna/PROPN/3/nsubj non/non/ADV/3/advmod vende/vendere/VERB/0/root", "not vendere"),
    ("it", "Anna/Anna/PROPN/3/nsubj deve/dovere/AUX/3/aux vendere/vendere/VERB/0/root", "[dovere] vendere"),
    ("pt", "Ana/Ana/PROPN/3/nsubj não/não/ADV/3/advmod vende/vender/VERB/0/root", "not vender"),
    ("pt", "Ana/Ana/PROPN/2/nsubj pode/poder/VERB/0/root vender/vender/VERB/2/xcomp", "[poder] vender"),
    ("pt", "Ana/Ana/PROPN/2/nsubj mora/morar/VERB/0/root no/em/ADP/4/case Rio/Rio/PROPN/2/obl", "morar"),
    ("nl", "Anna/Anna/PROPN/2/nsubj koopt/kopen/VERB/0/root niets/niets/PRON/2/obj", "not kopen"),
    ("nl", "Anna/Anna/PROPN/3/nsubj zal/zullen/AUX/3/aux kopen/kopen/VERB/0/root", "[zullen] kopen"),
    ("sv", "Anna/Anna/PROPN/2/nsubj köper/köpa/VERB/0/root inte/inte/PART/2/advmod", "not köpa"),
    ("sv", "Anna/Anna/PROPN/2/nsubj köper/köpa/VERB/0/root kanske/kanske/ADV/2/advmod", "[kanske] köpa"),
    ("ru", "Анна/Анна/PROPN/3/nsubj не/не/PART/3/advmod спит/спать/VERB/0/root", "not спать"),
    ("ru", "Анна/Анна/PROPN/2/nsubj может/мочь/VERB/0/root спать/спать/VERB/2/xcomp", "[мочь] спать"),
]


def triples_of(lang, text):
    rows = [[*word.split("/"), ""] for word in text.split()]
    forms, lemmas, pos, heads, labels, features = map(list, zip(*(row[:6] for row in rows), strict=True))
    doc = Doc(create_vocab(lang, Language.Defaults), words=forms, lemmas=lemmas, pos=pos, morphs=features)
    doc._.enhanced_deps = [
        (int(head) - 1 if head != "0" else None, i, label)
        for i, (head, label) in enumerate(zip(heads, labels, strict=True))
    ]
    return doc._.triples


@pytest.fixture(autouse=True)
def _no_language_warned_of():
    glosses.glossary.cache_clear()
    glosses.warn_of_language.cache_clear()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("lang", "text", "relation"), CASES)
def test_negation_and_modality(lang, text, relation):
    assert [triple.relation for triple in triples_of(lang, text)] == [relation]


def test_a_source_is_the_speaker():
    text = "Laut/laut/ADP/2/case Polizei/Polizei/NOUN/3/obl floh/fliehen/VERB/0/root er/er/PRON/3/nsubj"
    (triple,) = triples_of("de", text)
    assert (triple.is_fact, triple.speaker.text) == (False, "Polizei")


def test_a_language_with_no_list_warns_once_and_still_has_its_features():
    text = "Anna/Anna/PROPN/2/nsubj nespí/spát/VERB/0/root/Polarity=Neg"
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        found = [triples_of("cs", text), triples_of("cs", text)]
    assert [triple.negated for (triple,) in found] == [True, True]
    assert ["no word list for the language 'cs'" in str(one.message) for one in caught] == [True]


def test_foreign_words_in_a_doc_of_no_language_warn():
    with pytest.warns(UserWarning, match="language is not named"):
        triples_of("xx", PUEDE)
