import json
import pickle
import time
from random import Random

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_sadp.extensions.words import DocWords
from spacy_sadp.formats.errors import InputError
from spacy_sadp.metrics.scores import evaluate
from spacy_sadp.segmentation import segmenter
from spacy_sadp.versions import NewerFormatError

from ..treebanks import treebank, treebank_path
from .conftest import FRENCH, as_sentences, learned, pipeline, sentence_of

TEXT = "Au marché, M. Noir parle des fraises aujourd’hui. L’enfant mange des pommes."
WORDS = "À le marché , M. Noir parle de les fraises aujourd’hui . L’ enfant mange des pommes ."
REFERENCE = spacy.blank("xx").tokenizer


def words(nlp, text):
    return " ".join(DocWords(nlp(text)).forms)


def test_cuts_and_multiword_tokens_are_learned_in_context(french):
    assert words(french, TEXT) == WORDS


def test_untrained_it_cuts_at_punctuation():
    text = "(It's well-known...) 1,250.75 kg, https://a.org/x?y=1, me@a.org! e\u0301te\u0301 🇫🇷🇮🇹👩‍🔬👍🏽"
    expected = "( It's well-known ... ) 1,250.75 kg , https://a.org/x?y=1 , me@a.org ! "
    expected += "e\u0301te\u0301 🇫🇷 🇮🇹 👩‍🔬 👍🏽"
    assert words(pipeline(), text) == expected


def test_affix_rules_reach_unseen_tokens(tmp_path):
    verbs = ["lavar", "alzar", "portar", "fermar", "trovar", "chiamar", "sposar", "mostrar"]
    nouns = ["kitab", "qalam", "madina", "tariq", "walad", "nahr"]
    plain = ["mesi", "paesi", "analisi", "frasi", "crisi", "ipotesi"]
    notations = [f"deve {verb}si={verb}+si" for verb in verbs] + [f"deve {word}" for word in plain]
    nlp = learned(tmp_path, notations + [f"deve wal{noun}=wa+al{noun}" for noun in nouns])
    assert words(nlp, "deve Calmarsi") == "deve Calmar si"
    assert words(nlp, "deve walbahr") == "deve wa albahr"
    assert words(nlp, "deve sintesi") == "deve sintesi"


def test_only_an_unspaced_script_is_cut_between_letters(tmp_path):
    chance = Random(0)
    vocabulary = ["แมว", "กิน", "ปลา", "ที่", "บ้าน", "โรงเรียน"]
    nlp = learned(tmp_path, ["~".join(chance.choices(vocabulary, k=6)) + " ok" for _ in range(40)])
    assert words(nlp, "แมวกินปลาที่โรงเรียน okok") == "แมว กิน ปลา ที่ โรงเรียน okok"


PIECES = st.sampled_from(["au", "DES", "İ", " ", "\n", "\xa0", "\u200d", "\u0301", ".", "’", "www.", "@"])


@settings(deadline=None)
@given(st.lists(PIECES | st.text(max_size=3), max_size=12).map("".join))
def test_text_is_kept_and_whitespace_is_as_in_spacy(french, text):
    doc = french(text)
    assert doc.text == text
    gaps = [[(token.idx, token.text) for token in side if token.is_space] for side in (doc, REFERENCE(text))]
    assert gaps[0] == gaps[1]


@pytest.mark.parametrize("unit", ["a", "a.", "www.", "a@", "\u0301", "au ", "\n\nx"])
def test_time_is_linear(french, unit):
    def seconds(size):
        started = time.process_time()
        DocWords(french(unit * size))
        return time.process_time() - started

    assert seconds(10_000) < 30 * seconds(1_000) + 0.2


def test_saving_keeps_what_was_learned(french, tmp_path):
    french.to_disk(tmp_path)
    stored = french.tokenizer.to_bytes()
    copies = (
        spacy.load(tmp_path),
        pickle.loads(pickle.dumps(french)),
        pipeline().from_bytes(french.to_bytes()),
    )
    for copy in copies:
        assert words(copy, TEXT) == WORDS
        assert copy.tokenizer.to_bytes() == stored


def test_learning_is_repeatable(french, tmp_path):
    assert learned(tmp_path, FRENCH * 8).tokenizer.to_bytes() == french.tokenizer.to_bytes()


@pytest.mark.parametrize(
    "change",
    [
        {"tokenizer": "other"},
        {"known": 3},
        {"cut_weights": {"usual True": "x"}},
        {"readings": {"a": [["b", "c"]]}},
        {"readings": {"a": []}},
        {"rules": [["", 1, [], "", "", ["si"]]]},
    ],
)
def test_damaged_data_is_refused_and_changes_nothing(french, change):
    stored = french.tokenizer.to_bytes()
    for damaged in (json.dumps(json.loads(stored) | change).encode(), stored[:50]):
        with pytest.raises(ValueError, match="damaged"):
            french.tokenizer.from_bytes(damaged)
    assert french.tokenizer.to_bytes() == stored


def test_a_newer_format_is_refused(french):
    newer = json.loads(french.tokenizer.to_bytes()) | {"format": 2}
    with pytest.raises(NewerFormatError, match="Upgrade"):
        french.tokenizer.from_bytes(json.dumps(newer).encode())


def test_a_missing_or_empty_treebank_is_refused(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        pipeline(tmp_path / "absent.conllu")
    with pytest.raises(InputError, match="no sentences"):
        learned(tmp_path, [])


def test_a_large_treebank_is_sampled_from_end_to_end(monkeypatch):
    monkeypatch.setattr(segmenter, "_MAX_WORDS", 200)
    known = segmenter.Segmenter.learn(sentence_of(str(n)) for n in range(3000)).cutter.known
    assert 100 < len(known) < 400
    assert {int(token) // 1000 for token in known} == {0, 1, 2}


@pytest.mark.parametrize(("name", "least"), [("fr_sequoia", 98.5), ("ta_ttb", 94)])
def test_word_f1_on_dev(name, least):
    nlp, gold = pipeline(treebank_path(name, "train")), treebank(name, "dev")
    system = as_sentences(nlp(" ".join(sentence.text() for sentence in gold)))
    assert evaluate(gold, system)["words"] >= least


def test_a_treebank_with_a_space_after_every_token_still_teaches_where_to_cut(tmp_path):
    nlp = learned(tmp_path, ["Il sig. Neri vede l' uomo , e ride .", "L' amico ( ecc. ) canta ."] * 8)
    words = [token.text for token in nlp("Il sig. Rossi ama l’arte, e (ora) dorme.")]
    assert words == ["Il", "sig.", "Rossi", "ama", "l’", "arte", ",", "e", "(", "ora", ")", "dorme", "."]


@pytest.mark.parametrize("marks", ["«»", "„“", "[]", "*…", "—😀"])
def test_marks_that_the_treebank_lacks_are_cut_off(tmp_path, marks):
    nlp = learned(tmp_path, ["Jan ziet o.a. de auto's van dhr. Smit enz. en zo'n huis"] * 8)
    words = [token.text for token in nlp(f"Jan ziet {marks[0]}huis{marks[1]} o.a. staan")]
    assert words == ["Jan", "ziet", marks[0], "huis", marks[1], "o.a.", "staan"]
