"""A warning for patterns that make a copula the head of its clause, as spaCy's own trees do."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from .elements import All, Choice, Either, Maybe, Node, Part, Step

_FORMS = frozenset({"be", "am", "is", "are", "was", "were", "been", "being"})
_SPELLINGS = ("lemma", "word", "lower", "text", "orth", "norm")
_DOUBT = (
    'in UD a copula heads nothing: in "Ann is tall", both "Ann" and "is" hang on "tall". '
    "Start from that word, as in {} >cop {lemma:be} >nsubj {}."
)


def semgrex_doubts(pattern: Part) -> list[tuple[int, str]]:
    """In "there is", the verb does head its clause, so a pattern that names `expl` is left alone."""
    steps = list(_steps(pattern, None))
    if any(step.label and "expl" in step.label.text for _, step in steps):
        return []
    heads = [origin for origin, step in steps if step.relation.startswith(">")]
    heads += [step.target for _, step in steps if step.relation.startswith("<") and step.relation != "<>"]
    return [(position, _DOUBT) for position in sorted({at for head in heads for at in _copula_tests(head)})]


def dependency_doubts(pattern: Sequence[Mapping[str, Any]], key: str) -> list[str]:
    """The same for a DependencyMatcher pattern."""
    if any("expl" in _strings(node["RIGHT_ATTRS"]) for node in pattern):
        return []
    ends = {">": "LEFT_ID", "<": "RIGHT_ID"}
    heads = {node[ends[sign]] for node in pattern if (sign := node.get("REL_OP", "")[:1]) in ends}
    return [
        f"Pattern {key!r}, node {node['RIGHT_ID']!r}: {_DOUBT}"
        for node in pattern
        if node["RIGHT_ID"] in heads
        and node["RIGHT_ATTRS"].get("OP") != "!"
        and any(
            str(name).lower() in _SPELLINGS and _FORMS.intersection(_strings(test))
            for name, test in node["RIGHT_ATTRS"].items()
        )
    ]


def _steps(part: Part | None, origin: Node | Choice | None) -> Iterator[tuple[Node | Choice | None, Step]]:
    """Each step that is not negated, after the node that it starts from."""
    if isinstance(part, Step):
        yield origin, part
        yield from _steps(part.then, part.target)
    elif isinstance(part, All | Either):
        for each in part.parts:
            yield from _steps(each, origin)
    elif isinstance(part, Maybe):
        yield from _steps(part.part, origin)


def _copula_tests(node: Node | Choice | None) -> Iterator[int]:
    """Their positions. An expression counts only if it spells a copula out, as /.*/ does not."""
    if node is None or node.negated:
        return
    if isinstance(node, Choice):
        for option in node.options:
            yield from _copula_tests(option)
        return
    for test in node.conditions:
        if test.attribute in _SPELLINGS and test.value and not test.negated:
            spelled = _FORMS.intersection(re.findall(r"\w+", test.value.text.lower()))
            if any(map(test.value.matches, spelled)):
                yield test.position


def _strings(test: object) -> Iterator[str]:
    """The values that a token pattern asks for."""
    if isinstance(test, str):
        yield test
    elif isinstance(test, Mapping):
        for name, value in test.items():
            yield from () if str(name).upper() == "NOT_IN" else _strings(value)
    elif isinstance(test, list | tuple):
        for value in test:
            yield from _strings(value)
