"""From a group of sentences' vectors to their tags, trees and graphs, with a grammar or without."""

from functools import partial
from typing import NamedTuple, Protocol

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ..graph.grammar.edges import CERTAIN
from ..graph.grammar.grammar import Grammar
from ..graph.tasks import TREE
from .agreement import Evidence, Rows, ValidTrees
from .batch import Decoded, Layout
from .dyngl.network import DynGL
from .sadp.beam import beam_search
from .sadp.generation import Generated, Guide, generate
from .sadp.network import SADP
from .sadp.scheduled import generate_scheduled, schedule
from .settings import TAG_COLUMNS, ParserSettings
from .tree import TreeParser
from .words import Sentences, Words

# How much DynGL's edge scores count in the choice of the tree.
_SECOND_OPINION = 0.5
# SADP is not asked about an edge that the tree and DynGL give lower log-odds than this.
_HOPELESS = -5.0


class Parsers(Protocol):
    settings: ParserSettings
    tree: TreeParser | None
    dyngl: DynGL | None
    sadp: SADP | None


class Decoding(NamedTuple):
    tree: Decoded | None
    graph: Generated
    tags: dict[str, Tensor]  # (words,) for each column


def decode(
    parsers: Parsers,
    nodes: Tensor,
    tag_scores: dict[str, Tensor],
    sentences: Sentences,
    words: Words,
    beam: int,
) -> Decoding:
    layout, dyngl, sadp = sentences.layout, parsers.dyngl, parsers.sadp
    head_scores = None if parsers.tree is None else parsers.tree(nodes, layout)
    scores = None if dyngl is None else dyngl(nodes, layout, sentences.adjacency(words))
    tree = evidence = guide = None
    tags = {}
    if parsers.tree is not None and head_scores is not None:
        if words.grammar is None or words.traits is None:
            tree = parsers.tree.decode(nodes, layout, head_scores)
        else:
            if scores is not None:
                head_scores = (
                    head_scores + _SECOND_OPINION * functional.logsigmoid(scores.edges)
                ).log_softmax(2)
            traits = words.traits[sentences.words.cpu().numpy()]
            whole_tags = _whole_tags(words.grammar, tag_scores, len(traits), nodes.device)
            label_scores = partial(parsers.tree.labels, nodes, nodes, layout)
            valid = ValidTrees(words.grammar, Rows(layout), traits, whole_tags, head_scores, label_scores)
            tree, (evidence, ends) = valid.decoded(), valid.evidence()
            tags = dict(zip(TAG_COLUMNS, valid.tags().unbind(1), strict=True))
    tags = {
        column: tags[column] if column in tags else found.argmax(1) for column, found in tag_scores.items()
    }

    if dyngl is not None and scores is not None:
        if sadp is None:
            graph = dyngl.decode_with(evidence, scores, layout) if evidence else dyngl.decode(scores, layout)
            return Decoding(tree, Generated(graph, torch.zeros_like(layout.mask).long()), tags)
        heads = dyngl.probabilities(scores)
        if head_scores is not None:
            heads = torch.maximum(heads, head_scores.exp())
        guide = Guide(heads, scores.edges, partial(dyngl.label_scores, scores, layout))
    assert sadp is not None
    as_tree, given, generated = parsers.settings.task == TREE, None, None
    if words.oracle is not None:
        given = layout.pad(sentences.with_roots(words.oracle[sentences.words], words.oracle.new_zeros(())))
    if beam > 1:
        generated = beam_search(sadp, nodes, layout, guide, beam, as_tree=as_tree)
        given = generated.levels
    if evidence:
        generated = _with_evidence(sadp, nodes, layout, guide, evidence, ends, given, valid.rows)
    return Decoding(
        tree, generated or generate(sadp, nodes, layout, guide, as_tree=as_tree, oracle=given), tags
    )


def _whole_tags(grammar: Grammar, scores: dict[str, Tensor], words: int, device: torch.device) -> Tensor:
    """(words, the grammar's tags): the sum of each one's columns."""
    summed = torch.zeros(len(grammar.tag_columns), words, device=device)
    for column, classes in zip(TAG_COLUMNS, torch.from_numpy(grammar.tag_columns).to(device).T, strict=True):
        if column in scores:
            summed += scores[column].T.contiguous().index_select(0, classes)
    return summed.T


def _with_evidence(
    sadp: SADP,
    nodes: Tensor,
    layout: Layout,
    guide: Guide | None,
    evidence: Evidence,
    ends: np.ndarray,
    given: Tensor | None,
    rows: Rows,
) -> Generated:
    """given: (sentences, nodes), hierarchies in place of those that follow from the tree."""
    margins = (
        (evidence.odds if guide is None else evidence.margins(evidence.arcs.pick(guide.edges))).cpu().numpy()
    )
    if given is None:
        is_forward, is_certain = ends[:, 2] > 0, margins > CERTAIN / 2
        parents = np.arange(len(rows.node))
        parents[ends[is_forward & is_certain, 0]] = ends[is_forward & is_certain, 1]
        levels = schedule(parents, ends[is_forward & ~is_certain & (margins > 0), :2])
    else:
        levels = layout.pack(given).cpu().numpy()
    kept = np.flatnonzero(margins > _HOPELESS)
    graph = generate_scheduled(
        sadp, nodes, layout, guide, evidence.where(rows.tensor(kept)), ends[kept, :2], levels, rows
    )
    return Generated(graph, layout.pad(rows.tensor(levels)))
