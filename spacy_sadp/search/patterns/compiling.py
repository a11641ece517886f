"""From a syntax tree to the elements of a pattern, with the checks that a grammar cannot make."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from lark import Token, Tree

from ...formats.faults import UNIVERSAL_TAGS
from .attributes import Condition, attribute_named
from .elements import All, Choice, Either, Maybe, Node, Not, Part, Step
from .errors import PatternError, quoted
from .grammar import Syntax
from .relations import ANYWHERE, CHAINS, ONE_EDGE, Depth
from .values import Value

MAX_LEAST_DEPTH = 100

_ONLY_UNIVERSAL = UNIVERSAL_TAGS - {"SYM"}


class Compiler:
    """Reads one tree from left to right, and notes its names, conditions, labels and doubtful places."""

    def __init__(self, is_extension: Callable[[str], bool]) -> None:
        self._is_extension = is_extension
        self._negations = 0
        self._ignore_case = False
        self._mentions: list[str] = []
        self.nodes: list[str] = []
        self.edges: list[str] = []
        self.conditions: list[Condition] = []
        self.labels: list[Value] = []
        self.doubts: list[tuple[int, str]] = []

    def pattern(self, chains: Sequence[Syntax]) -> Part:
        return self._all([partial(self._chain, ANYWHERE, chain) for chain in chains])

    def unique_names(self, operation: Syntax) -> tuple[str, ...]:
        name, *keys = operation.children
        if name != "uniq":
            raise _error(name, f"the operation {quoted(str(name))} is not supported. Only ':: uniq' is")
        for key in keys:
            if key not in self.nodes:
                raise _error(key, f"no node is named {quoted(str(key))}. Name one with {{}}=name")
        return tuple(map(str, keys))

    def _chain(self, relation: str, tree: Syntax) -> Step:
        """In `(A > B) > C`, both relations start from A."""
        if tree.data == "node":
            return Step(relation, self._node(tree))
        if tree.data == "flagged":
            return self._flagged(relation, *tree.children)
        first, relations = tree.children
        step = self._chain(relation, first)
        if relations is None:
            return step
        then = self._either(relations)
        return replace(step, then=then if step.then is None else All((step.then, then), (True, False)))

    def _flagged(self, relation: str, flags: Token, chain: Syntax) -> Step:
        if flags != "(?i:":
            raise _error(flags, f"the flags {quoted(str(flags))} are not supported. Only (?i: ...) is")
        before, self._ignore_case = self._ignore_case, True
        step = self._chain(relation, chain)
        self._ignore_case = before
        return step

    def _all(self, builders: Sequence[Callable[[], Part]]) -> Part:
        start = len(self._mentions)
        parts, independent = [], []
        for build in builders:
            own = len(self._mentions)
            parts.append(build())
            independent.append(set(self._mentions[start:own]).isdisjoint(self._mentions[own:]))
        return parts[0] if len(parts) == 1 else All(tuple(parts), tuple(independent))

    def _either(self, tree: Syntax) -> Part:
        parts = [self._all([partial(self._item, item) for item in each.children]) for each in tree.children]
        return parts[0] if len(parts) == 1 else Either(tuple(parts))

    def _item(self, tree: Syntax) -> Part:
        sign, body = tree.children
        self._negations += sign == "!"
        part = self._step(body) if body.data == "step" else self._either(body)
        self._negations -= sign == "!"
        return Not(part) if sign == "!" else Maybe(part) if sign == "?" else part

    def _step(self, tree: Syntax) -> Step:
        depth, relation, written, label_name, edge_name, target = tree.children
        label = None if written in (None, "%") else Value(str(written), written.start_pos)
        if label and relation not in ONE_EDGE | CHAINS:
            self.doubts.append((label.position, f"{relation} follows no edge, so its label is ignored."))
            label = None
        self.labels += [label] if label else []
        if name := label_name or edge_name:
            if relation not in ONE_EDGE | CHAINS:
                raise _error(name, f"{relation} follows no edge, so it cannot be named. Remove the name")
            if edge_name and edge_name != name:
                raise _error(edge_name, "the relation has two different names. Keep one")
            self._name(name, self.edges, self.nodes)
        return replace(
            self._chain(str(relation), target),
            label=label,
            depth=depth and _depth(depth, relation),
            name=name and str(name),
            same_edge=edge_name is not None and relation in ONE_EDGE,
        )

    def _node(self, tree: Syntax) -> Node | Choice:
        sign, body = tree.children
        negated = sign is not None
        if body.data == "choice":
            self._negations += negated
            options = tuple(map(self._node, body.children))
            self._negations -= negated
            return Choice(options, negated)
        *tests, name = body.children
        conditions = [found for test in tests if isinstance(test, Tree) for found in self._conditions(test)]
        self.conditions += conditions
        if name is not None:
            if self._negations and name not in self.nodes:
                problem = (
                    f"the node {quoted(str(name))} is first named under a negation, where nothing matches"
                )
                raise _error(name, f"{problem}. Remove the name, or name the node earlier")
            self._name(name, self.nodes, self.edges)
        is_root = any(isinstance(test, Token) for test in tests)
        return Node(tuple(conditions), is_root, negated, name and str(name))

    def _conditions(self, tree: Syntax) -> list[Condition]:
        key, sign, *rest = tree.children
        position = key.start_pos
        attribute = attribute_named(str(key), position, self._is_extension)
        if tree.data == "condition":
            if key == "pos" and _ONLY_UNIVERSAL.issuperset(rest[0].strip("/").split("|")):
                doubt = f"pos is the Penn tag, as in CoreNLP. For the universal tag write upos:{rest[0]}."
                self.doubts.append((position, doubt))
            return [Condition(attribute, self._value(rest[0]), sign == "!:", position)]
        if attribute != "morph":
            raise _error(key, f"{key} is not a map. Only morphofeatures takes {{Feature:Value}}")
        any_name = Value("/.*/", position)
        return [
            Condition(attribute, self._value(value), sign == "!:", position, self._value(name) or any_name)
            for name, sign, value in (feature.children for feature in rest)
        ]

    def _name(self, name: Token, same_kind: list[str], other_kind: list[str]) -> None:
        if name in other_kind:
            raise _error(name, f"{quoted(str(name))} names both a node and an edge. Rename one")
        if name not in same_kind:
            same_kind.append(str(name))
        self._mentions.append(str(name))

    def _value(self, written: Token) -> Value | None:
        return None if written == "__" else Value(str(written), written.start_pos or 0, self._ignore_case)


def _depth(written: Token, relation: str) -> Depth:
    if relation not in CHAINS:
        raise _error(written, f"a depth on the relation {relation} is not supported. Use it on >> or <<")
    numbers = [int(number.strip().lstrip("0")[:9] or 0) for number in written.split(",")]
    if numbers[0] > min(numbers[-1], MAX_LEAST_DEPTH):
        raise _error(written, f"the least depth is over the greatest, or over {MAX_LEAST_DEPTH}. Lower it")
    return Depth(numbers[0], numbers[-1])


def _error(token: Token, problem: str) -> PatternError:
    return PatternError(token.start_pos or 0, problem + ".")
