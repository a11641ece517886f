"""Random graphs, and small networks with random weights."""

import random

import torch

from spacy_sadp.graph.arcs import Arc
from spacy_sadp.graph.hierarchy import hierarchies
from spacy_sadp.networks.batch import Arcs, Layout

WIDTH = 12
ROOT_LABELS = [True, False, False, False]


def random_graph(size, chance):
    """Reachable from the root, with words that have several heads, and with cycles."""
    order = [0, *chance.sample(range(1, size + 1), size)]
    pairs = {(order[chance.randrange(bool(i > 1), i)], order[i]) for i in range(1, size + 1)}
    pairs |= {tuple(chance.sample(range(1, size + 1), 2)) for _ in range(size // 2)}
    return [Arc(head, dependent, chance.randint(1, 3) if head else 0) for head, dependent in sorted(pairs)]


class Batch:
    def __init__(self, graphs, vectors):
        self.graphs, self.vectors = graphs, vectors
        self.nodes = torch.cat(vectors)
        self.layout = Layout(torch.tensor([len(rows) for rows in vectors]))
        levels = [hierarchies(len(rows) - 1, graph)[0] for graph, rows in zip(graphs, vectors, strict=True)]
        self.levels = torch.tensor([level for sentence in levels for level in sentence])
        table = [(i, arc.dependent, arc.head, arc.label) for i, graph in enumerate(graphs) for arc in graph]
        self.arcs = Arcs(*torch.tensor(table).unbind(1))

    def alone(self, index):
        return Batch([self.graphs[index]], [self.vectors[index]])


def random_batch(seed, sizes=(7, 1, 12, 4)):
    chance = random.Random(seed)
    torch.manual_seed(seed)
    return Batch(
        [random_graph(size, chance) for size in sizes], [torch.randn(size + 1, WIDTH) for size in sizes]
    )


def scrambled(module):
    """Gates and biaffine matrices start at zero, which would hide every leak."""
    torch.manual_seed(0)
    for parameter in module.parameters():
        torch.nn.init.normal_(parameter, std=0.4)
    return module.eval().requires_grad_(False)


def edges_of(decoded, sentence):
    arcs = decoded.arcs.where(decoded.arcs.sentence == sentence)
    return sorted(
        Arc(*edge)
        for edge in zip(arcs.head.tolist(), arcs.dependent.tolist(), arcs.label.tolist(), strict=True)
    )
