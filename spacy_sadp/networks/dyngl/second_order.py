"""The second-order baseline: mean-field inference over pairs of edges that share a word."""

import torch
from torch import Tensor, nn

from ..batch import FORBIDDEN, Layout
from ..biaffine import EdgeScorer


class SecondOrderScorer(EdgeScorer):
    """Each part of three words has a trilinear score of low rank, so nothing grows with a sentence's cube.

    sibling(h, d, k) = sum(h * d * k) for edges h -> d and h -> k; co-parent likewise for h -> d and k -> d;
    grandparent(g, m, c) for g -> m and m -> c. Each role has its own vectors.
    """

    def __init__(self, input_width: int, width: int, iterations: int) -> None:
        super().__init__(input_width, input_width, width)
        self.iterations = iterations
        self.roles = nn.Sequential(nn.Linear(input_width, 7 * (width // 4)), nn.Tanh())
        self.strengths = nn.Parameter(torch.zeros(3, width // 4))

    def factors(self, nodes: Tensor, layout: Layout) -> tuple[Tensor, ...]:
        """Each (sentences, nodes, rank): parent, sibling; child, co-parent; top, middle, bottom."""
        parent, sibling, child, coparent, top, middle, bottom = layout.pad(self.roles(nodes).float()).chunk(
            7, -1
        )
        first, second, third = self.strengths
        return first * parent, sibling, second * child, coparent, top, third * middle, bottom

    def forward(self, dependents: Tensor, heads: Tensor, layout: Layout) -> Tensor:
        scores = unary = super().forward(dependents, heads, layout)
        parent, sibling, child, coparent, top, middle, bottom = self.factors(dependents, layout)
        for _ in range(self.iterations):
            beliefs = scores.masked_fill(~layout.pairs(), FORBIDDEN).sigmoid()
            reverse = beliefs.mT
            # A sum over all third words, less the term in which the third is one of the edge's own two.
            siblings = sibling @ (parent * (reverse @ sibling)).mT - beliefs * (sibling**2 @ parent.mT)
            coparents = (child * (beliefs @ coparent)) @ coparent.mT - beliefs * (child @ (coparent**2).mT)
            children = (middle * (reverse @ bottom)) @ top.mT - reverse * (middle @ (top * bottom).mT)
            grandparents = bottom @ (middle * (beliefs @ top)).mT - reverse * ((top * bottom) @ middle.mT)
            scores = unary + siblings + coparents + children + grandparents
        return scores
