"""Which of UD's enhancements gave rise to an edge. Files do not say, so it is read off the basic tree."""

from collections.abc import Iterator, Sequence

from ..graph.arcs import Arc
from ..graph.labels import CASES, MARKED_RELATIONS, STEP_SEPARATOR, marker_of, relation_of

KINDS = ("basic", "case marker", "shared by conjuncts", "control", "relative clause", "ellipsis", "other")


def enhancement_kinds(tree: Sequence[Arc], graph: Sequence[Arc]) -> list[str]:
    """One of `KINDS` for each arc of `graph`. With no tree, only its label can tell."""
    pronouns = {(arc.head, arc.dependent) for arc in graph if arc.label == "ref"}
    return [_kind(arc, tree, pronouns) for arc in graph]


def _kind(arc: Arc, tree: Sequence[Arc], pronouns: set[tuple[int, int]]) -> str:
    if STEP_SEPARATOR in arc.label:
        return "ellipsis"
    if arc.label == "ref":
        return "relative clause"
    if "xsubj" in arc.label.split(":"):
        return "control"
    if not tree:
        return "case marker" if _is_marked(arc.label) else "other"
    basic, relation = tree[arc.dependent - 1], relation_of(arc.label)
    if basic.head == arc.head and relation_of(basic.label) == relation:
        return "case marker" if arc.label != basic.label and _is_marked(arc.label) else "basic"

    above_head = list(_ancestry(tree, arc.head))
    relations = [relation_of(step.label) for step in above_head]
    if relation in ("nsubj", "csubj") and next((r for r in relations if r != "conj"), "") == "xcomp":
        return "control"
    # The antecedent takes the pronoun's place: as a dependent in the clause, or as its predicate.
    if (arc.head, basic.head) in pronouns or any(
        step.head == arc.dependent and (relation_of(step.label) == "acl" or step.label.endswith(":relcl"))
        for step in above_head
    ):
        return "relative clause"
    if any(noun == arc.dependent and tree[pronoun - 1].head == arc.head for noun, pronoun in pronouns):
        return "relative clause"
    # One end is a later conjunct, or the head is the first and takes a dependent from a later one.
    ends = [basic, *above_head[:1]]
    if basic.head and tree[basic.head - 1].head == arc.head:
        ends.append(tree[basic.head - 1])
    if any(relation_of(end.label) == "conj" for end in ends):
        return "shared by conjuncts"
    return "other"


def _is_marked(label: str) -> bool:
    has_case = relation_of(label) in MARKED_RELATIONS and label.rpartition(":")[2] in CASES
    return has_case or marker_of(label) is not None


def _ancestry(tree: Sequence[Arc], word: int) -> Iterator[Arc]:
    """The arcs from a word up to the root."""
    for _ in tree:
        if not word:
            return
        yield tree[word - 1]
        word = tree[word - 1].head
