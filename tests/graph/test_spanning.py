from functools import cache
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from spacy_sadp.graph.spanning import connect, spanning_tree

from .strategies import repeatable


def reachable(pairs, start=0):
    found = {start}
    while more := {dependent for dependent, head in pairs if head in found} - found:
        found |= more
    return found


def is_tree(heads):
    return list(heads).count(0) == 1 and len(reachable(list(enumerate(heads, 1)))) == len(heads) + 1


@cache
def all_trees(size):
    return np.array([heads for heads in product(range(size + 1), repeat=size) if is_tree(heads)])


def total(scores, heads):
    return scores[np.arange(1, len(scores)), heads].sum(axis=-1)


def matrices(size, elements):
    return arrays(np.float64, (size + 1, size + 1), elements=elements, fill=st.nothing())


@repeatable
@given(st.integers(1, 5).flatmap(lambda size: matrices(size, st.integers(-4, 4) | st.just(-np.inf))))
def test_spanning_tree_is_the_best_tree_despite_ties_and_forbidden_edges(scores):
    heads = spanning_tree(scores)
    assert is_tree(heads)
    assert total(scores, heads) == total(scores, all_trees(len(heads))).max()


@pytest.mark.parametrize("root_bonus", [-3, 0, 3])
def test_spanning_tree_is_the_best_tree_however_attractive_the_root(root_bonus):
    for scores in np.random.default_rng(0).normal(size=(300, 7, 7)):
        scores[:, 0] += root_bonus
        assert spanning_tree(scores) == all_trees(6)[total(scores, all_trees(6)).argmax()].tolist()


@pytest.mark.parametrize(
    "scores",
    [
        np.random.default_rng(0).normal(size=(1201, 1201)).astype(np.float32),
        -abs(np.subtract.outer(np.arange(1201), np.arange(1201))),
        np.zeros((501, 501)),
        np.full((9, 9), np.nan),
        np.full((9, 9), np.inf),
    ],
    ids=["random", "nested cycles", "ties", "nan", "inf"],
)
def test_long_and_degenerate_input_gives_a_tree_and_is_left_unchanged(scores):
    before = scores.copy()
    heads = spanning_tree(scores)
    assert len(heads) == len(scores) - 1 and is_tree(heads)
    assert connect(np.zeros(scores.shape, dtype=bool), scores).sum() == len(heads)
    np.testing.assert_array_equal(scores, before)


def test_no_words_give_no_heads():
    assert spanning_tree(np.zeros((1, 1))) == []


@repeatable
@given(st.integers(1, 7), st.floats(0, 0.4), st.integers(0, 2**32 - 1))
def test_connect_reaches_every_word_with_the_fewest_edges(size, density, seed):
    random = np.random.default_rng(seed)
    chosen = random.random((size + 1, size + 1)) < density
    chosen[0] = False
    before = chosen.copy()
    result = connect(chosen, random.normal(size=chosen.shape))

    pairs = np.argwhere(before).tolist()
    below = {frozenset(reachable(pairs, word)) for word in set(range(size + 1)) - reachable(pairs)}
    islands = [words for words in below if not any(words < other for other in below)]
    added = result & ~before
    assert len(reachable(np.argwhere(result).tolist())) == size + 1
    assert added.sum() == len(islands)
    assert not added[0].any() and not added.diagonal().any()
    assert (result >= before).all() and (chosen == before).all()


def test_connect_attaches_the_top_of_a_loose_phrase_by_its_best_edge():
    chosen = np.zeros((4, 4), dtype=bool)
    chosen[1, 0] = chosen[2, 3] = True
    scores = np.zeros((4, 4))
    scores[2, 1], scores[3, 2], scores[3, 1] = 9, 5, 1
    assert np.argwhere(connect(chosen, scores) & ~chosen).tolist() == [[3, 1]]
