"""SADP's network run one hierarchy at a time, with the earlier ones cached. It only scores."""

import torch
from torch import Tensor

from ..batch import FORBIDDEN, Arcs, Layout
from .network import SADP


class Hierarchy:
    """The nodes of one step, drawn together so that the step costs only what they need."""

    def __init__(self, chosen: Tensor) -> None:
        """chosen: (open graphs, nodes)."""
        self.chosen = chosen
        self.layout = Layout(chosen.sum(1))
        self.graph, self.node = chosen.nonzero(as_tuple=True)
        self.nodes = self.layout.pad(self.node)

    def to(self, device: torch.device) -> "Hierarchy":
        for name, value in vars(self).items():
            setattr(self, name, value.to(device))
        return self

    def local(self, arcs: Arcs) -> Arcs:
        """The same edges, with each dependent named by its place in this hierarchy."""
        return arcs._replace(dependent=(self.chosen.cumsum(1) - 1)[arcs.sentence, arcs.dependent])


class Decoder:
    """A step is `score_edges` and then `place`. The roots are placed at the start.

    Each sentence has `copies` graphs. Steps work on the graphs in `open`, numbered by their place there.
    """

    selection: Tensor

    def __init__(
        self, network: SADP, nodes: Tensor, layout: Layout, copies: int = 1, selects: bool = True
    ) -> None:
        """selects: whether to work out `selection`."""
        self.network, self.step, self._selects = network, 0, selects
        sizes = layout.mask.sum(1)
        self.sentences = torch.arange(len(sizes), device=nodes.device).repeat_interleave(copies)
        self.layout = Layout(sizes[self.sentences])
        self.open = torch.arange(len(self.sentences), device=nodes.device)
        self.levels = torch.full_like(self.layout.mask, -1, dtype=torch.long)
        self._offsets = layout.offsets[self.sentences]
        self._inputs = network.project(nodes).float()
        (graphs, size), width, heads = self.levels.shape, network.settings.width, network.settings.heads
        # Each node's state before each layer and after the last, in the head stream.
        self._states = self._inputs.new_empty(len(network.layers) + 1, graphs, size, width)
        self._dependents = torch.empty_like(self._states[0])
        # These hold only the open graphs.
        self._memory = self._inputs.new_zeros(len(network.layers), 2, graphs, heads, size, width // heads)
        self._edge_heads = torch.zeros_like(self._dependents)
        if selects:
            self._candidates = layout.pad(network.selector.as_dependent(nodes))[self.sentences]
        roots = Hierarchy(self.layout.mask & ~self.layout.words())
        self._enter(roots)
        self.place(roots, None)

    @property
    def placed(self) -> Tensor:
        return self.levels[self.open] >= 0

    @property
    def waiting(self) -> Tensor:
        return self.layout.mask[self.open] & ~self.placed

    def keep_open(self, kept: Tensor) -> None:
        """Leave all other open graphs out of later steps."""
        self.open, self._edge_heads = self.open[kept], self._edge_heads[kept]
        self._memory = self._memory.index_select(2, kept)
        if self._selects:
            self.selection, self._candidates = self.selection[kept], self._candidates[kept]

    def continue_from(self, parents: Tensor) -> None:
        """Make each graph a copy of another of the same sentence. All must be open."""
        self.levels, self._dependents = self.levels[parents], self._dependents[parents]
        self._states, self._memory = self._states[:, parents], self._memory.index_select(2, parents)
        self.selection, self._edge_heads = self.selection[parents], self._edge_heads[parents]

    def score_edges(self, hierarchy: Hierarchy) -> Tensor:
        """Scores (members, nodes) for edges into a new hierarchy from the placed nodes."""
        self._enter(hierarchy)
        dependents = self._transform(hierarchy, None)[-1]
        self._dependents[self.open[hierarchy.graph], hierarchy.node] = dependents
        scorer = self.network.edges
        padded = hierarchy.layout.pad(scorer.as_dependent(dependents))
        scores = scorer.match(padded, self._edge_heads, hierarchy.nodes, self.layout.positions[None])
        return hierarchy.layout.pack(scores.masked_fill(~self.placed.unsqueeze(1), FORBIDDEN))

    def score_labels(self, arcs: Arcs) -> Tensor:
        """The edges' sentences are numbers among all graphs, open or not."""
        dependents = self._dependents[arcs.sentence, arcs.dependent]
        return self.network.labels.match(dependents, self._states[-1, arcs.sentence, arcs.head], arcs.head)

    def place(self, hierarchy: Hierarchy, arcs: Arcs | None, kept: Tensor | None = None) -> None:
        """Add the hierarchy with its `kept` edges. Set `selection`: (open graphs, nodes) for the next."""
        states = self._transform(hierarchy, None if arcs is None else hierarchy.local(arcs), kept)
        graph, heads = self.open[hierarchy.graph], states[-1]
        self._states[:, graph, hierarchy.node] = torch.stack(states)
        self._edge_heads[hierarchy.graph, hierarchy.node] = self.network.edges.as_head(heads).float()
        self.levels[graph, hierarchy.node] = self.step
        self.step += 1
        if not self._selects:
            return
        selector = self.network.selector
        voters = hierarchy.layout.pad(selector.as_head(heads))
        votes = selector.match(self._candidates, voters, self.layout.positions[None], hierarchy.nodes)
        self.selection = votes.masked_fill(~hierarchy.layout.mask.unsqueeze(1), FORBIDDEN).amax(2)

    def score_back_edges(self) -> Tensor | None:
        """Once all graphs are finished, scores (graphs, nodes, nodes) for edges that no step could choose."""
        if self.network.back_edges is None:
            return None
        heads = self.layout.pack(self._states[-1])
        open_pairs = self.layout.pairs() & (self.levels.unsqueeze(1) >= self.levels.unsqueeze(2))
        return self.network.back_edges(heads, heads, self.layout).masked_fill(~open_pairs, FORBIDDEN)

    def score_some_back_edges(self, arcs: Arcs) -> Tensor:
        """(edges,). A network that has no scorer for them has no opinion."""
        if (scorer := self.network.back_edges) is None:
            return torch.zeros_like(arcs.head, dtype=torch.float)
        dependents, heads = (self._states[-1, arcs.sentence, end, None] for end in arcs[1:3])
        ends = scorer.as_dependent(dependents), scorer.as_head(heads)
        return scorer.match(*ends, arcs.dependent.unsqueeze(1), arcs.head.unsqueeze(1)).flatten()

    def _enter(self, hierarchy: Hierarchy) -> None:
        """Work out what the two streams share: their input, their implicit edges, and the first queries."""
        rows = self._offsets[self.open[hierarchy.graph]] + hierarchy.node
        self._entry = self.network.positioned(self._inputs[rows], rows.new_tensor(self.step))
        self._first_queries = self._remember(0, self._entry, hierarchy)
        itself = hierarchy.nodes.unsqueeze(2) == self.layout.positions
        earlier, peers = self.network.implicit_edges(
            self.placed.unsqueeze(1), hierarchy.chosen.unsqueeze(1), itself
        )
        self._implicit = earlier | peers

    def _remember(self, depth: int, states: Tensor, hierarchy: Hierarchy) -> Tensor:
        """Cache the hierarchy's keys and values, and return its queries. The head stream's are the last."""
        layer = self.network.layers[depth]
        self._memory[depth][:, hierarchy.graph, :, hierarchy.node] = layer.offers(states).float()
        return layer.queries(states, hierarchy.layout)

    def _transform(self, hierarchy: Hierarchy, arcs: Arcs | None, kept: Tensor | None = None) -> list[Tensor]:
        states = [self._entry]
        for depth, layer in enumerate(self.network.layers):
            queries = self._remember(depth, states[-1], hierarchy) if depth else self._first_queries
            explicit = None
            if arcs is not None:
                senders = self._states[depth, self.open[arcs.sentence], arcs.head]
                explicit = self.network.explicit_edges(arcs, senders, kept)
            states.append(
                layer(states[-1], hierarchy.layout, queries, self._memory[depth], self._implicit, explicit)
            )
        return states
