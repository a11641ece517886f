from dataclasses import replace

import pytest
import torch
from torch.testing import assert_close

from spacy_sadp.graph.hierarchy import hierarchies
from spacy_sadp.networks.batch import Layout
from spacy_sadp.networks.dyngl.gnn import GRAPH_LAYERS, neighbourhoods
from spacy_sadp.networks.dyngl.network import DynGL
from spacy_sadp.networks.settings import DynGLSettings

from .samples import ROOT_LABELS, WIDTH, edges_of, random_batch, scrambled

VARIANTS = [
    DynGLSettings(width=8, gnn=gnn, depth=depth) for gnn, depth in [("gcn", 2), ("gat", 2), ("gat", 0)]
]


def decode(network, batch):
    return network.decode(network(batch.nodes, batch.layout), batch.layout)


@pytest.mark.parametrize("settings", VARIANTS)
def test_padding_changes_neither_loss_nor_graph(settings):
    network, batch = scrambled(DynGL(WIDTH, ROOT_LABELS, settings)), random_batch(1)
    singles = [batch.alone(i) for i in range(len(batch.graphs))]
    losses = [network.loss(one.nodes, one.layout, one.arcs) for one in [batch, *singles]]
    assert_close(losses[0], sum(losses[1:]), atol=1e-3, rtol=1e-4)
    together = decode(network, batch)
    for i, one in enumerate(singles):
        assert edges_of(together, i) == edges_of(decode(network, one), 0)


def test_words_are_reachable_even_if_no_edge_scores_well():
    network, batch = scrambled(DynGL(WIDTH, ROOT_LABELS, VARIANTS[1])), random_batch(2)
    network.edges.distance_bias.fill_(-1000)
    decoded = decode(network, batch)
    for i, rows in enumerate(batch.vectors):
        edges = edges_of(decoded, i)
        assert len(edges) == len(hierarchies(len(rows) - 1, edges)[0]) - 1


@pytest.mark.parametrize("gnn", GRAPH_LAYERS)
def test_a_layer_passes_messages_only_along_the_learned_edges(gnn):
    layer, layout = scrambled(GRAPH_LAYERS[gnn](8)), Layout(torch.tensor([4]))
    structure = torch.full((1, 4, 4), -100.0)
    structure[0, 2, 1] = structure[0, 3, 2] = 100.0
    neighbours, nodes = neighbourhoods(structure, layout), torch.randn(4, 8)
    for changed, reached in [(0, {0}), (1, {1, 2}), (2, {1, 2, 3}), (3, {2, 3})]:
        other = nodes.clone()
        other[changed] += torch.randn(8)
        moved = (layer(other, layout, neighbours) - layer(nodes, layout, neighbours)).abs().amax(1) > 1e-5
        assert set(moved.nonzero().flatten().tolist()) == reached


def test_the_loss_is_the_weighted_sum_of_three():
    batch = random_batch(3)

    def loss(structure, edge, label):
        settings = replace(VARIANTS[1], structure_weight=structure, edge_weight=edge, label_weight=label)
        return scrambled(DynGL(WIDTH, ROOT_LABELS, settings)).loss(batch.nodes, batch.layout, batch.arcs)

    parts = torch.stack([loss(1, 0, 0), loss(0, 1, 0), loss(0, 0, 1)])
    assert (parts > 0).all()
    assert_close(loss(0.2, 0.6, 0.2), parts @ torch.tensor([0.2, 0.6, 0.2]))


def test_an_unknown_gnn_is_refused():
    with pytest.raises(ValueError, match='"gcn" or "gat"'):
        DynGLSettings(gnn="sage")
