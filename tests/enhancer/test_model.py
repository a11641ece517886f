import re
import time
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from spacy_sadp.enhancer.paths import PathFinder, path_between
from spacy_sadp.enhancer.scores import score_graphs
from spacy_sadp.enhancer.storage import enhancer_for
from spacy_sadp.enhancer.tree import UNIVERSAL_RELATIONS, Tree
from spacy_sadp.formats.conllu import format_sentence, parse_conllu
from spacy_sadp.formats.errors import InputError
from spacy_sadp.formats.faults import find_fault
from spacy_sadp.formats.sentence import Sentence, Word

from ..treebanks import treebank
from .samples import CONTROL, ENGLISH, GAPPED, GERMAN, RELATIVE, without_graph

BUSY = ["conj", "xcomp", "acl:relcl", "nsubj", "obj", "obl", "orphan", "case", "cc", "fixed"]


@st.composite
def trees(draw):
    order = draw(st.permutations(range(1, draw(st.integers(1, 10)) + 1)))
    words = {
        number: Word(
            draw(st.sampled_from(["that", "In", "and", "&", "3", "a|b", "x:y>z"])),
            upos=draw(st.sampled_from(["VERB", "NOUN", "PRON", "ADP", "_"])),
            feats=draw(st.sampled_from(["_", "PronType=Rel", "Case=Acc,Dat", "Case=Loc"])),
            head=draw(st.sampled_from(order[:place])) if place else 0,
            deprel=draw(st.sampled_from(BUSY) | st.sampled_from(sorted(UNIVERSAL_RELATIONS))),
        )
        for place, number in enumerate(order)
    }
    return Sentence([words[number] for number in sorted(words)])


def enhanced(enhancer, sentence):
    return next(enhancer.enhance([sentence]))


@pytest.mark.parametrize("gold", [CONTROL, RELATIVE], ids=["control", "relative clause"])
def test_the_textbook_enhancements(enhancer, gold):
    assert enhanced(enhancer, without_graph(gold)) == gold


def test_a_gap_gets_an_empty_node_in_place_of_the_promoted_word(enhancer):
    result = enhanced(enhancer, without_graph(GAPPED))
    assert result.empty_nodes == GAPPED.empty_nodes
    assert [word.deps.partition(":")[0] for word in result.words[3:]] == ["5.1"] * 3
    assert result.words[4].deps == "5.1:nsubj"


def test_an_unseen_language_gets_markers_from_lemmas_and_cases(shipped):
    assert enhanced(shipped["any"], without_graph(GERMAN)) == GERMAN


def test_the_any_language_enhancer_reads_no_words_but_markers(shipped):
    for gold in ENGLISH:
        words = [
            w if w.deprel in ("case", "cc") else replace(w, form="x", lemma="y", xpos="z") for w in gold.words
        ]
        assert shipped["any"].predict(replace(gold, words=words)) == shipped["any"].predict(gold)


def test_an_existing_graph_is_not_read(enhancer):
    spoiled = replace(GAPPED, words=[replace(word, deps="nonsense") for word in GAPPED.words])
    assert enhancer.predict(spoiled) == enhancer.predict(without_graph(GAPPED))


@settings(max_examples=150, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(sentence=trees())
def test_any_tree_gives_a_valid_graph(enhancer, sentence):
    links = enhancer.predict(sentence)
    assert all(link.head != link.dependent and 0 <= score <= 1 for link, score in links.items())
    assert all(re.fullmatch("[a-z]+(:[a-z_]+)*", link.label) and "orphan" not in link.label for link in links)
    (result,) = parse_conllu(format_sentence(enhanced(enhancer, sentence)).split("\n"), "output")
    assert without_graph(result) == sentence
    # The fault finder also checks the tree, in which `root` may have been drawn anywhere.
    words = [replace(word, deprel="dep" if word.head else "root") for word in result.words]
    assert find_fault(replace(result, words=words)) is None


@settings(max_examples=50, deadline=None)
@given(trees())
def test_the_search_finds_every_pair_that_has_a_known_signature(sentence):
    tree = Tree(sentence, gapping=False)
    pairs = [(dependent, head) for dependent in range(1, len(tree)) for head in range(len(tree))]
    paths = [path for pair in pairs if (path := path_between(tree, *pair))]
    signatures = {path.signature for path in paths[::3]}
    expected = [path for path in paths if path.is_basic or path.signature in signatures]
    assert Counter(PathFinder(signatures).candidates(tree)) == Counter(expected)


@pytest.mark.parametrize("shape", ["star", "chain"])
@pytest.mark.parametrize("labels", [("conj", "nsubj"), ("orphan", "conj", "xcomp", "acl:relcl")])
def test_a_huge_sentence_takes_bounded_time(shipped, shape, labels):
    words = [Word("go", upos="VERB", head=0, deprel="root")]
    for n in range(1, 1500):
        words.append(
            Word("go", upos="VERB", head=1 if shape == "star" else n, deprel=labels[n % len(labels)])
        )
    start = time.process_time()
    result = enhanced(shipped["any"], Sentence(words))
    assert time.process_time() - start < 20
    assert find_fault(result) is None


@pytest.mark.parametrize(
    ("change", "message"),
    [({"head": None}, "has no tree"), ({"deprel": "pobj"}, "no UD relation"), ({"head": 1}, "has a cycle")],
)
def test_what_is_no_ud_tree_is_refused(enhancer, change, message):
    words = [replace(CONTROL.words[0], **change), *CONTROL.words[1:]]
    with pytest.raises(InputError, match=f"sample:1: .*{message}"):
        enhancer.predict(replace(CONTROL, words=words))


@pytest.mark.parametrize(("name", "data", "least"), [("en", "en_ewt", 99.0), ("any", "it_isdt", 96.5)])
def test_accuracy_on_unseen_trees(shipped, name, data, least):
    gold = treebank(data, "dev")
    assert score_graphs(gold, (s.graph() for s in shipped[name].enhance(gold))).elas > least


@pytest.mark.parametrize(
    ("lang", "sentence", "deps"),
    [
        ("et", CONTROL, "2:nsubj 0:root 4:mark 2:xcomp 6:case 4:obl 8:cc 6:conj"),
        ("fi", CONTROL, "2:nsubj|4:nsubj 0:root 4:mark 2:xcomp 6:case 4:obl 8:cc 4:obl|6:conj"),
        ("et", RELATIVE, "0:root 1:obj|4:nsubj 2:ref 2:acl:relcl 6:cc 4:conj"),
        ("fi", RELATIVE, "0:root 1:obj 4:nsubj|6:nsubj 2:acl:relcl 6:cc 2:acl:relcl|4:conj"),
    ],
)
def test_a_language_gets_only_the_enhancements_that_its_treebanks_have(lang, sentence, deps):
    assert [word.deps for word in enhanced(enhancer_for(lang), sentence).words] == deps.split()


@pytest.mark.parametrize("data", ["et_ewt", "fi_tdt"])
def test_it_beats_a_copy_of_the_tree_where_labels_have_no_markers(data):
    gold = treebank(data, "dev")[:600]
    copied = score_graphs(gold, (sentence.tree() for sentence in gold))
    assert score_graphs(gold, (s.graph() for s in enhancer_for(data).enhance(gold))).elas > copied.elas
