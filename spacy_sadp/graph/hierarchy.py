"""SADP's topological hierarchies: the order in which a graph's words are generated."""

from collections.abc import Sequence

from .arcs import Arc


def hierarchies(size: int, arcs: Sequence[Arc]) -> tuple[list[int], list[Arc]]:
    """The level of each node from 0 to `size`, and the back edges that were cut to make the graph acyclic.

    A back edge leads to a node that is still open in a depth-first search from the root that takes
    children in word order, so a self-loop is one. A level is the longest distance from the root once
    they are gone. Back edges are returned in the order of `arcs`.
    """
    children: list[list[int]] = [[] for _ in range(size + 1)]
    for arc in arcs:
        if not (0 <= arc.head <= size and 1 <= arc.dependent <= size):
            raise ValueError(
                f"The edge {arc.head} -> {arc.dependent} does not fit a sentence of {size} words."
            )
        children[arc.head].append(arc.dependent)

    finished = _finishing_order(children)
    rank = {node: index for index, node in enumerate(finished)}
    for word in range(1, size + 1):
        if word not in rank:
            raise ValueError(f"No path leads from the root to word {word}.")

    # Every edge but a back edge leads to a node that finishes before its head.
    levels = [0] * (size + 1)
    for head in reversed(finished):
        for child in children[head]:
            if rank[child] < rank[head]:
                levels[child] = max(levels[child], levels[head] + 1)
    return levels, [arc for arc in arcs if rank[arc.dependent] >= rank[arc.head]]


def _finishing_order(children: list[list[int]]) -> list[int]:
    finished = []
    seen = {0}
    stack = [(0, iter(sorted(children[0])))]
    while stack:
        node, pending = stack[-1]
        child = next((child for child in pending if child not in seen), None)
        if child is None:
            finished.append(node)
            stack.pop()
        else:
            seen.add(child)
            stack.append((child, iter(sorted(children[child]))))
    return finished
