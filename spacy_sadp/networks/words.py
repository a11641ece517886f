"""What the whole network takes and gives. Words are numbered through all the texts of a batch."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from ..graph.grammar.grammar import Grammar
from ..graph.packed import WordArcs
from .batch import Arcs, Decoded, Layout


class Words(NamedTuple):
    rows: Tensor  # (words,): each word's place among the tokens, which include whitespace
    gaps: Tensor  # (words,): what stands before each
    starts: Tensor  # (words,): 1 at a sentence start, -1 inside a sentence, 0 where the network decides
    first_parse: Tensor | None = None  # (edges, 2): dependents and heads, with -1 for the root
    oracle: Tensor | None = None  # (words,): hierarchies to decode with
    start_hints: Tensor | None = None  # (words,): added to the log-odds of a sentence start
    grammar: Grammar | None = None
    traits: np.ndarray | None = None  # (words,), for the grammar


class Gold(NamedTuple):
    lengths: Tensor  # (sentences,): words in each
    levels: Tensor  # (words + sentences,): the hierarchy of each node
    tree: Arcs
    graph: Arcs
    tags: dict[str, Tensor]  # (words,) for each column; -1 where it is not known
    fitting_edits: Tensor | None = None  # (words, lemma edits): those that apply to each word's form

    def backbone(self, layout: Layout) -> Tensor:
        """A spanning tree of each graph, as a mask: heads from earlier hierarchies, basic if possible."""
        level = layout.pad(self.levels)
        forward = self.graph.adjacency(layout) & (level.unsqueeze(1) < level.unsqueeze(2))
        heads = (forward * (1 + self.tree.adjacency(layout))).argmax(2, keepdim=True)
        return forward & (layout.positions == heads)


def word_arcs(groups: Sequence[Decoded], words: int) -> WordArcs:
    """On the host. The groups' edges are between the batch's words."""
    arcs, probability = Decoded.joined(groups)
    order = (arcs.dependent * (words + 1) + arcs.head).argsort()
    dependent, head, label = torch.stack(arcs[1:])[:, order].cpu().numpy()
    return WordArcs(dependent, head, label, probability[order].cpu().numpy())


class Analysis(NamedTuple):
    starts: list[int]  # the first word of each sentence
    tags: dict[str, np.ndarray]
    tree: WordArcs | None  # only beside an enhanced graph
    graph: WordArcs
    levels: Tensor  # (words,): the step at which SADP placed each
    # From some words to (those, lemma edits). The lexicon leaves few words to choose for.
    edit_scores: Callable[[np.ndarray], np.ndarray]


class Sentences:
    """Some of the batch's sentences, each given by its first word and its length."""

    def __init__(self, firsts: Tensor, lengths: Tensor) -> None:
        self.firsts = firsts
        self.layout = Layout(lengths + 1)
        self._word_rows = self.layout.pack(self.layout.words()).nonzero().squeeze(1)
        self.words = self.layout.pack(firsts.unsqueeze(1) + self.layout.positions - 1)[self._word_rows]

    def with_roots(self, values: Tensor, root: Tensor) -> Tensor:
        """A value for each word to a packed value for each node."""
        nodes = root.expand(len(values) + len(self.firsts), *root.shape).clone()
        return nodes.index_copy_(0, self._word_rows, values.to(nodes))

    def without_roots(self, padded: Tensor) -> Tensor:
        return self.layout.pack(padded)[self._word_rows]

    def renumbered(self, decoded: Decoded) -> Decoded:
        """The same edges, between the batch's words."""
        arcs = decoded.arcs
        shift = self.firsts[arcs.sentence] - 1
        head = torch.where(arcs.head == 0, -1, arcs.head + shift)
        return decoded._replace(arcs=arcs._replace(dependent=arcs.dependent + shift, head=head))

    def adjacency(self, words: Words) -> Tensor | None:
        """The first parse as (sentences, nodes, nodes), less any edge that leaves its sentence."""
        if words.first_parse is None:
            return None
        owners = self.layout.words().nonzero()[:, 0]
        sentence_of = torch.full_like(words.rows, -1).index_copy_(0, self.words, owners)
        dependent, head = words.first_parse.unbind(1)
        sentence = sentence_of[dependent]
        shift = self.firsts[sentence] - 1
        arcs = Arcs(sentence, dependent - shift, torch.where(head < 0, 0, head - shift), head)
        inside = (sentence >= 0) & ((head < 0) | (sentence_of[head] == sentence))
        return arcs.where(inside).adjacency(self.layout)
