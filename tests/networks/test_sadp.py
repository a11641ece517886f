import pytest
import torch
from torch.testing import assert_close

from spacy_sadp.graph.hierarchy import hierarchies
from spacy_sadp.networks.batch import Arcs, Layout
from spacy_sadp.networks.sadp.decoder import Decoder, Hierarchy
from spacy_sadp.networks.sadp.generation import generate
from spacy_sadp.networks.sadp.graph_transformer import Explicit, GraphTransformerLayer
from spacy_sadp.networks.sadp.network import SADP
from spacy_sadp.networks.settings import SADPSettings

from .samples import ROOT_LABELS, WIDTH, edges_of, random_batch, scrambled

SEEDS = range(4)
CLOSE = {"atol": 1e-3, "rtol": 1e-3}


VARIANTS = [
    {"depth": 1},
    {"depth": 3},
    {"label_messages": "matrix", "positions": False},
    {"implicit_edges": "none"},
    {"implicit_edges": "earlier", "explicit_edges": False},
]


@pytest.fixture(params=VARIANTS, ids=str)
def network(request):
    return scrambled(SADP(WIDTH, ROOT_LABELS, SADPSettings(width=8, heads=2, **request.param)))


def teacher_forced(network, batch):
    return network(batch.nodes, batch.layout, batch.levels, batch.arcs)


@pytest.mark.parametrize("seed", SEEDS)
def test_cached_decoding_of_gold_choices_equals_the_teacher_forced_pass(network, seed):
    batch = random_batch(seed)
    expected = teacher_forced(network, batch)
    level, arcs = batch.layout.pad(batch.levels), batch.arcs
    decoder = Decoder(network, batch.nodes, batch.layout)
    for step in range(1, int(level.max()) + 1):
        waiting = level >= step
        assert_close(decoder.selection[waiting], expected.selection[..., step - 1][waiting], **CLOSE)
        hierarchy = Hierarchy(level == step)
        scores = decoder.score_edges(hierarchy)
        earlier = decoder.placed[hierarchy.graph]
        assert_close(scores[earlier], expected.edges[hierarchy.chosen][earlier], **CLOSE)
        incoming = (level[arcs.sentence, arcs.dependent] == step) & (level[arcs.sentence, arcs.head] < step)
        assert_close(decoder.score_labels(arcs.where(incoming)), expected.labels[incoming], **CLOSE)
        decoder.place(hierarchy, arcs.where(incoming))
    backward = batch.layout.pairs() & (level.unsqueeze(1) >= level.unsqueeze(2))
    assert arcs.pick(backward).any()
    assert_close(decoder.score_back_edges()[backward], expected.back_edges[backward], **CLOSE)
    assert_close(decoder.score_labels(arcs), expected.labels, **CLOSE)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_score_depends_on_its_own_edges_or_a_later_hierarchy(network, seed):
    batch = random_batch(seed, sizes=(14,))
    before = teacher_forced(network, batch)
    level, arcs = batch.levels, batch.arcs
    for step in range(1, int(level.max())):
        nodes = torch.where((level > step).unsqueeze(1), torch.randn_like(batch.nodes), batch.nodes)
        known = arcs.where(level[arcs.dependent] < step)
        after = network(nodes, batch.layout, level.clamp(max=step + 1), known)
        pairs = (level.unsqueeze(1) == step) & (level < step)
        assert_close(after.edges[0][pairs], before.edges[0][pairs], **CLOSE)
        assert not torch.allclose(after.edges[0][level > step], before.edges[0][level > step], **CLOSE)
        # Selection reads every word's own vector, but nothing of where the words are going to be placed.
        after = network(batch.nodes, batch.layout, level.clamp(max=step), known)
        assert_close(after.selection[..., :step], before.selection[..., :step], **CLOSE)


def test_an_explicit_edge_carries_its_label_and_an_implicit_one_the_plain_vector():
    layer = scrambled(GraphTransformerLayer(width=4, heads=1, labels=3))
    states, layout = torch.randn(3, 4), Layout(torch.tensor([3]))
    memory = layout.pad(layer.offers(states)).permute(2, 0, 3, 1, 4)
    implicit = torch.ones(1, 3, 3, dtype=torch.bool).tril()
    explicit = Explicit(Arcs(*torch.tensor([[0], [2], [1], [2]])), states[1:2])
    messages = states.clone()
    messages[1] += torch.relu(layer.message(states[1]) * layer.label_scale[2] + layer.label_shift[2])
    keys, values = layer.key_value(messages).chunk(2, dim=-1)
    expected = states[2] + layer.gates[0] * layer.output(
        (keys @ layer.query(states[2]) / 2).softmax(0) @ values
    )
    expected = expected + layer.gates[1] * layer.feed_forward(expected)
    assert_close(
        layer(states, layout, layer.queries(states, layout), memory, implicit, explicit)[2], expected
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_padding_changes_neither_loss_nor_graph(network, seed):
    batch = random_batch(seed)
    singles = [batch.alone(i) for i in range(len(batch.graphs))]
    losses = [network.loss(one.nodes, one.layout, one.levels, one.arcs) for one in [batch, *singles]]
    assert_close(losses[0], sum(losses[1:]), **CLOSE)
    together = generate(network, batch.nodes, batch.layout).graph
    for i, one in enumerate(singles):
        assert edges_of(together, i) == edges_of(generate(network, one.nodes, one.layout).graph, 0)


@pytest.mark.parametrize("bias", [-1000.0, 0.0])
def test_decoding_reaches_every_word_and_keeps_root_for_the_root(network, bias):
    for scorer in (network.selector, network.edges, network.back_edges):
        scorer.distance_bias.fill_(bias)
    batch = random_batch(0)
    decoded = generate(network, batch.nodes, batch.layout).graph
    for i, rows in enumerate(batch.vectors):
        edges = edges_of(decoded, i)
        assert len(hierarchies(len(rows) - 1, edges)[0]) == len(rows)
        assert all((arc.head == 0) == ROOT_LABELS[arc.label] and arc.head != arc.dependent for arc in edges)
