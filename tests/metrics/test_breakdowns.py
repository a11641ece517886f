from collections import Counter
from pathlib import Path

import pytest

from spacy_sadp.formats.conllu import read_conllu
from spacy_sadp.formats.sentence import Sentence, Word
from spacy_sadp.metrics.analysis import analyse
from spacy_sadp.metrics.breakdowns import GROUPINGS
from spacy_sadp.metrics.scores import Tally, evaluate

from .mistakes import collapsed, mistaken

CLEAN = list(read_conllu(Path(__file__).parents[1] / "formats" / "fixtures" / "clean.conllu"))


def table(gold, system, name):
    return analyse(gold, system, [name]).breakdowns[name]


def chain(size):
    return Sentence([Word("a", head=n, deprel="dep", deps=f"{n}:dep") for n in range(size)])


def relabelled(sentence, old, new):
    graph = [arc._replace(label=new if arc.label == old else arc.label) for arc in sentence.graph()]
    return sentence.with_parse(sentence.tree(), graph)


@pytest.mark.parametrize("metric", ["elas", "las"])
def test_the_groups_add_up_to_the_whole_score(metric):
    gold = [collapsed(s) if metric == "elas" else s.with_parse(s.tree(), []) for s in CLEAN * 20]
    system = list(mistaken(gold, rate=0.2, seed=0))
    analysis = analyse(gold, system, list(GROUPINGS))
    assert (analysis.metric, analysis.scores) == (metric, evaluate(gold, system))
    for tallies in analysis.breakdowns.values():
        total = Tally()
        for tally in tallies.values():
            assert tally.correct <= min(tally.gold, tally.system)
            total.add(tally.correct, tally.gold, tally.system)
        assert 0 < total.f1 == analysis.scores[metric] < 100


def test_a_wrong_marker_is_missed_under_one_label_and_wrong_under_another():
    system = [*CLEAN[:-1], relabelled(CLEAN[-1], "conj:or", "conj:nor")]
    labels = table(CLEAN, system, "label")
    assert {label: tally.gold for label, tally in labels.items() if tally.gold} == Counter(
        arc.label for sentence in CLEAN for arc in sentence.graph()
    )
    assert [tally.gold for tally in labels.values()] == sorted(
        (t.gold for t in labels.values()), reverse=True
    )
    assert (labels["conj:or"], labels["conj:nor"]) == (Tally(0, 1, 0), Tally(0, 0, 1))
    assert (labels["conj:or"].precision, labels["conj:or"].recall) == (None, 0)
    assert table(CLEAN, system, "relation")["conj"] == Tally(0, 1, 1)
    assert table(CLEAN, system, "enhancement")["case marker"] == Tally(0, 1, 1)


def test_sentence_length_is_that_of_the_gold_sentence():
    lengths = table([chain(11), chain(10), chain(61)], [chain(21), chain(30), chain(31)], "sentence-length")
    assert list(lengths.items()) == [
        ("1-10", Tally(9, 10, 10)),
        ("11-20", Tally(11, 11, 11)),
        ("61+", Tally(60, 61, 61)),
    ]


def test_edge_length_is_the_distance_in_words():
    star = [Sentence([Word("a", deps="0:root|1:conj>dep"), *[Word("a", deps="1:dep")] * 22])]
    counts = [(group, tally.gold) for group, tally in table(star, star, "edge-length").items()]
    assert counts == [
        *((group, 1) for group in ("root", "0", "1", "2", "3", "4")),
        *(("5-7", 3), ("8-10", 3), ("11-20", 10), ("21+", 2)),
    ]


def test_a_right_edge_counts_as_its_gold_kind_whatever_the_system_tree_says():
    system = [sentence.with_parse([], sentence.graph()) for sentence in CLEAN]
    assert table(CLEAN, system, "enhancement") == table(CLEAN, CLEAN, "enhancement")


def test_the_worst_sentences_have_the_most_mistakes():
    system = [
        relabelled(CLEAN[0], "aux", "x"),
        CLEAN[1],
        CLEAN[2].with_parse([], []),
        relabelled(CLEAN[3], "obj", "x"),
    ]
    for kept, expected in ((9, ["s3", "s4", "s1"]), (2, ["s3", "s4"]), (0, [])):
        worst = analyse(CLEAN, system, worst=kept).worst
        assert [parses.gold[0].sentence.comment("sent_id") for parses in worst] == expected
