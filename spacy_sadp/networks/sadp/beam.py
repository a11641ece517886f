"""Beam search over SADP's hierarchies.

A step decides for every waiting word at once, so its outcomes cannot be listed. But the decisions are
independent: the likeliest outcomes are the greedy one, and those that reverse one unsure decision.
"""

import torch
from torch import Tensor
from torch.nn import functional

from ..batch import Layout
from .generation import Generated, Generation, Guide, best, log_probability, positive_or_best
from .network import SADP


def beam_search(
    network: SADP, nodes: Tensor, layout: Layout, guide: Guide | None, width: int, *, as_tree: bool = False
) -> Generated:
    """The likeliest of `width` graphs for each sentence. The first of them is always the greedy one."""
    generation = Generation(network, nodes, layout, guide, as_tree, copies=width)
    firsts = width * torch.arange(len(layout.mask), device=nodes.device)
    totals = nodes.new_full((len(firsts) * width,), -torch.inf, dtype=torch.float).index_fill(0, firsts, 0)
    while (waiting := generation.decoder.waiting).any():
        options, scores = _options(generation.selection(), waiting, width, generation.takes_one_word)
        count = options.shape[1]
        scores = (totals.unsqueeze(1) + scores).view(len(firsts), -1)
        others = scores[:, 1:].topk(width - 1, dim=1).indices + 1
        picks = functional.pad(others, (1, 0))
        totals = scores.gather(1, picks).flatten()
        # Where there are too few options, the spare places follow the greedy graph and never win.
        picks = picks.masked_fill(totals.view_as(picks).isinf(), 0)
        parents = (firsts.unsqueeze(1) + picks // count).flatten()
        generation.continue_from(parents)
        totals = totals + generation.grow(options[parents, picks.flatten() % count])
    totals = totals + generation.finish()
    return generation.result(firsts + totals.view(-1, width).argmax(1))


def _options(selection: Tensor, waiting: Tensor, width: int, one_word: bool) -> tuple[Tensor, Tensor]:
    """Next hierarchies (graphs, options, nodes), the greedy one first, and their log-probabilities."""
    greedy = (best if one_word else positive_or_best)(selection, waiting)
    doubt = selection.masked_fill(greedy, -torch.inf) if one_word else -selection.abs()
    doubt, words = doubt.masked_fill(~waiting, -torch.inf).topk(min(width - 1, selection.shape[1]), dim=1)
    reversals = functional.one_hot(words, selection.shape[1]).bool()
    others = reversals if one_word else greedy.unsqueeze(1) ^ reversals
    options = torch.cat([greedy.unsqueeze(1), others], dim=1)
    scores = log_probability(selection.unsqueeze(1), options, waiting.unsqueeze(1)).sum(2)
    impossible = functional.pad(doubt.isinf() | ~others.any(2), (1, 0))
    return options, scores.masked_fill(impossible, -torch.inf)
