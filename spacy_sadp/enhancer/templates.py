"""The classes that a candidate edge can take: recipes for its labels, joined by `|`.

`=` copies the basic label that the edge inherits, and `~` only its universal relation. `:@` is a marker and
`:#` the dependent's case. So one template, `=:@:#`, stands for `obl:v:loc` and for `nmod:z:gen`.
"""

from collections.abc import Iterable

from ..graph.labels import MARKED_RELATIONS, relation_of
from .paths import Path
from .pronouns import HANDING_REF, REF
from .tree import ORPHAN, Tree

NO_EDGE = ""
COPY = "="
_COPY_RELATION = "~"
_CASE = ":#"
_SUBJECTS = ("nsubj", "csubj")


def exact_template(tree: Tree, path: Path, labels: Iterable[str]) -> str:
    """The template that gives just these labels, whose markers are placeholders already."""
    inherited, case = _inherited(tree, path), case_of(tree, path.dependent)
    parts = []
    for label in labels:
        if case and label.endswith(f":{case}") and label != inherited:
            label = label.removesuffix(f":{case}") + _CASE
        if not _is_new_subject(path, label):
            for sign, start in ((COPY, inherited), (_COPY_RELATION, relation_of(inherited))):
                if start and f"{label}:".startswith(f"{start}:"):
                    label = sign + label.removeprefix(start)
                    break
        parts.append(label)
    return "|".join(sorted(set(parts)))


def unmarked_template(tree: Tree, path: Path, labels: Iterable[str]) -> str:
    """The template for these labels less their markers and cases, which rules will add."""
    inherited = _inherited(tree, path)

    def unmarked(label: str) -> str:
        relation = relation_of(label)
        if relation not in MARKED_RELATIONS:
            return label
        return inherited if relation == relation_of(inherited) else relation

    return exact_template(tree, path, map(unmarked, labels))


def neutral_template(tree: Tree, path: Path, labels: Iterable[str]) -> str:
    """A template without what treebanks disagree on: markers, cases, their own subtypes, further roots."""
    inherited = _inherited(tree, path)
    parts = []
    for label in labels:
        relation = relation_of(label)
        if label in (REF, HANDING_REF):
            parts.append(HANDING_REF)
        elif _is_new_subject(path, label):
            above = [tree.relations[node] for node in path.descended if tree.relations[node] != "conj"]
            parts.append(relation + ":pass" * (":pass" in label) + ":xsubj" * (above[-1:] == ["xcomp"]))
        elif relation != "root" or path.is_basic:
            parts.append(COPY if relation == relation_of(inherited) else relation)
    if path.is_basic and not parts and path.head not in tree.promoted:
        return COPY
    return min(parts, default=NO_EDGE)


def labels_of(tree: Tree, path: Path, template: str) -> list[str]:
    inherited = _inherited(tree, path) or "dep"
    labels = []
    for label in template.split("|"):
        if label.endswith(_CASE):
            case = case_of(tree, path.dependent)
            label = label.removesuffix(_CASE) + (f":{case}" if case else "")
        if label.startswith((COPY, _COPY_RELATION)):
            label = (inherited if label[0] == COPY else relation_of(inherited)) + label[1:]
        labels.append(label)
    return labels


def case_of(tree: Tree, node: int) -> str:
    """The node's Case feature as a label can hold it, or ""."""
    case = tree.features[node].get("Case", "").lower()
    return case if case.isascii() and case.isalpha() else ""


def _inherited(tree: Tree, path: Path) -> str:
    """The dependent's own label, or for a later conjunct that of the first."""
    for node in path.climbed:
        if tree.relations[node] != "conj" or node == path.climbed[-1]:
            return (
                ""
                if tree.relations[node] == ORPHAN and tree.heads[node] in tree.promoted
                else tree.labels[node]
            )
    return ""


def _is_new_subject(path: Path, label: str) -> bool:
    """Such a label depends on its own predicate's voice, and not on what the subject was before."""
    return bool(path.descended) and relation_of(label) in _SUBJECTS
