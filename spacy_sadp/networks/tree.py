"""The basic tree beside an enhanced graph: a biaffine parser with maximum spanning tree decoding."""

from collections.abc import Sequence

from torch import Tensor, nn

from .batch import FORBIDDEN, Arcs, Decoded, Layout
from .biaffine import EdgeScorer, LabelScorer, choice_loss
from .choosing import best_trees


class TreeParser(nn.Module):
    def __init__(self, input_width: int, width: int, root_labels: Sequence[bool]) -> None:
        super().__init__()
        self.edges = EdgeScorer(input_width, input_width, width)
        self.labels = LabelScorer(input_width, width, root_labels)

    def forward(self, nodes: Tensor, layout: Layout) -> Tensor:
        """Each word's log-probabilities over its heads: (sentences, nodes, nodes)."""
        return self.edges(nodes, nodes, layout).masked_fill(~layout.pairs(), FORBIDDEN).log_softmax(-1)

    def loss(self, nodes: Tensor, layout: Layout, gold: Arcs) -> Tensor:
        label_loss = choice_loss(self.labels(nodes, nodes, layout, gold), gold.label)
        return label_loss - gold.pick(self(nodes, layout)).sum()

    def decode(self, nodes: Tensor, layout: Layout, head_scores: Tensor) -> Decoded:
        """The best single-rooted trees under `head_scores`, which `forward` gave."""
        arcs = Arcs.unlabelled(best_trees(head_scores, layout))
        return Decoded.labelled(arcs, arcs.pick(head_scores).exp(), self.labels(nodes, nodes, layout, arcs))
