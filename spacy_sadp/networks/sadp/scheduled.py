"""SADP under a grammar. The tree says which edges there may be, and so in which hierarchy each word is.

Since the steps are known beforehand, no step waits for the device to answer.
"""

import numpy as np
import torch
from torch import Tensor

from ..agreement import Evidence, Rows
from ..batch import Arcs, Decoded, Layout
from .decoder import Decoder, Hierarchy
from .generation import Guide
from .network import SADP

# Dropping finished graphs copies the cache, so it waits until they are this share of the open ones.
_DROPPED_SHARE = 0.3


def schedule(parents: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Each row's hierarchy: after its parent's, and as far as two passes can tell, after its other heads'.

    parents: (rows,), a tree in which a root is its own parent. others: (edges, 2), dependents and heads.
    """
    is_word = parents != np.arange(len(parents))
    levels = np.zeros(len(parents), dtype=np.int64)
    for _ in range(3):
        earliest = is_word.astype(np.int64)
        np.maximum.at(earliest, others[:, 0], levels[others[:, 1]] + 1)
        while ((deeper := np.maximum(earliest, levels[parents] + is_word)) != levels).any():
            levels = deeper
    return levels


def generate_scheduled(
    network: SADP,
    nodes: Tensor,
    layout: Layout,
    guide: Guide | None,
    evidence: Evidence,
    ends: np.ndarray,
    levels: np.ndarray,
    rows: Rows,
) -> Decoded:
    """ends: (edges, 2), the rows of the dependents and heads of `evidence`. levels: (rows,)."""
    decoder, steps = Decoder(network, nodes, layout, selects=False), int(levels.max())
    dependent_level, head_level = levels[ends].T
    # Back edges come after the last step.
    edge_steps = np.where(head_level < dependent_level, dependent_level, steps + 1)
    order = edge_steps.argsort(kind="stable")
    evidence, sentences = evidence.where(rows.tensor(order)), rows.sentence[ends[order, 0]]
    cuts = np.searchsorted(edge_steps[order], np.arange(steps + 3)).tolist()
    if guide is not None:
        guide_edges, guide_labels = evidence.arcs.pick(guide.edges), guide.labels(evidence.arcs)
    parts: list[tuple[Decoded, Tensor]] = []

    def decide(part: slice, edge_scores: Tensor) -> tuple[Arcs, Tensor]:
        offered = evidence.where(part)
        label_scores = decoder.score_labels(offered.arcs)
        if guide is not None:
            edge_scores, label_scores = (
                (edge_scores + guide_edges[part]) / 2,
                (label_scores + guide_labels[part]) / 2,
            )
        parts.append((offered.decoded(edge_scores, label_scores), offered.margins(edge_scores) > 0))
        return parts[-1][0].arcs, parts[-1][1]

    padded = np.full(layout.mask.shape, -1)
    padded[rows.sentence, rows.node] = levels
    open_ = np.arange(len(padded))
    for step in range(1, steps + 1):
        unfinished = np.flatnonzero(padded[open_].max(1) >= step)
        if len(unfinished) <= (1 - _DROPPED_SHARE) * len(open_):
            decoder.keep_open(rows.tensor(unfinished))
            open_ = open_[unfinished]
        if (chosen := padded[open_] == step).any():
            decoder.step, part = step, slice(cuts[step], cuts[step + 1])
            hierarchy = Hierarchy(torch.from_numpy(chosen)).to(nodes.device)
            graphs = np.searchsorted(open_, sentences[part])
            member = (chosen.cumsum() - 1).reshape(chosen.shape)[graphs, rows.node[ends[order[part], 0]]]
            scores = decoder.score_edges(hierarchy)[rows.tensor(member), evidence.arcs.head[part]]
            arcs, kept = decide(part, scores)
            decoder.place(hierarchy, arcs._replace(sentence=rows.tensor(graphs)), kept)
    if cuts[-2] < cuts[-1]:
        back = slice(cuts[-2], None)
        decide(back, decoder.score_some_back_edges(evidence.arcs.where(back)))
    found, kept = Decoded.joined([part for part, _ in parts]), torch.cat([kept for _, kept in parts])
    return Decoded(found.arcs.where(kept), found.probability[kept])
