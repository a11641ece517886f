"""From edge scores to structures that reach every word. Matrices are indexed [dependent, head]."""

import numpy as np


def spanning_tree(scores: np.ndarray) -> list[int]:
    """The heads of words 1..n in the best-scoring tree in which exactly one word hangs from the root.

    scores: (n + 1, n + 1). Row 0 and the diagonal are ignored. An edge scored -inf or NaN is used only
    when no tree can do without it. Time is quadratic in n.
    """
    if len(scores) <= 1:
        return []
    weights = _finite(scores)
    np.fill_diagonal(weights, -np.inf)
    heads = weights.argmax(axis=1).tolist()
    if _is_single_rooted_tree(heads):
        return heads[1:]
    return _contract_and_expand(weights)[1:]


def connect(chosen: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """A copy of `chosen`, with edges added until every word can be reached from the root.

    chosen, scores: (n + 1, n + 1). Each round adds the best edge from a reached node into a part of the
    graph that nothing else leads to. Words that merely hang from such a part need no edge of their own.
    """
    edges = np.array(chosen, dtype=bool)
    reached = np.zeros(len(edges), dtype=bool)
    _spread(edges, reached, 0)
    if reached.all():
        return edges

    weights = _finite(scores)
    entries = _source_components(edges, reached)
    best = np.full(len(edges), -np.inf)
    counted = np.zeros_like(reached)
    while not reached.all():
        best = np.maximum(best, weights[:, reached & ~counted].max(axis=1))
        counted |= reached
        word = int(np.where(entries & ~reached, best, -np.inf).argmax())
        edges[word, np.where(reached, weights[word], -np.inf).argmax()] = True
        _spread(edges, reached, word)
    return edges


def _finite(scores: np.ndarray) -> np.ndarray:
    """A float64 copy in which infinities outweigh any sum of ordinary scores, and NaN counts as -inf."""
    weights = np.array(scores, dtype=np.float64)
    ordinary = np.isfinite(weights)
    if ordinary.all():
        return weights
    bound = 2 * len(weights) * (np.abs(weights[ordinary]).max(initial=0.0) + 1)
    return np.nan_to_num(weights, nan=-bound, neginf=-bound, posinf=bound)


def _is_single_rooted_tree(heads: list[int]) -> bool:
    if heads[1:].count(0) != 1:
        return False
    first_walk = [0] * len(heads)
    for word in range(1, len(heads)):
        node = word
        while node and not first_walk[node]:
            first_walk[node] = word
            node = heads[node]
        if node and first_walk[node] == word:
            return False
    return True


def _contract_and_expand(weights: np.ndarray) -> list[int]:
    """Chu-Liu-Edmonds, with edges from the root held back until all words are one group.

    Holding them back is the same as charging more for each than any tree could gain, so exactly one is used.
    """
    size = len(weights)
    # For each group of words: the best score from each head, and the member which that edge enters.
    incoming = list(weights)
    entered = [np.full(size, node) for node in range(size)]
    outermost = np.arange(size)
    parent: dict[int, int] = {}
    choice: dict[int, tuple[int, int]] = {}

    path = [1]
    while True:
        group = path[-1]
        outside = outermost != group
        outside[0] = False
        head = int(np.where(outside, incoming[group], -np.inf).argmax())
        choice[group] = (head, int(entered[group][head]))
        if not outside.any():
            break
        source = int(outermost[head])
        if source not in choice:
            path.append(source)
            continue
        start = path.index(source)
        cycle, merged = path[start:], len(incoming)
        gains = np.stack([incoming[member] - incoming[member][choice[member][0]] for member in cycle])
        winners = gains.argmax(axis=0)
        incoming.append(gains.max(axis=0))
        entered.append(np.stack([entered[member] for member in cycle])[winners, np.arange(size)])
        for member in cycle:
            parent[member] = merged
            outermost[outermost == member] = merged
        path[start:] = [merged]

    # An edge into a group replaces the choice of each smaller group around the word that it enters.
    heads = [0] * size
    settled = set()
    for group in range(len(incoming) - 1, 0, -1):
        if group not in settled:
            head, node = choice[group]
            heads[node] = head
            while node != group:
                settled.add(node)
                node = parent[node]
    return heads


def _spread(edges: np.ndarray, reached: np.ndarray, start: int) -> None:
    """Mark `start` and all that it leads to, without passing through nodes that are marked already."""
    frontier = np.array([start])
    while len(frontier):
        reached[frontier] = True
        frontier = np.flatnonzero(edges[:, frontier].any(axis=1) & ~reached)


def _source_components(edges: np.ndarray, reached: np.ndarray) -> np.ndarray:
    """Which unreached words lead back to every word that leads to them."""
    words = np.flatnonzero(~reached)
    ancestors = edges[np.ix_(words, words)]
    for via in range(len(words)):
        ancestors[ancestors[:, via]] |= ancestors[via]
    sources = np.zeros_like(reached)
    sources[words] = ~(ancestors & ~ancestors.T).any(axis=1)
    return sources
