"""From the scores (sentences, nodes, nodes) of all pairs to a mask of edges. Scores leave the device once."""

import numpy as np
import torch
from torch import Tensor

from ..graph.spanning import connect, spanning_tree
from .batch import Layout


def best_trees(scores: Tensor, layout: Layout) -> Tensor:
    """The maximum spanning tree with one word under the root."""
    matrices = scores.cpu().numpy()
    chosen = np.zeros(matrices.shape, dtype=bool)
    for row, size in enumerate(layout.mask.sum(1).tolist()):
        chosen[row, np.arange(1, size), spanning_tree(matrices[row, :size, :size])] = True
    return torch.from_numpy(chosen).to(scores.device)


def reachable_graphs(scores: Tensor, layout: Layout) -> Tensor:
    """Every edge with a positive score, and the best further edges that make each word reachable."""
    matrices, real = scores.cpu().numpy(), layout.mask.cpu().numpy()
    chosen = matrices > 0
    reached = np.zeros_like(real)
    reached[:, 0] = True
    while (found := (chosen & reached[:, None]).any(2) & ~reached).any():
        reached |= found
    for row in np.flatnonzero((real & ~reached).any(1)):
        size = real[row].sum()
        chosen[row, :size, :size] = connect(chosen[row, :size, :size], matrices[row, :size, :size])
    return torch.from_numpy(chosen).to(scores.device)
