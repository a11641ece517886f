"""The whole network above the encoder: word vectors in; sentences, tags, trees and graphs out."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import asdict
from functools import partial
from itertools import pairwise
from typing import Any, Literal, NamedTuple, Self

import numpy as np
import torch
from torch import Tensor, nn

from .batch import Arcs, Decoded, Layout, length_groups
from .biaffine import binary_loss, choice_loss
from .dyngl import DynGL
from .generation import Guide, generate
from .sadp import SADP
from .settings import ParserSettings
from .tagger import SentenceSplitter, Tagger
from .tree import TreeParser

# Scores for pairs of words grow with the square of a sentence, so a longer one is parsed in parts.
MAX_SENTENCE_WORDS = 256
_GROUP_NODES = 4096
_TREE_WEIGHT = 0.5
_TAG_WEIGHT = 0.3


class Words(NamedTuple):
    """What is known of a batch's words, which are numbered through all its texts."""

    rows: Tensor  # (words,): each word's place among the tokens, which include whitespace
    gaps: Tensor  # (words,): what stands before each
    starts: Tensor  # (words,): 1 at a sentence start, -1 inside a sentence, 0 where the network decides
    edit_masks: Tensor  # (kinds, lemma edits)
    edit_kinds: Tensor  # (words,): each word's row of edit_masks


class Gold(NamedTuple):
    lengths: Tensor  # (sentences,): words in each
    levels: Tensor  # (words + sentences,): the hierarchy of each node
    tree: Arcs
    graph: Arcs
    tags: dict[str, Tensor]  # (words,) for each column; -1 where it is not known


class WordArcs(NamedTuple):
    """Edges between the batch's words, ordered by dependent. Head -1 is the root."""

    dependent: np.ndarray
    head: np.ndarray
    label: np.ndarray
    probability: np.ndarray


class Analysis(NamedTuple):
    starts: list[int]  # the first word of each sentence
    tags: dict[str, np.ndarray]
    tree: WordArcs
    graph: WordArcs


