"""The classifier, in numpy so that using it needs no torch: summed embeddings and one hidden layer."""

from dataclasses import dataclass

import numpy as np

from .features import BAGS_PER_CANDIDATE, Bags


@dataclass(frozen=True)
class Network:
    hashes: np.ndarray  # (features,) uint32, sorted
    embeddings: np.ndarray  # (features, width) int8
    scales: np.ndarray  # (features,)
    hidden_weight: np.ndarray  # (hidden, bags * width)
    hidden_bias: np.ndarray
    output_weight: np.ndarray  # (templates, hidden)
    output_bias: np.ndarray

    def __post_init__(self) -> None:
        (features, width), (templates, hidden) = self.embeddings.shape, self.output_weight.shape
        arrays = (self.hashes, self.scales, self.hidden_weight, self.hidden_bias, self.output_bias)
        shapes = [(features,), (features,), (hidden, BAGS_PER_CANDIDATE * width), (hidden,), (templates,)]
        if not features or [array.shape for array in arrays] != shapes:
            raise ValueError("its arrays do not fit together")

    def logits(self, bags: Bags) -> np.ndarray:
        """(candidates, templates)"""
        hashes, starts, candidates = bags.arrays()
        rows, known = look_up(self.hashes, hashes)
        vectors = self.embeddings[rows] * (self.scales[rows] * known)[:, None]
        sums = np.add.reduceat(vectors, starts[:-1])
        hidden = sums[candidates].reshape(len(candidates), -1) @ self.hidden_weight.T + self.hidden_bias
        return np.maximum(hidden, 0) @ self.output_weight.T + self.output_bias


def look_up(table: np.ndarray, hashes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each hash's row in a sorted table, and whether it is really there."""
    rows = np.minimum(np.searchsorted(table, hashes), len(table) - 1)
    return rows, table[rows] == hashes
