from itertools import product

import pytest
import torch

from spacy_sadp.graph.hierarchy import hierarchies
from spacy_sadp.networks.sadp.beam import beam_search
from spacy_sadp.networks.sadp.generation import Generation, generate, log_probability
from spacy_sadp.networks.sadp.network import SADP
from spacy_sadp.networks.settings import SADPSettings

from .samples import ROOT_LABELS, WIDTH, edges_of, random_batch, scrambled


@pytest.fixture(params=["hierarchy", "words"])
def network(request):
    return scrambled(SADP(WIDTH, ROOT_LABELS, SADPSettings(width=8, heads=2, order=request.param)))


def likelihood(network, one, levels):
    """Of one sentence's graph, when its words are placed at the given steps."""
    generation, total = Generation(network, one.nodes, one.layout, None, as_tree=False), 0.0
    for step in range(1, int(levels.max()) + 1):
        total += log_probability(generation.selection(), levels == step, levels >= step).sum()
        total += generation.grow(levels == step)[0]
    return (total + generation.finish()).item()


@pytest.mark.parametrize("seed", range(3))
def test_width_one_is_greedy_decoding_exactly(network, seed):
    batch = random_batch(seed)
    greedy = generate(network, batch.nodes, batch.layout)
    torch.testing.assert_close(beam_search(network, batch.nodes, batch.layout, None, 1), greedy)


def test_a_wider_beam_never_finds_a_less_likely_graph_and_sometimes_a_likelier_one(network):
    gains = []
    for one in (random_batch(seed, sizes=(6,)) for seed in range(12)):
        greedy, wide = (beam_search(network, one.nodes, one.layout, None, width).levels for width in (1, 4))
        gains.append(likelihood(network, one, wide) - likelihood(network, one, greedy))
    assert min(gains) > -1e-3 and max(gains) > 0.1


def test_a_beam_that_holds_every_order_finds_the_best():
    network = scrambled(SADP(WIDTH, ROOT_LABELS, SADPSettings(width=8, heads=2, order="words")))
    one = random_batch(5, sizes=(3,))
    orders = [torch.tensor([[0, *steps]]) for steps in product((1, 2, 3), repeat=3) if len(set(steps)) == 3]
    best = max(orders, key=lambda levels: likelihood(network, one, levels))
    assert torch.equal(beam_search(network, one.nodes, one.layout, None, 6).levels, best)


def test_each_graph_reaches_every_word_and_ignores_its_batch(network):
    batch = random_batch(1)
    together = beam_search(network, batch.nodes, batch.layout, None, 3).graph
    for i, vectors in enumerate(batch.vectors):
        one = batch.alone(i)
        assert edges_of(together, i) == edges_of(
            beam_search(network, one.nodes, one.layout, None, 3).graph, 0
        )
        assert len(hierarchies(len(vectors) - 1, edges_of(together, i))[0]) == len(vectors)
