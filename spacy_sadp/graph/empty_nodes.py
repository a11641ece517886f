"""Empty nodes (elided words) to path labels such as `conj:and>nsubj`, as in IWPT 2021, and back."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from .arcs import Arc
from .labels import STEP_SEPARATOR, relation_of

# A CoNLL-U ID: (5, 0) is word 5, (5, 1) the empty node 5.1, and (0, 0) the root.
NodeId = tuple[int, int]

# Empty nodes that all depend on each other have factorially many paths. Treebanks need a few dozen steps.
MAX_STEPS = 100_000

_CLAUSE_OPENERS = frozenset({"case", "cc", "mark", "punct"})


class Link(NamedTuple):
    """An edge as DEPS holds it: either end may be an empty node."""

    head: NodeId
    dependent: NodeId
    label: str


def collapse(links: Iterable[Link]) -> list[Arc]:
    """One arc for each path from a word or the root, through any empty nodes, to a word.

    Arcs are unique and ordered by dependent, head and label. No path visits an empty node twice.
    """
    into_empty: dict[NodeId, list[Link]] = defaultdict(list)
    paths: list[tuple[Link, frozenset[NodeId]]] = []
    for link in links:
        if link.dependent[1]:
            into_empty[link.dependent].append(link)
        else:
            paths.append((link, frozenset()))

    found = set()
    steps = 0
    while paths:
        (head, dependent, label), visited = paths.pop()
        if not head[1]:
            found.add((dependent[0], head[0], label))
        elif head not in visited:
            visited |= {head}
            steps += len(into_empty[head]) * len(visited)
            if steps > MAX_STEPS:
                raise ValueError(f"the paths through empty nodes have more than {MAX_STEPS:,} steps")
            for above in into_empty[head]:
                paths.append((Link(above.head, dependent, above.label + STEP_SEPARATOR + label), visited))
    return [Arc(head, dependent, label) for dependent, head, label in sorted(found)]


def restore(graph: Iterable[Arc]) -> list[Link]:
    """Links that collapse to `graph`, ordered by dependent, head and label.

    Paths with the same start share an empty node, and empty nodes with the same dependents are one node
    with several heads. A self-loop that passes through no empty node is dropped: UD cannot express it.
    """
    # A place is a word followed by the steps taken from it.
    Place = tuple[int, tuple[str, ...]]
    below: dict[Place, set[tuple[str, NodeId]]] = defaultdict(set)
    for arc in graph:
        *steps, last = arc.label.split(STEP_SEPARATOR)
        if steps or arc.head != arc.dependent:
            below[arc.head, tuple(steps)].add((last, (arc.dependent, 0)))
            for length in range(len(steps)):
                below.setdefault((arc.head, tuple(steps[:length])), set())

    links: set[Link] = set()
    empty_nodes: dict[frozenset[tuple[str, NodeId]], NodeId] = {}
    placed_after: Counter[int] = Counter()
    for word, path in sorted(below, key=lambda place: (-len(place[1]), place)):
        children = frozenset(below[word, path])
        node = (word, 0)
        if path:
            if children not in empty_nodes:
                anchor = _anchor(children)
                placed_after[anchor] += 1
                empty_nodes[children] = (anchor, placed_after[anchor])
            node = empty_nodes[children]
            below[word, path[:-1]].add((path[-1], node))
        links.update(Link(node, child, label) for label, child in children)
    return sorted(links, key=lambda link: (link.dependent, link.head, link.label))


def _anchor(children: Iterable[tuple[str, NodeId]]) -> int:
    """The word that an empty node follows: its first content dependent, as in "and Ida [ordered] salad"."""
    return min((relation_of(label) in _CLAUSE_OPENERS, child[0]) for label, child in children)[1]
