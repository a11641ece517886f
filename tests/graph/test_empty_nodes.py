from itertools import permutations

import pytest
from hypothesis import given

from spacy_sadp.graph.arcs import Arc
from spacy_sadp.graph.empty_nodes import Link, collapse, restore

from .strategies import parses, repeatable

ROOT, ONE, TWO, GAP, OTHER_GAP = (0, 0), (1, 0), (2, 0), (2, 1), (2, 2)


@repeatable
@given(parses())
def test_collapse_undoes_restore(parse):
    links = restore(parse[1])
    assert collapse(links) == parse[1]
    assert not any(">" in link.label or link.head == link.dependent for link in links)


def test_an_empty_node_with_two_heads_gives_two_paths_and_comes_back_as_one_node():
    links = [Link(ROOT, ONE, "root"), Link(GAP, TWO, "obj"), Link(ROOT, GAP, "root"), Link(ONE, GAP, "conj")]
    graph = [Arc(0, 1, "root"), Arc(0, 2, "root>obj"), Arc(1, 2, "conj>obj")]
    assert collapse(links) == graph
    assert restore(graph) == links


def test_childless_empty_nodes_vanish_and_duplicates_merge():
    links = [Link(ROOT, ONE, "root"), Link(ROOT, ONE, "root"), Link(ONE, GAP, "conj")]
    assert collapse(links) == [Arc(0, 1, "root")]


def test_a_cycle_of_empty_nodes_is_not_followed_twice():
    links = [Link(ONE, GAP, "a"), Link(GAP, OTHER_GAP, "b"), Link(OTHER_GAP, GAP, "c"), Link(GAP, TWO, "d")]
    assert collapse(links) == [Arc(1, 2, "a>d")]


def test_a_self_loop_survives_only_through_an_empty_node():
    graph = [Arc(0, 1, "root"), Arc(1, 1, "acl:relcl>obj"), Arc(1, 1, "obj")]
    assert collapse(restore(graph)) == graph[:2]


def test_a_tangle_of_empty_nodes_is_refused_instead_of_enumerated():
    gaps = [(1, index) for index in range(1, 30)]
    links = [Link(head, dependent, "dep") for head, dependent in permutations([ONE, *gaps], 2)]
    with pytest.raises(ValueError, match="paths through empty nodes"):
        collapse(links)
