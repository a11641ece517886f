"""Each variant of the paper's section 5.2 has its defining property, which the whole model lacks."""

import pytest
import torch

from spacy_sadp.graph.arcs import Arc
from spacy_sadp.graph.hierarchy import hierarchies
from spacy_sadp.graph.relative_clauses import with_antecedent_edges
from spacy_sadp.networks.sadp.generation import generate
from spacy_sadp.networks.sadp.network import SADP
from spacy_sadp.networks.settings import ParserSettings, SADPSettings

from .samples import ROOT_LABELS, WIDTH, Batch, edges_of, random_batch, scrambled

# Word 2 hangs on the root, 1 and 4 on it, and 3 on 4.
GRAPH = [Arc(2, 1, 1), Arc(0, 2, 0), Arc(4, 3, 2), Arc(2, 4, 3)]


def build(**settings):
    return scrambled(SADP(WIDTH, ROOT_LABELS, SADPSettings(width=8, heads=2, **settings)))


@pytest.fixture
def batch():
    torch.manual_seed(1)
    return Batch([GRAPH], [torch.randn(5, WIDTH)])


def head_vectors(network, batch, nodes=None, levels=None, arcs=None):
    nodes, levels = (batch.nodes if nodes is None else nodes), (batch.levels if levels is None else levels)
    return network.streams(nodes, batch.layout, levels, arcs or batch.arcs)[1]


def reached_from(word, network, batch):
    nodes = batch.nodes.clone()
    nodes[word] += torch.randn(WIDTH)
    moved = (head_vectors(network, batch, nodes) - head_vectors(network, batch)).abs().amax(1) > 1e-5
    return set(moved.nonzero().flatten().tolist())


def orders(network, batch, count):
    return [tuple(network.steps(batch.levels, batch.layout).argsort().tolist()) for _ in range(count)]


def test_a_draws_a_new_order_of_siblings_each_time(batch):
    assert set(orders(build(order="random"), batch, 40)) == {(0, 2, 1, 4, 3), (0, 2, 4, 1, 3)}


def test_b_takes_siblings_in_word_order(batch):
    assert set(orders(build(order="words"), batch, 10)) == {(0, 2, 1, 4, 3)}


def test_c_is_random_at_first_and_then_in_word_order(batch):
    network = build(order="words", random_steps=40).train()
    assert len(set(orders(network, batch, 40))) == 2
    assert set(orders(network, batch, 10)) == {(0, 2, 1, 4, 3)}


@pytest.mark.parametrize("order", ["words", "random"])
def test_a_serial_order_adds_one_word_a_step(order):
    batch, network = random_batch(0), build(order=order)
    network.selector.distance_bias.fill_(1000)
    levels = generate(network, batch.nodes, batch.layout).levels
    for row, vectors in zip(levels.tolist(), batch.vectors, strict=True):
        assert sorted(row[: len(vectors)]) == list(range(len(vectors)))


def test_b_learns_to_generate_in_word_order(batch):
    torch.manual_seed(0)
    network = SADP(WIDTH, ROOT_LABELS, SADPSettings(width=16, heads=2, order="words"))
    optimizer = torch.optim.Adam(network.parameters(), 0.02)
    for _ in range(60):
        optimizer.zero_grad()
        network.loss(batch.nodes, batch.layout, batch.levels, batch.arcs).backward()
        optimizer.step()
    with torch.no_grad():
        graph, levels = generate(network.eval(), batch.nodes, batch.layout)
    assert levels[0].argsort().tolist() == [0, 2, 1, 4, 3]
    assert edges_of(graph, 0) == sorted(GRAPH)


@pytest.mark.parametrize(
    ("implicit_edges", "from_1", "from_4"),
    [("all", {1, 3, 4}, {1, 3, 4}), ("earlier", {1, 3}, {3, 4}), ("none", {1}, {3, 4})],
)
def test_d_and_e_narrow_what_a_word_reaches(batch, implicit_edges, from_1, from_4):
    network = build(implicit_edges=implicit_edges)
    assert (reached_from(1, network, batch), reached_from(4, network, batch)) == (from_1, from_4)


@pytest.mark.parametrize("label_messages", ["scaled", "matrix"])
@pytest.mark.parametrize("explicit_edges", [True, False])
def test_in_f_no_label_changes_any_vector(batch, explicit_edges, label_messages):
    network = build(explicit_edges=explicit_edges, label_messages=label_messages)
    relabelled = batch.arcs._replace(label=batch.arcs.label.roll(1))
    same = torch.equal(head_vectors(network, batch, arcs=relabelled), head_vectors(network, batch))
    assert same != explicit_edges


@pytest.mark.parametrize("positions", [True, False])
def test_in_g_only_the_order_of_hierarchies_counts(batch, positions):
    network = build(positions=positions)
    same = torch.equal(head_vectors(network, batch, levels=2 * batch.levels), head_vectors(network, batch))
    assert same != positions


def test_the_papers_label_matrices_are_whole_and_shared_by_all_layers():
    network = build(label_messages="matrix", depth=3)
    shapes = [
        tuple(p.shape) for name, p in network.named_parameters() if "label_" in name or "message" in name
    ]
    assert shapes == [(8, 8)] * len(ROOT_LABELS)
    states, labels = torch.randn(3, 8), torch.tensor([2, 0, 2])
    expected = [
        row @ network.label_matrices.matrices[label] for row, label in zip(states, [2, 0, 2], strict=True)
    ]
    torch.testing.assert_close(network.label_matrices(states, labels), torch.stack(expected))


def test_with_back_edges_by_rule_the_network_gives_no_cycle():
    batch = random_batch(0)
    graph = generate(build(back_edges="rule"), batch.nodes, batch.layout).graph
    for i, vectors in enumerate(batch.vectors):
        assert hierarchies(len(vectors) - 1, edges_of(graph, i))[1] == []


def test_the_rule_gives_an_antecedent_its_pronouns_role():
    # "house in which we live"
    tree = [
        Arc(0, 1, "root"),
        Arc(3, 2, "case"),
        Arc(5, 3, "obl"),
        Arc(5, 4, "nsubj"),
        Arc(1, 5, "acl:relcl"),
    ]
    graph = [*tree[:2], Arc(1, 3, "ref"), *tree[3:]]
    assert with_antecedent_edges(tree, graph) == [*graph, Arc(5, 1, "obl:@")]
    assert with_antecedent_edges(tree, tree) == tree


def test_the_oracle_sets_every_words_step():
    batch = random_batch(2)
    levels = generate(build(), batch.nodes, batch.layout, oracle=batch.layout.pad(batch.levels)).levels
    assert torch.equal(batch.layout.pack(levels), batch.levels)


def test_as_a_tree_each_word_has_one_head_and_the_root_one_word():
    batch, network = random_batch(3), build()
    for scorer in (network.selector, network.edges):
        scorer.distance_bias.fill_(5)
    graph = generate(network, batch.nodes, batch.layout, as_tree=True).graph
    for i, vectors in enumerate(batch.vectors):
        edges = edges_of(graph, i)
        assert sorted(arc.dependent for arc in edges) == list(range(1, len(vectors)))
        assert [arc.head for arc in edges].count(0) == 1


def test_semantic_graphs_are_refused():
    with pytest.raises(ValueError, match=r"cannot parse semantic graphs.*Use dyngl_parser"):
        ParserSettings(sadp=SADPSettings(), task="semantic")
