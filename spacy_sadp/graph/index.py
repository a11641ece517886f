"""The edges into and out of each word."""

from collections.abc import Iterable

from .arcs import Arc


class EdgeIndex:
    """Both lists have an entry for each node from 0, the root, to `size`. Edges keep their given order."""

    def __init__(self, size: int, arcs: Iterable[Arc]) -> None:
        self.incoming: list[list[Arc]] = [[] for _ in range(size + 1)]
        self.outgoing: list[list[Arc]] = [[] for _ in range(size + 1)]
        for arc in arcs:
            self.incoming[arc.dependent].append(arc)
            self.outgoing[arc.head].append(arc)

    def depths(self) -> list[int]:
        """Each node's shortest distance from the root, or more than any such if it cannot be reached."""
        unreached = len(self.outgoing)
        distances = [0] + [unreached] * (unreached - 1)
        pending = [0]
        for head in pending:
            for arc in self.outgoing[head]:
                if distances[arc.dependent] == unreached:
                    distances[arc.dependent] = distances[head] + 1
                    pending.append(arc.dependent)
        return distances
