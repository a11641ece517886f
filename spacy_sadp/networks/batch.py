"""Batches of sentences as tensors.

Node 0 of a sentence is its root. Vectors of nodes are kept packed, one row each, so that linear layers
spend nothing on padding; they are padded only where pairs of nodes meet. Pairs are always indexed
[sentence, dependent, head].
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

import torch
from torch import Tensor

# Finite, so that a row with no allowed entry gives no NaN, also in half precision.
FORBIDDEN = -1e4


class Layout:
    """Where packed rows lie in a padded batch. lengths: (sentences,), rows in each sentence."""

    def __init__(self, lengths: Tensor) -> None:
        self.positions = torch.arange(int(lengths.max()), device=lengths.device)
        self.mask = self.positions < lengths.unsqueeze(1)
        self.offsets = lengths.cumsum(0) - lengths
        self._places = self.mask.nonzero(as_tuple=True)
        self._index = self._places[0] * len(self.positions) + self._places[1]

    def to(self, device: torch.device) -> Self:
        """Making a layout waits for the device, unless it is made on the host and then moved."""
        for name, value in vars(self).items():
            setattr(
                self,
                name,
                tuple(part.to(device) for part in value) if name == "_places" else value.to(device),
            )
        return self

    def pad(self, packed: Tensor) -> Tensor:
        """(rows, ...) to (sentences, nodes, ...), filled up with zeros."""
        padded = packed.new_zeros(self.mask.numel(), *packed.shape[1:])
        return padded.index_copy_(0, self._index, packed).unflatten(0, self.mask.shape)

    def pack(self, padded: Tensor) -> Tensor:
        """(sentences, nodes, ...) to (rows, ...)."""
        if padded.is_contiguous():
            return padded.flatten(0, 1).index_select(0, self._index)
        return padded[self._places]

    def rows(self, sentence: Tensor, node: Tensor) -> Tensor:
        return self.offsets[sentence] + node

    def words(self) -> Tensor:
        """(sentences, nodes): the real nodes other than the root."""
        return self.mask & (self.positions > 0)

    def pairs(self) -> Tensor:
        """(sentences, nodes, nodes): the pairs that an edge could join."""
        distinct = self.positions.unsqueeze(1) != self.positions
        return self.words().unsqueeze(2) & self.mask.unsqueeze(1) & distinct


class Arcs(NamedTuple):
    """The edges of a batch. Every field is (edges,)."""

    sentence: Tensor
    dependent: Tensor
    head: Tensor
    label: Tensor

    @classmethod
    def unlabelled(cls, chosen: Tensor) -> Self:
        """The edges of a (sentences, nodes, nodes) mask."""
        sentence, dependent, head = chosen.nonzero(as_tuple=True)
        return cls(sentence, dependent, head, torch.zeros_like(head))

    def where(self, keep: Tensor | slice) -> "Arcs":
        return Arcs(*(field[keep] for field in self))

    def pick(self, pairs: Tensor) -> Tensor:
        """Each edge's entry in a (sentences, nodes, nodes) tensor."""
        return pairs[self.sentence, self.dependent, self.head]

    def adjacency(self, layout: Layout) -> Tensor:
        matrix = torch.zeros_like(layout.pairs())
        matrix[self.sentence, self.dependent, self.head] = True
        return matrix


class Decoded(NamedTuple):
    """Predicted edges, and for each the probability that it is right, label included."""

    arcs: Arcs
    probability: Tensor

    @classmethod
    def labelled(cls, arcs: Arcs, edge_probability: Tensor, label_scores: Tensor) -> Self:
        """Give each edge its best label. label_scores: (edges, labels)."""
        label_probability, label = label_scores.float().softmax(-1).max(-1)
        return cls(arcs._replace(label=label), edge_probability.float() * label_probability)

    @classmethod
    def joined(cls, parts: Sequence["Decoded"]) -> Self:
        fields = zip(*(part.arcs for part in parts), strict=True)
        return cls(Arcs(*map(torch.cat, fields)), torch.cat([part.probability for part in parts]))


def length_groups(lengths: Sequence[int], budget: int, slack: int) -> list[list[int]]:
    """Indices in groups of like length, each at most `budget` long when padded.

    A new group starts where the padding would pass `slack` positions, the price of one more call.
    """
    groups: list[list[int]] = []
    longest = padding = 0
    for index in sorted(range(len(lengths)), key=lambda i: -lengths[i]):
        padding += longest - lengths[index]
        if not groups or padding > slack or (len(groups[-1]) + 1) * longest > budget:
            groups.append([])
            longest, padding = lengths[index], 0
        groups[-1].append(index)
    return groups
