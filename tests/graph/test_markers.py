import json
import time
from random import Random

import pytest

from spacy_sadp.formats.conllu import format_sentence
from spacy_sadp.formats.sentence import Sentence, Word
from spacy_sadp.graph.arcs import Arc
from spacy_sadp.graph.markers import MarkerTable

from ..formats.official import assert_valid
from ..treebanks import treebank


def parse(text):
    """Forms, tree and graph from words written as `form/head/deprel`, or `form/head/deprel/DEPS`."""
    words = []
    for item in text.split():
        form, head, deprel, *deps = item.split("/")
        words.append(Word(form, head=int(head), deprel=deprel, deps=deps[0] if deps else f"{head}:{deprel}"))
    return triple(Sentence(words))


def triple(sentence):
    return [word.form for word in sentence.words], sentence.tree(), sentence.graph()


def round_trip(table, forms, tree, graph):
    return table.restore(forms, tree, table.remove(forms, tree, graph))


SENTENCES = {
    "preposition": "Sit/0/root IN/3/case it/1/obl/1:obl:in",
    "case name": "Sedí/0/root v/3/case autě/1/obl:arg/1:obl:arg:v:loc",
    "fixed": "Left/0/root because/4/case of/2/fixed rain/1/obl/1:obl:because_of",
    "list": "A/0/root B/1/conj/1:conj:or or/4/cc C/1/conj/1:conj:or",
    "shared": "Go/0/root to/3/case A/1/obl/1:obl:to and/5/cc B/3/conj/1:obl:to|3:conj:and",
    "relative": "Go/0/root to/3/case towns/1/obl/1:obl:to|7:obl:in in/5/case which/7/obl/3:ref "
    "we/7/nsubj met/3/acl:relcl",
    "gap": "Ben/2/nsubj sat/0/root and/4/cc/2:conj:and>cc Ida/2/conj/2:conj:and>nsubj on/6/case "
    "hay/4/orphan/2:conj:and>obl:on",
}


@pytest.mark.parametrize("text", SENTENCES.values(), ids=SENTENCES)
def test_unseen_markers_come_back_from_the_sentence(text):
    forms, tree, graph = parse(text)
    assert MarkerTable().remove(forms, tree, graph) != graph
    assert round_trip(MarkerTable(), forms, tree, graph) == graph


def test_only_the_lexical_part_is_removed():
    table = MarkerTable.learn([parse("a/0/root b/1/obl:novel c/1/obl/1:obl:com")])
    kept = ["nmod:poss", "nsubj:xsubj", "acl:relcl", "obl:arg:dat", "nmod:gen", "obl:novel", "obl:com"]
    changed = {"obl:per": "obl:@", "obl:arg:v:loc": "obl:arg:@:loc", "conj:or>obl:in": "conj:@>obl:@"}
    removed = table.remove(["a", "b"], [], [Arc(1, 2, label) for label in [*kept, *changed]])
    assert [arc.label for arc in removed] == [*kept, *changed.values()]


def test_spellings_are_learned_whatever_the_case_and_apostrophe():
    table = MarkerTable.learn([parse("Rock/0/root 'n'/3/cc roll/1/conj/1:conj:and")])
    forms, tree, graph = parse("FISH/0/root ’N’/3/cc CHIPS/1/conj/1:conj:and")
    assert round_trip(table, forms, tree, graph) == graph


@pytest.mark.parametrize("marker", ["for", "to"])
def test_the_treebank_decides_between_two_markers(marker):
    sentence = parse(f"Wait/0/root for/5/mark us/5/nsubj to/5/mark go/1/advcl/1:advcl:{marker}")
    table = MarkerTable.from_json(json.loads(json.dumps(MarkerTable.learn([sentence]).to_json())))
    assert round_trip(table, *sentence) == sentence[2]


def test_an_adverb_is_a_marker_only_if_the_treebank_says_so():
    when = parse("Go/0/root when/3/advmod told/1/advcl/1:advcl:when")
    forms, tree, graph = parse("Go/0/root gladly/3/advmod told/1/advcl/1:advcl:when")
    table = MarkerTable.learn([when])
    assert round_trip(table, *when) == when[2]
    assert round_trip(table, forms, tree, graph)[2].label == "advcl"