class ParserNetwork(nn.Module):
    def __init__(
        self,
        settings: ParserSettings,
        *,
        input_width: int,
        tag_classes: Mapping[str, int],
        tree_root_labels: Sequence[bool],
        graph_root_labels: Sequence[bool],
    ) -> None:
        super().__init__()
        self.settings = settings
        self._sizes = {
            "input_width": input_width,
            "tag_classes": dict(tag_classes),
            "tree_root_labels": list(tree_root_labels),
            "graph_root_labels": list(graph_root_labels),
        }
        self.norm = nn.LayerNorm(input_width)
        self.dropout = nn.Dropout(settings.dropout)
        self.root = nn.Parameter(torch.randn(input_width))
        self.splitter = SentenceSplitter(input_width)
        self.tagger = Tagger(input_width, tag_classes)
        self.tree = TreeParser(input_width, settings.tree_width, tree_root_labels)
        self.dyngl = None if settings.dyngl is None else DynGL(input_width, graph_root_labels, settings.dyngl)
        self.sadp = None if settings.sadp is None else SADP(input_width, graph_root_labels, settings.sadp)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        """The module that `to_json` describes, with its weights still to be loaded."""
        return cls(ParserSettings.from_json(data["settings"]), **data["sizes"])

    def to_json(self) -> dict[str, Any]:
        return {"settings": asdict(self.settings), "sizes": self._sizes}

    def without(self, part: Literal["sadp", "dyngl"]) -> Self:
        """A copy of a blend that parses with its other network alone."""
        network = deepcopy(self)
        setattr(network, part, None)
        network.settings = ParserSettings.from_json({**asdict(self.settings), part: None})
        return network

    def forward(self, tokens: Tensor, words: Words, gold: Gold | None) -> Tensor | Analysis:
        """tokens: (tokens, input_width). Returns the loss for each word if given gold, else the analysis."""
        return self._analyse(tokens, words) if gold is None else self._loss(tokens, words, gold)

    def _vectors(self, tokens: Tensor, rows: Tensor) -> Tensor:
        return self.dropout(self.norm(tokens[rows]))

    def _loss(self, tokens: Tensor, words: Words, gold: Gold) -> Tensor:
        vectors = self._vectors(tokens, words.rows)
        nodes, layout = self._with_roots(vectors, gold.lengths)
        starts = torch.zeros_like(words.starts).index_fill(0, gold.lengths.cumsum(0) - gold.lengths, 1)
        loss = binary_loss(self.splitter(vectors, words.gaps), starts, words.starts == 0)
        for column, scores in self.tagger(vectors, words.edit_masks[words.edit_kinds]).items():
            loss += _TAG_WEIGHT * choice_loss(scores, gold.tags[column])
        loss += _TREE_WEIGHT * self.tree.loss(nodes, layout, gold.tree)
        if self.dyngl is not None:
            loss += self.dyngl.loss(nodes, layout, gold.graph)
        if self.sadp is not None:
            loss += self.sadp.loss(nodes, layout, gold.levels, gold.graph)
        return loss / len(vectors)

    def _analyse(self, tokens: Tensor, words: Words) -> Analysis:
        starts = self._sentence_starts(tokens, words)
        parts = [part for bounds in pairwise([*starts, len(words.rows)]) for part in sentence_parts(*bounds)]
        tags = {column: torch.empty_like(words.starts) for column in self.tagger.columns}
        trees, graphs = [], []
        for group in length_groups([len(part) + 1 for part in parts], _GROUP_NODES, slack=_GROUP_NODES // 4):
            firsts = torch.tensor([parts[i].start for i in group], device=tokens.device)
            lengths = torch.tensor([len(parts[i]) for i in group], device=tokens.device)
            layout = Layout(lengths)
            members = layout.pack(firsts.unsqueeze(1) + layout.positions)
            vectors = self._vectors(tokens, words.rows[members])
            for column, scores in self.tagger(vectors, words.edit_masks[words.edit_kinds[members]]).items():
                tags[column][members] = scores.argmax(1)
            tree, graph = self._decode(*self._with_roots(vectors, lengths))
            trees.append(_renumbered(tree, firsts))
            graphs.append(_renumbered(graph, firsts))
        classes = {column: chosen.cpu().numpy() for column, chosen in tags.items()}
        return Analysis(starts, classes, _word_arcs(trees), _word_arcs(graphs))

    def _sentence_starts(self, tokens: Tensor, words: Words) -> list[int]:
        """Scored a stretch at a time, so that a long text's vectors are never copied whole."""
        is_start = words.starts > 0
        for first in range(1, len(is_start), _GROUP_NODES):
            stretch, with_previous = (slice(at, first + _GROUP_NODES) for at in (first, first - 1))
            scores = self.splitter(
                self._vectors(tokens, words.rows[with_previous]), words.gaps[with_previous]
            )
            is_start[stretch] |= (words.starts[stretch] == 0) & (scores[1:] > 0)
        return is_start.nonzero().squeeze(1).tolist()

    def _decode(self, nodes: Tensor, layout: Layout) -> tuple[Decoded, Decoded]:
        head_scores = self.tree(nodes, layout)
        tree = self.tree.decode(nodes, layout, head_scores)
        guide = None
        if self.dyngl is not None:
            scores = self.dyngl(nodes, layout)
            if self.sadp is None:
                return tree, self.dyngl.decode(scores, layout)
            guide = Guide(
                torch.maximum(head_scores.exp(), scores.edges.sigmoid()),
                scores.edges,
                partial(self.dyngl.label_scores, scores, layout),
            )
        assert self.sadp is not None
        return tree, generate(self.sadp, nodes, layout, guide)

    def _with_roots(self, vectors: Tensor, lengths: Tensor) -> tuple[Tensor, Layout]:
        layout = Layout(lengths + 1)
        nodes = self.root.repeat(len(vectors) + len(lengths), 1)
        nodes[layout.pack(layout.words())] = vectors
        return nodes, layout


def sentence_parts(start: int, end: int) -> list[range]:
    """A sentence in as few even parts as the limit allows."""
    count = -((start - end) // MAX_SENTENCE_WORDS)
    return [range(*cut) for cut in pairwise(start + (end - start) * i // count for i in range(count + 1))]


def _renumbered(decoded: Decoded, firsts: Tensor) -> Decoded:
    arcs = decoded.arcs
    shift = firsts[arcs.sentence] - 1
    head = torch.where(arcs.head == 0, -1, arcs.head + shift)
    return decoded._replace(arcs=arcs._replace(dependent=arcs.dependent + shift, head=head))


def _word_arcs(groups: Sequence[Decoded]) -> WordArcs:
    arcs, probability = Decoded.joined(groups)
    order = arcs.dependent.argsort(stable=True)
    return WordArcs(*(field[order].cpu().numpy() for field in (*arcs[1:], probability)))
