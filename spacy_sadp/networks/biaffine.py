"""Scorers for edges and their labels."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from .batch import FORBIDDEN, Arcs, Layout

MAX_DISTANCE = 32


def _role(input_width: int, width: int) -> nn.Module:
    return nn.Sequential(nn.Linear(input_width, width), nn.GELU())


class EdgeScorer(nn.Module):
    """Deep biaffine attention, plus a learned bias for each signed distance and for the root."""

    def __init__(self, dependent_width: int, head_width: int, width: int) -> None:
        super().__init__()
        # The matrix's bias vector is the biaffine's head-only term.
        matrix = nn.Linear(width, width)
        nn.init.zeros_(matrix.weight)
        nn.init.zeros_(matrix.bias)
        self.as_dependent = nn.Sequential(_role(dependent_width, width), matrix)
        self.as_head = _role(head_width, width)
        # Few pairs are edges, so training starts from "no edge".
        self.distance_bias = nn.Parameter(torch.full((2 * MAX_DISTANCE + 2,), -3.0))

    def forward(self, dependents: Tensor, heads: Tensor, layout: Layout) -> Tensor:
        """Packed vectors to scores for all pairs: (sentences, nodes, nodes)."""
        positions = layout.positions.unsqueeze(0)
        dependents, heads = layout.pad(self.as_dependent(dependents)), layout.pad(self.as_head(heads))
        return self.match(dependents, heads, positions, positions)

    def match(self, dependents: Tensor, heads: Tensor, dependent_at: Tensor, head_at: Tensor) -> Tensor:
        """Score padded outputs of `as_dependent` against those of `as_head`.

        dependents: (sentences, d, width), at the nodes dependent_at: (sentences or 1, d); heads likewise.
        Returns (sentences, d, h).
        """
        head_at = head_at.unsqueeze(1)
        distance = (head_at - dependent_at.unsqueeze(2)).clamp(-MAX_DISTANCE, MAX_DISTANCE)
        bucket = torch.where(head_at == 0, 0, distance + MAX_DISTANCE + 1)
        return (dependents @ heads.transpose(1, 2)).float() + self.distance_bias[bucket]


class LabelScorer(nn.Module):
    """Scores the labels of chosen edges. A label goes with head 0 exactly if `root_labels` says so."""

    root_labels: Tensor

    def __init__(self, input_width: int, width: int, root_labels: Sequence[bool]) -> None:
        super().__init__()
        self.as_dependent = _role(input_width, width)
        self.as_head = _role(input_width, width)
        self.output = nn.Linear(3 * width, len(root_labels))
        self.register_buffer("root_labels", torch.tensor(root_labels, dtype=torch.bool), persistent=False)

    def forward(self, dependents: Tensor, heads: Tensor, layout: Layout, arcs: Arcs) -> Tensor:
        """Packed vectors of all nodes to (edges, labels)."""
        dependent = self.as_dependent(dependents[layout.rows(arcs.sentence, arcs.dependent)])
        rows = layout.rows(arcs.sentence, arcs.head)
        # Most heads have several edges, but on a GPU finding out which would cost a synchronization.
        rows, of_edge = rows.unique(return_inverse=True) if rows.is_cpu else (rows, slice(None))
        return self._score(dependent, self.as_head(heads[rows])[of_edge], arcs.head)

    def match(self, dependents: Tensor, heads: Tensor, head_at: Tensor) -> Tensor:
        """The vectors (edges, width) of each edge's two ends, and its head's node, to (edges, labels)."""
        return self._score(self.as_dependent(dependents), self.as_head(heads), head_at)

    def _score(self, dependent: Tensor, head: Tensor, head_at: Tensor) -> Tensor:
        scores = self.output(torch.cat([dependent, head, dependent * head], dim=-1)).float()
        return scores.masked_fill(self.root_labels != (head_at == 0).unsqueeze(1), FORBIDDEN)


def binary_loss(scores: Tensor, gold: Tensor, counted: Tensor) -> Tensor:
    """Summed cross-entropy of the yes-or-no decisions where `counted` holds."""
    return functional.binary_cross_entropy_with_logits(
        scores[counted].float(), gold[counted].float(), reduction="sum"
    )


def choice_loss(scores: Tensor, gold: Tensor) -> Tensor:
    """Summed cross-entropy of (decisions, classes) scores. A gold class of -1 is not known."""
    return functional.cross_entropy(scores.float(), gold, ignore_index=-1, reduction="sum")