def test_a_marker_in_only_the_tree_or_only_the_graph_is_found():
    forms, tree, graph = parse(SENTENCES["preposition"])
    table, astray = MarkerTable(), Arc(1, 2, "advmod")
    graph = table.remove(forms, tree, graph)
    assert table.restore(forms, [tree[0], astray, tree[2]], graph)[2].label == "obl:in"
    assert table.restore(forms, tree, [graph[0], astray, graph[2]])[2].label == "obl:in"


def test_a_placeholder_with_no_marker_is_dropped_and_equal_arcs_keep_the_best_score():
    graph = [Arc(0, 1, "root", 0.5), Arc(1, 2, "obl:loc", 0.6), Arc(1, 2, "obl:@:loc", 0.9)]
    assert MarkerTable().restore(["a", "b"], [], graph) == [graph[0], Arc(1, 2, "obl:loc", 0.9)]


def test_a_table_from_a_newer_release_is_refused():
    with pytest.raises(ValueError, match="version 99"):
        MarkerTable.from_json({**MarkerTable().to_json(), "version": 99})


def test_any_forms_and_any_parse_give_labels_that_the_validator_accepts(tmp_path):
    random = Random(0)
    relations = ["case", "mark", "cc", "fixed", "ref", "conj"]
    steps = [*relations, "conj:@", "obl:@", "obl:arg:@:loc", "advcl:@"]
    pieces = ["of", "İ", "ǅ", "@", ":", ">", "|", "_", " ", "E", "\u0301", "\u0338", "4", "ℂ", "ª", "மீ", "😀"]
    written = []
    for number in range(400):
        forms = ["".join(random.choices(pieces, k=random.randint(0, 2))) for _ in range(5)]
        tree = [Arc(0, 1, "root")]
        tree += [Arc(random.randrange(1, word), word, random.choice(relations)) for word in range(2, 6)]
        graph = tree + [
            Arc(*random.sample(range(1, 6), 2), ">".join(random.choices(steps, k=random.randint(1, 2))))
            for _ in range(8)
        ]
        sentence = Sentence([Word("w", upos="X")] * 5, [f"# sent_id = {number}", "# text = w w w w w"])
        written.append(format_sentence(sentence.with_parse(tree, MarkerTable().restore(forms, tree, graph))))

    assert any("obl:arg:of:loc" in text for text in written)
    (tmp_path / "markers.conllu").write_text("".join(written), encoding="utf-8")
    assert_valid(tmp_path / "markers.conllu")


def test_a_very_long_list_takes_linear_time():
    def seconds(size):
        tree = [
            Arc(0, 1, "root"),
            *(Arc(1, word, "conj") for word in range(2, size)),
            Arc(size - 1, size, "cc"),
        ]
        graph = [arc._replace(label=arc.label.replace("conj", "conj:@")) for arc in tree]
        start = time.process_time()
        assert MarkerTable().restore(["or"] * size, tree, graph)[1].label == "conj:or"
        return time.process_time() - start

    assert seconds(10_000) < 30 * seconds(1_000) + 0.5


def round_trip_elas(folds):
    correct = total = 0
    for train, held_out in folds:
        table = MarkerTable.learn(train)
        for forms, tree, graph in held_out:
            restored = round_trip(table, forms, tree, graph)
            correct += len(set(restored) & set(graph))
            total += len(restored) + len(graph)
    return 200 * correct / total


@pytest.mark.parametrize(
    ("name", "floor"), [("en_ewt", 99.8), ("cs_cltt", 99.8), ("ta_ttb", 99), ("et_ewt", 100)]
)
def test_round_trip_on_dev_after_learning_from_train(name, floor):
    elas = round_trip_elas([(map(triple, treebank(name, "train")), map(triple, treebank(name, "dev")))])
    print(f"{name} {elas:.2f}")
    assert elas >= floor


@pytest.mark.parametrize("name", ["lt_alksnis", "sk_snk", "sv_talbanken", "it_isdt", "nl_alpino", "fi_tdt"])
def test_round_trip_on_each_half_of_dev_after_learning_from_the_other(name):
    dev = [triple(sentence) for sentence in treebank(name, "dev")]
    halves = dev[: len(dev) // 2], dev[len(dev) // 2 :]
    elas = round_trip_elas([halves, halves[::-1]])
    print(f"{name} {elas:.2f}")
    assert elas >= 99
