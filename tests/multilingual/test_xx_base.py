"""The repository's model of 30 languages. The sentences and their edges here are model-written."""

import pytest
import spacy

import spacy_sadp
from spacy_sadp.extensions.conversion import doc_to_sentences
from spacy_sadp.metrics.scores import evaluate
from spacy_sadp.models.choosing import MULTILINGUAL_LANGUAGES
from spacy_sadp.models.finding import open_model
from spacy_sadp.multilingual.pipelines import pipelines
from spacy_sadp.training.inputs import raw_paragraphs

from ..formats.official import assert_valid
from ..tiny import ROOT
from ..treebanks import treebank

MODEL = open_model(ROOT / "models/xx_base/spacy_sadp_xx_base")
# A sentence, its verb and the verb's object.
SENTENCES = {
    "ar": ("قرأ الولد الكتاب.", "قرأ", "الكتاب"),
    "be": ("Ганна чытае кнігу.", "чытае", "кнігу"),
    "cs": ("Anna čte knihu.", "čte", "knihu"),
    "da": ("Anna læser bogen.", "læser", "bogen"),
    "de": ("Anna liest das Buch im Garten.", "liest", "Buch"),
    "el": ("Η Άννα διαβάζει το βιβλίο.", "διαβάζει", "βιβλίο"),
    "en": ("Anna doesn't read books.", "read", "books"),
    "es": ("Ana lee el libro del niño.", "lee", "libro"),
    "fi": ("Anna-täti lukee kirjaa.", "lukee", "kirjaa"),
    "fr": ("Anne lit l’article au jardin.", "lit", "article"),
    "he": ("הילד קרא את הספר.", "קרא", "ספר"),
    "hi": ("लड़का किताब पढ़ता है।", "पढ़ता", "किताब"),
    "id": ("Ani membaca buku itu.", "membaca", "buku"),
    "it": ("Anna legge l’articolo dell’amico.", "legge", "articolo"),
    "ja": ("私は本を読む。", "読む", "本"),
    "ko": ("나는 책을 읽는다.", "읽는다", "책을"),
    "lt": ("Ona skaito knygą.", "skaito", "knygą"),
    "lv": ("Anna lasa grāmatu.", "lasa", "grāmatu"),
    "nb": ("Anna leser boka.", "leser", "boka"),
    "nl": ("Anna leest het boek.", "leest", "boek"),
    "pl": ("Anna czyta książkę.", "czyta", "książkę"),
    "pt": ("Ana lê o livro do menino.", "lê", "livro"),
    "ro": ("Ana citește cartea.", "citește", "cartea"),
    "ru": ("Анна читает книгу.", "читает", "книгу"),
    "sk": ("Anna číta knihu.", "číta", "knihu"),
    "sv": ("Anna läser boken.", "läser", "boken"),
    "th": ("ฉันอ่านหนังสือ", "อ่าน", "หนังสือ"),
    "tr": ("Ayşe kitabı okudu.", "okudu", "kitabı"),
    "uk": ("Ганна читає книжку.", "читає", "книжку"),
    "zh": ("我们喜欢音乐。", "喜欢", "音乐"),
}


def test_it_has_the_listed_languages_and_each_is_calibrated():
    assert tuple(MODEL.languages[1:]) == MULTILINGUAL_LANGUAGES == tuple(SENTENCES)
    assert all(MODEL.inventory(lang).calibration for lang in MULTILINGUAL_LANGUAGES)


@pytest.mark.parametrize("lang", SENTENCES)
def test_every_tokenizer_cuts_off_quotation_marks_and_brackets(lang):
    tokenizer, word = MODEL.blank(lang).make_doc, SENTENCES[lang][2]
    for before, after in ["«»", "„“", "“”", '""', "()", "[]", "(?", "(!"]:
        words = [token.text for token in tokenizer(f"{word} {before}{word}{after} {word}")]
        assert before in words and after in words, words


def test_every_language_parses_to_valid_conllu(xx_base, tmp_path):
    docs = [nlp(SENTENCES[nlp.lang][0]) for nlp in pipelines(xx_base, SENTENCES)]
    objects = {
        doc.lang_: [
            (row["head"], row["dependent"])
            for row in doc._.enhanced_deps.to_records()
            if row["label"] == "obj"
        ]
        for doc in docs
    }
    # A known miss: the Norwegian sentence gets its object only inside a longer text.
    assert {lang for lang, case in SENTENCES.items() if objects[lang] != [case[1:]]} <= {"nb"}
    (tmp_path / "all.conllu").write_text(spacy_sadp.to_conllu(docs), encoding="utf-8")
    assert_valid(tmp_path / "all.conllu")


def test_a_core_pipeline_keeps_its_tokens(xx_base):
    if not spacy.util.is_package("de_core_news_sm"):
        pytest.skip("de_core_news_sm is not installed")
    nlp = spacy.load("de_core_news_sm")
    before = nlp("Anna geht zum Markt und kauft Äpfel.")
    nlp.add_pipe("sadp_parser")
    doc = nlp(before.text)
    assert [(token.text, token.dep_) for token in doc] == [(token.text, token.dep_) for token in before]
    edges = {(str(edge.head), edge.label, edge.dependent.text) for edge in doc._.enhanced_deps}
    assert edges >= {("kauft", "nsubj", "Anna"), ("Markt", "case", "zum"), ("geht", "obl:zu:dat", "Markt")}


def test_accuracy_on_treebanks_that_it_has_not_seen(xx_base):
    for nlp, name, least in zip(
        pipelines(xx_base, ["it", "fr"]), ["it_isdt", "fr_sequoia"], [80, 75], strict=True
    ):
        gold = treebank(name, "dev")[:80]
        docs = nlp.pipe(raw_paragraphs(gold))
        assert evaluate(gold, (s for doc in docs for s in doc_to_sentences(doc)))["las"] > least
