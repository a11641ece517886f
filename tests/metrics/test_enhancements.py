from collections import Counter

import pytest

from spacy_sadp.graph.arcs import Arc
from spacy_sadp.metrics.enhancements import enhancement_kinds

from ..treebanks import treebank

CONJUNCTS, RELATIVE = "shared by conjuncts", "relative clause"

# A sentence, its basic tree, and the kind of each enhanced edge.
CASES = {
    "Ann sang and danced": (
        "2:nsubj 0:root 4:cc 2:conj",
        {(2, 1, "nsubj"): "basic", (4, 1, "nsubj"): CONJUNCTS, (2, 4, "conj:and"): "case marker"},
    ),
    "sit on chairs or desks": (
        "0:root 3:case 1:obl 5:cc 3:conj",
        {(1, 3, "obl:on"): "case marker", (1, 5, "obl:on"): CONJUNCTS},
    ),
    "buy and read books": ("0:root 3:cc 1:conj 3:obj", {(1, 4, "obj"): CONJUNCTS}),
    "Ann tried singing and dancing": (
        "2:nsubj 0:root 2:xcomp 5:cc 3:conj",
        {(3, 1, "nsubj:xsubj"): "control", (3, 1, "nsubj"): "control", (5, 1, "nsubj"): "control"},
    ),
    "books that Ann tried reading": (
        "0:root 5:obj 4:nsubj 1:acl:relcl 4:xcomp",
        {(1, 2, "ref"): RELATIVE, (5, 1, "obj"): RELATIVE, (1, 4, "acl:relcl"): "basic"},
    ),
    "man that he is": (
        "0:root 1:acl:relcl 2:nsubj 2:cop",
        {(1, 2, "ref"): RELATIVE, (1, 3, "nsubj"): RELATIVE},
    ),
    "Ben ordered and Ida too": (
        "2:nsubj 0:root 4:cc 2:conj 4:orphan",
        {(2, 4, "conj:and>nsubj"): "ellipsis", (1, 5, "advmod"): "other"},
    ),
    "kniha otce jeho": (
        "0:root 1:nmod 2:nmod:poss",
        {(1, 2, "nmod:gen"): "case marker", (2, 3, "nmod:poss"): "basic"},
    ),
}


@pytest.mark.parametrize("text", CASES)
def test_each_construction_is_recognised(text):
    columns, expected = CASES[text]
    heads_and_labels = (column.split(":", 1) for column in columns.split())
    tree = [Arc(int(head), n, label) for n, (head, label) in enumerate(heads_and_labels, 1)]
    assert enhancement_kinds(tree, [Arc(*edge) for edge in expected]) == list(expected.values())


def test_without_a_tree_only_labels_tell():
    graph = [Arc(1, 2, label) for label in ("obl:in", "nsubj:xsubj", "ref", "conj>obj", "obj")]
    assert enhancement_kinds([], graph) == ["case marker", "control", RELATIVE, "ellipsis", "other"]


def test_nearly_every_edge_of_ewt_has_a_kind():
    kinds = Counter(
        kind for s in treebank("en_ewt", "dev") for kind in enhancement_kinds(s.tree(), s.graph())
    )
    assert kinds["other"] < kinds.total() / 1000
    assert min(kinds[CONJUNCTS], kinds["control"], kinds[RELATIVE]) > 300
