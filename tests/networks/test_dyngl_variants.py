"""The baselines and the other tasks, each with its defining property."""

from itertools import permutations, product

import pytest
import torch
from torch.testing import assert_close

from spacy_sadp.graph.hierarchy import hierarchies
from spacy_sadp.networks.biaffine import EdgeScorer
from spacy_sadp.networks.dyngl.network import DynGL
from spacy_sadp.networks.dyngl.second_order import SecondOrderScorer
from spacy_sadp.networks.settings import DynGLSettings
from spacy_sadp.networks.words import Gold, Sentences, Words

from .samples import ROOT_LABELS, WIDTH, edges_of, random_batch, scrambled


def build(task="enhanced", **settings):
    return scrambled(DynGL(WIDTH, ROOT_LABELS, DynGLSettings(width=8, **settings), task))


def decode(network, batch):
    return network.decode(network(batch.nodes, batch.layout), batch.layout)


def test_mean_field_equals_a_sum_over_every_third_word():
    batch, scorer = random_batch(0, sizes=(4, 6)), scrambled(SecondOrderScorer(WIDTH, 8, iterations=2))
    parent, sibling, child, coparent, top, middle, bottom = (
        f[0] for f in scorer.factors(batch.nodes, batch.layout)
    )
    scores = unary = EdgeScorer.forward(scorer, batch.nodes, batch.nodes, batch.layout)[0]
    for _ in range(2):
        belief, scores = scores.sigmoid() * batch.layout.pairs()[0], unary.clone()
        for d, h, k in permutations(range(5), 3):
            scores[d, h] += belief[k, h] * (parent[h] * sibling[d] * sibling[k]).sum()
            scores[d, h] += belief[d, k] * (child[d] * coparent[h] * coparent[k]).sum()
            scores[d, h] += belief[k, d] * (top[h] * middle[d] * bottom[k]).sum()
            scores[d, h] += belief[h, k] * (top[k] * middle[h] * bottom[d]).sum()
    pairs = batch.layout.pairs()[0]
    assert_close(
        scorer(batch.nodes, batch.nodes, batch.layout)[0][pairs], scores[pairs], atol=1e-4, rtol=1e-4
    )
    assert not torch.allclose(scores[pairs], unary[pairs], atol=0.01)


def test_without_layers_a_pair_is_scored_from_its_own_two_words():
    batch = random_batch(0, sizes=(5,))
    changed = batch.nodes.clone()
    changed[5] += 1
    for depth in (0, 2):
        before, after = (
            build(depth=depth)(nodes, batch.layout).edges[0, :5, :5] for nodes in (batch.nodes, changed)
        )
        assert torch.allclose(before, after, atol=1e-6) == (depth == 0)


def test_tree_graph_is_a_spanning_tree_plus_further_edges():
    batch, network = random_batch(1, sizes=(8,)), build(depth=0, spanning_tree=True)
    network.edges.distance_bias.fill_(-1000)
    tree = edges_of(decode(network, batch), 0)
    assert sorted(arc.dependent for arc in tree) == list(range(1, 9)) and len(hierarchies(8, tree)[0]) == 9
    network.edges.distance_bias.fill_(0)
    assert set(tree) < set(edges_of(decode(network, batch), 0))


def test_the_backbone_to_learn_is_a_spanning_tree_of_the_graph():
    batch = random_batch(2)
    backbone = Gold(None, batch.levels, batch.arcs, batch.arcs, {}).backbone(batch.layout)
    assert torch.equal(backbone.sum(2), batch.layout.words().long())
    assert (batch.arcs.adjacency(batch.layout) >= backbone).all()


def test_a_static_adjacency_is_the_first_parsers_and_is_not_learned():
    batch, network = random_batch(3), build(adjacency="static")
    given = batch.arcs.adjacency(batch.layout)
    scores = network(batch.nodes, batch.layout, given)
    assert torch.equal(scores.structure > 0, given)
    assert not any(name.startswith("structure") for name, _ in network.named_parameters())
    assert not torch.allclose(scores.edges, network(batch.nodes, batch.layout, ~given).edges)


def test_a_first_parse_is_cut_to_its_sentences():
    edges = torch.tensor([[0, -1], [1, 0], [2, 1], [3, 4], [4, -1]])
    words = Words(torch.arange(5), None, None, first_parse=edges)
    adjacency = Sentences(torch.tensor([2]), torch.tensor([3])).adjacency(words)
    assert adjacency[0].nonzero().tolist() == [[2, 3], [3, 0]]


def test_a_hard_adjacency_is_the_static_one_of_its_own_positive_scores():
    batch, hard, static = random_batch(4), build(adjacency="hard"), build(adjacency="static")
    static.load_state_dict(hard.state_dict(), strict=False)
    scores = hard(batch.nodes, batch.layout)
    assert_close(static(batch.nodes, batch.layout, scores.structure > 0).edges, scores.edges)


@pytest.mark.parametrize("seed", range(3))
def test_a_tree_is_the_best_one_with_a_single_root(seed):
    batch, network = random_batch(seed, sizes=(4,)), build("tree")
    scores = network(batch.nodes, batch.layout).edges[0]

    def is_tree(heads):
        tops = list(heads)
        for _ in heads:
            tops = [top and heads[top - 1] for top in tops]
        return heads.count(0) == 1 and not any(tops)

    trees = filter(is_tree, product(range(5), repeat=4))
    best = max(trees, key=lambda heads: sum(scores[d, h] for d, h in enumerate(heads, 1)))
    assert {arc.dependent: arc.head for arc in edges_of(decode(network, batch), 0)} == dict(
        enumerate(best, 1)
    )


def test_a_semantic_graph_is_not_repaired():
    batch, network = random_batch(5), build("semantic")
    network.edges.distance_bias.fill_(-1000)
    assert len(decode(network, batch).probability) == 0
