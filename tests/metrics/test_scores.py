from pathlib import Path

import pytest

from spacy_sadp.formats.conllu import format_sentence, read_conllu
from spacy_sadp.formats.sentence import Sentence, Word
from spacy_sadp.metrics.scores import METRICS, evaluate

from ..formats.official import official_scores
from ..treebanks import treebank
from .mistakes import collapsed, mistaken

CLEAN = list(read_conllu(Path(__file__).parents[1] / "formats" / "fixtures" / "clean.conllu"))

COPY_ELAS = {
    "en_ewt": 86.00,
    "et_ewt": 93.76,
    "cs_cltt": 74.36,
    "ta_ttb": 75.44,
    "lt_alksnis": 75.08,
    "sk_snk": 76.43,
    "sv_talbanken": 80.65,
    "it_isdt": 80.19,
    "nl_alpino": 82.64,
    "fi_tdt": 95.83,
}
OFFICIAL_NAMES = {
    "elas": "ELAS",
    "eulas": "EULAS",
    "las": "LAS",
    "uas": "UAS",
    "upos": "UPOS",
    "xpos": "XPOS",
    "feats": "UFeats",
    "lemmas": "Lemmas",
    "words": "Words",
    "tokens": "Tokens",
    "sentences": "Sentences",
}


def assert_agrees_with_udeval(folder, gold, rate):
    system = list(mistaken([collapsed(sentence) for sentence in gold], rate, seed=0))
    for name, sentences in (("gold", map(collapsed, gold)), ("system", system)):
        (folder / name).write_text("".join(map(format_sentence, sentences)), encoding="utf-8")
    official = official_scores(folder / "gold", folder / "system")
    scores = evaluate(gold, read_conllu(folder / "system"))
    expected = {metric: official[name] for metric, name in OFFICIAL_NAMES.items()}
    if any(len({arc[:2] for arc in sentence.graph()}) < len(sentence.graph()) for sentence in gold):
        # udeval lets one system edge match each of several parallel gold edges.
        assert scores["eulas"] <= expected.pop("eulas") + 1e-9
    assert {metric: scores[metric] for metric in expected} == pytest.approx(expected, abs=1e-9)
    assert all(0 < scores[metric] < 100 for metric in expected)


@pytest.mark.parametrize("rate", [0.05, 0.3, 0.7])
def test_agreement_with_udeval_on_the_fixture(tmp_path, rate):
    assert_agrees_with_udeval(tmp_path, CLEAN * 60, rate)


@pytest.mark.parametrize("name", ["en_ewt", "it_isdt", "ta_ttb", "fi_tdt", "lt_alksnis"])
def test_agreement_with_udeval_on_treebanks(tmp_path, name):
    assert_agrees_with_udeval(tmp_path, treebank(name, "dev")[:300], rate=0.2)


@pytest.mark.parametrize(("name", "elas"), COPY_ELAS.items())
def test_elas_of_copying_the_basic_tree(name, elas):
    gold = treebank(name, "test")
    scores = evaluate(gold, (sentence.with_parse(sentence.tree(), sentence.tree()) for sentence in gold))
    assert round(scores["elas"], 2) == elas
    assert scores["las"] == 100


def test_gold_scores_100_against_itself():
    assert evaluate(CLEAN, CLEAN) == dict.fromkeys(METRICS, 100)


def test_one_wrong_marker_costs_an_edge_and_a_whole_graph():
    last = CLEAN[-1]
    graph = [arc._replace(label=arc.label.replace("conj:or", "conj:and")) for arc in last.graph()]
    scores = evaluate(CLEAN, [*CLEAN[:-1], last.with_parse(last.tree(), graph)])
    assert (scores["elas"], scores["eulas"], scores["gms"]) == pytest.approx((100 * 29 / 30, 100, 75))


def test_a_graph_is_whole_only_within_the_right_sentence():
    word = Word("a", deps="0:root")
    scores = evaluate([Sentence([word])] * 3, [Sentence([word]), Sentence([word, word])])
    assert (scores["elas"], scores["gms"], scores["sentences"]) == (100, 40, 40)


def test_parallel_edges_match_once_each():
    gold = [Sentence([Word("a", deps="0:root"), Word("b", deps="1:obl:in|1:obl:on")])]
    system = [Sentence([Word("a", deps="0:root"), Word("b", deps="1:obl:at")])]
    assert evaluate(gold, gold)["eulas"] == 100
    assert evaluate(gold, system)["eulas"] == 80


def test_a_sentence_with_no_edges_is_scored():
    scores = evaluate(CLEAN, [CLEAN[0].with_parse([], []), *CLEAN[1:]])
    assert (scores["elas"], scores["uas"], scores["gms"]) == pytest.approx((200 * 22 / 52, 100 * 20 / 27, 75))


def test_nothing_to_score_gives_zero():
    blank = [sentence.with_parse([], []) for sentence in CLEAN]
    scores = evaluate(blank, blank)
    assert [metric for metric in METRICS if not scores[metric]] == ["elas", "eulas", "gms", "las", "uas"]
    assert evaluate([], []) == dict.fromkeys(METRICS, 0)
