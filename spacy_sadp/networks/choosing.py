"""From the scores (sentences, nodes, nodes) of all pairs to a mask of edges. Scores leave the device once."""

import numpy as np
import torch
from torch import Tensor

from ..graph.spanning import connect, spanning_tree
from .batch import Layout


def best_heads(scores: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """(sentences, nodes): the maximum spanning tree with one word under the root. Other nodes have 0."""
    positions = np.arange(scores.shape[1])
    is_word = (positions > 0) & (positions < sizes[:, None])
    # Each word's own best head is the best tree, if that is a tree at all.
    heads = ancestors = scores.argmax(2) * is_word
    for _ in range(len(positions).bit_length()):
        ancestors = np.take_along_axis(ancestors, ancestors, axis=1)
    is_tree = ~ancestors.any(1) & (((heads == 0) & is_word).sum(1) == 1) & (heads.max(1) < sizes)
    for row in np.flatnonzero(~is_tree):
        heads[row, 1 : sizes[row]] = spanning_tree(scores[row, : sizes[row], : sizes[row]])
    return heads


def best_trees(scores: Tensor, layout: Layout) -> Tensor:
    heads = torch.from_numpy(best_heads(scores.cpu().numpy(), layout.mask.sum(1).cpu().numpy()))
    return (heads.to(scores.device).unsqueeze(2) == layout.positions) & layout.words().unsqueeze(2)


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
