"""Candidate edges: pairs of nodes that are joined in the tree as some edge was in training."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .tree import ORPHAN, Tree

MAX_STEPS = 7
# Bounds on the search from one word, which keep the work linear on degenerate trees.
_MAX_SIBLINGS = 32
_MAX_VISITS = 96

UP, DOWN = "^", "v"
_FROM_EMPTY_NODE = " gap"
# "wants to try to leave" is to be treated like "wants to leave".
_REPEATING = frozenset({UP + "conj", DOWN + "conj", UP + "xcomp", DOWN + "xcomp"})


class Path(NamedTuple):
    """The way from a dependent to a head: `nodes` climbs to `nodes[turn]`, and then descends.

    `signature` names its steps, as in "^nsubj vxcomp" for the subject of a controlled verb.
    """

    signature: str
    nodes: tuple[int, ...]
    turn: int

    @property
    def dependent(self) -> int:
        return self.nodes[0]

    @property
    def head(self) -> int:
        return self.nodes[-1]

    @property
    def is_basic(self) -> bool:
        return self.turn == 1 and len(self.nodes) == 2

    @property
    def climbed(self) -> tuple[int, ...]:
        return self.nodes[: self.turn]

    @property
    def descended(self) -> tuple[int, ...]:
        return self.nodes[self.turn + 1 :]


def basic_path(tree: Tree, node: int) -> Path:
    head = tree.heads[node]
    needs_role = head in tree.promoted and tree.relations[node] == ORPHAN
    return Path(UP + tree.relations[node] + _FROM_EMPTY_NODE * needs_role, (node, head), 1)


def path_between(tree: Tree, dependent: int, head: int) -> Path | None:
    """None if the two are the same node, or too far apart."""
    if tree.heads[dependent] == head:
        return basic_path(tree, dependent)
    up, down = [dependent], [head]
    while up[-1] != down[-1]:
        if len(up) + len(down) - 2 == MAX_STEPS:
            return None
        lower = up if tree.depths[up[-1]] >= tree.depths[down[-1]] else down
        lower.append(tree.heads[lower[-1]])
    descended = down[-2::-1]
    signature = ""
    for direction, nodes in ((UP, up[:-1]), (DOWN, descended)):
        for node in nodes:
            signature = _extended(signature, direction + tree.relations[node])
    return Path(signature, (*up, *descended), len(up) - 1) if signature else None


class PathFinder:
    def __init__(self, signatures: Iterable[str]) -> None:
        self._signatures = frozenset(signatures)
        # For each beginning of a signature, what it becomes after each step that may follow.
        self._steps: dict[str, dict[str, str]] = {"": {}}
        for signature in self._signatures:
            prefix = ""
            for step in signature.removesuffix(_FROM_EMPTY_NODE).split():
                longer = self._steps[prefix][step] = _extended(prefix, step)
                self._steps.setdefault(longer, {step: longer} if step in _REPEATING else {})
                prefix = longer

    def candidates(self, tree: Tree) -> Iterator[Path]:
        """Each node's basic edge, and then its other paths that have one of the signatures."""
        for node in range(1, len(tree)):
            yield basic_path(tree, node)
            for path in self._walk(tree, node):
                if path.signature in self._signatures and not (
                    path.is_basic or (node in tree.promoted and path.head in tree.promoted)
                ):
                    yield path

    def _walk(self, tree: Tree, start: int) -> list[Path]:
        paths = [Path("", (start,), 0)]
        for signature, nodes, turn in paths:
            last, steps = nodes[-1], self._steps[signature]
            if len(paths) > _MAX_VISITS or len(nodes) > MAX_STEPS:
                break
            if turn == len(nodes) - 1 and (longer := steps.get(UP + tree.relations[last])):
                paths.append(Path(longer, (*nodes, tree.heads[last]), turn + 1))
            for relation, children in tree.children[last].items():
                if longer := steps.get(DOWN + relation):
                    paths += [
                        Path(longer, (*nodes, child), turn)
                        for child in children[:_MAX_SIBLINGS]
                        if child not in nodes
                    ]
        return paths[1:]


def _extended(signature: str, step: str) -> str:
    if step in _REPEATING and signature.endswith(step):
        return signature
    return f"{signature} {step}" if signature else step
