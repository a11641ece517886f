"""The whole network above the encoder: word vectors in; sentences, tags, trees and graphs out."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import asdict
from itertools import pairwise
from typing import Any, Literal, Self

import numpy as np
import torch
from torch import Tensor, nn

from ..graph.tasks import ENHANCED
from .batch import FORBIDDEN, Decoded, length_groups
from .biaffine import binary_loss, choice_loss
from .decoding import decode
from .dyngl.network import DynGL
from .retrying import in_halves
from .sadp.network import SADP
from .settings import LEMMA_EDIT, ParserSettings
from .tagger import SentenceSplitter, Tagger
from .tree import TreeParser
from .words import Analysis, Gold, Sentences, Words, word_arcs

# Scores for pairs of words grow with the square of a sentence, so a longer one is parsed in parts.
MAX_SENTENCE_WORDS = 256
_GROUP_NODES = 2048
_GPU_GROUP_NODES = 32768
_TREE_WEIGHT = 0.5
_TAG_WEIGHT = 0.3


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
        task, dyngl, sadp = settings.task, settings.dyngl, settings.sadp
        self.tree = (
            TreeParser(input_width, settings.tree_width, tree_root_labels) if task == ENHANCED else None
        )
        self.dyngl = None if dyngl is None else DynGL(input_width, graph_root_labels, dyngl, task)
        self.sadp = None if sadp is None else SADP(input_width, graph_root_labels, sadp)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        """The module that `to_json` describes, with its weights still to be loaded."""
        return cls(ParserSettings.from_json(data["settings"]), **data["sizes"])

    def to_json(self) -> dict[str, Any]:
        return {"settings": asdict(self.settings), "sizes": self._sizes}

    @property
    def kind(self) -> str:
        """Which network chooses the graph."""
        return "dyngl" if self.sadp is None else "sadp" if self.dyngl is None else "blend"

    def without(self, part: Literal["sadp", "dyngl"]) -> Self:
        """A copy of a blend that parses with its other network alone."""
        network = deepcopy(self)
        setattr(network, part, None)
        network.settings = ParserSettings.from_json({**asdict(self.settings), part: None})
        return network

    def forward(self, tokens: Tensor, words: Words, gold: Gold | None, beam: int = 1) -> Tensor | Analysis:
        """tokens: (tokens, input_width). Returns the loss for each word if given gold, else the analysis."""
        return self._analyse(tokens, words, beam) if gold is None else self._loss(tokens, words, gold)

    def vectors(self, tokens: Tensor, rows: Tensor) -> Tensor:
        return self.dropout(self.norm(tokens[rows]))

    def _loss(self, tokens: Tensor, words: Words, gold: Gold) -> Tensor:
        vectors = self.vectors(tokens, words.rows)
        sentences = Sentences(gold.lengths.cumsum(0) - gold.lengths, gold.lengths)
        nodes, layout = sentences.with_roots(vectors, self.root), sentences.layout
        starts = torch.zeros_like(words.starts).index_fill(0, sentences.firsts, 1)
        loss = binary_loss(self.splitter(vectors, words.gaps), starts, words.starts == 0)
        for column, scores in self.tagger(vectors, gold.tags).items():
            if column == LEMMA_EDIT and gold.fitting_edits is not None:
                scores = scores.masked_fill(~gold.fitting_edits, FORBIDDEN)
            loss += _TAG_WEIGHT * choice_loss(scores, gold.tags[column])
        if self.tree is not None:
            loss += _TREE_WEIGHT * self.tree.loss(nodes, layout, gold.tree)
        if self.dyngl is not None:
            backbone = None if self.dyngl.backbone is None else gold.backbone(layout)
            loss += self.dyngl.loss(nodes, layout, gold.graph, sentences.adjacency(words), backbone)
        if self.sadp is not None:
            loss += self.sadp.loss(nodes, layout, gold.levels, gold.graph)
        return loss / len(vectors)

    def _analyse(self, tokens: Tensor, words: Words, beam: int) -> Analysis:
        starts = self._sentence_starts(tokens, words)
        parts = [part for bounds in pairwise([*starts, len(words.rows)]) for part in sentence_parts(*bounds)]
        tags = {
            column: torch.empty_like(words.starts) for column in self.tagger.columns if column != LEMMA_EDIT
        }
        levels = torch.zeros_like(words.starts)

        def analyse(group: Sequence[int]) -> tuple[Decoded | None, Decoded]:
            table = torch.tensor([(parts[i].start, len(parts[i])) for i in group], device=tokens.device)
            sentences = Sentences(*table.unbind(1))
            members = sentences.words
            vectors = self.vectors(tokens, words.rows[members])
            nodes = sentences.with_roots(vectors, self.root)
            tree, (graph, steps), classes = decode(
                self, nodes, self.tagger(vectors, tags), sentences, words, beam
            )
            for column, chosen in classes.items():
                tags[column][members] = chosen
            levels[members] = sentences.without_roots(steps)
            return None if tree is None else sentences.renumbered(tree), sentences.renumbered(graph)

        @torch.no_grad()
        def edit_scores(some: np.ndarray) -> np.ndarray:
            vectors = self.vectors(tokens, words.rows[torch.from_numpy(some).to(tokens.device)])
            return self.tagger(vectors, [LEMMA_EDIT])[LEMMA_EDIT].cpu().numpy()

        budget = (_GROUP_NODES if tokens.is_cpu else _GPU_GROUP_NODES) // beam
        groups = length_groups([len(part) + 1 for part in parts], budget, slack=budget // 4)
        trees, graphs = zip(
            *(result for group in groups for result in in_halves(analyse, group)), strict=True
        )
        classes = {column: chosen.cpu().numpy() for column, chosen in tags.items()}
        return Analysis(
            starts,
            classes,
            None if self.tree is None else word_arcs(trees, len(levels)),
            word_arcs(graphs, len(levels)),
            levels,
            edit_scores,
        )

    def _sentence_starts(self, tokens: Tensor, words: Words) -> list[int]:
        """Scored a stretch at a time, so that a long text's vectors are never copied whole."""
        is_start = words.starts > 0
        for first in range(1, len(is_start), _GROUP_NODES):
            stretch, with_previous = (slice(at, first + _GROUP_NODES) for at in (first, first - 1))
            scores = self.splitter(self.vectors(tokens, words.rows[with_previous]), words.gaps[with_previous])
            hints = 0 if words.start_hints is None else words.start_hints[stretch]
            is_start[stretch] |= (words.starts[stretch] == 0) & (scores[1:] + hints > 0)
        return is_start.nonzero().squeeze(1).tolist()


def sentence_parts(start: int, end: int) -> list[range]:
    """A sentence in as few even parts as the limit allows."""
    count = -((start - end) // MAX_SENTENCE_WORDS)
    return [range(*cut) for cut in pairwise(start + (end - start) * i // count for i in range(count + 1))]
