"""Markers and cases for a language with no enhanced treebank, by the UD guidelines."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..graph.arcs import Arc
from ..graph.labels import MARKED_RELATIONS, is_valid_marker, relation_of
from ..graph.marker_sites import fold
from .paths import path_between
from .templates import case_of
from .tree import Tree

# What a label is extended with. Where a sample leaves the choice open, the earlier style wins.
_STYLES = ("marker case", "marker", "case", "")
_BARE_SUBTYPES = frozenset({"agent", "cleft", "poss", "relcl"})
_NOMINAL_RELATIONS = ("nmod", "obl")
_NOUNS = ("NOUN", "PROPN")
_MAX_NEIGHBOURS = 32


@dataclass
class MarkerRules:
    """styles: one of `_STYLES` for each label on which a corrected sample has overruled the guidelines."""

    styles: dict[str, str] = field(default_factory=dict)

    def add(self, tree: Tree, graph: Sequence[Arc]) -> list[Arc]:
        has_cases = _has_cases(tree)
        return [
            arc._replace(label=_extended(tree, arc, self._style(arc.label), has_cases))
            if relation_of(arc.label) in MARKED_RELATIONS
            else arc
            for arc in graph
        ]

    def adapted(self, sentences: Iterable[tuple[Tree, Sequence[Arc]]]) -> "MarkerRules":
        """Rules that give each label the style that best fits the basic edges of these gold graphs."""
        hits: dict[str, Counter[str]] = defaultdict(Counter)
        for tree, graph in sentences:
            has_cases, gold = _has_cases(tree), set(graph)
            for arc in tree.arcs():
                for style in _STYLES if relation_of(arc.label) in MARKED_RELATIONS else ():
                    hits[arc.label][style] += (
                        arc._replace(label=_extended(tree, arc, style, has_cases)) in gold
                    )
        best = {label: max((self._style(label), *_STYLES), key=hits[label].__getitem__) for label in hits}
        return MarkerRules(
            self.styles | {label: style for label, style in best.items() if style != self._style(label)}
        )

    def to_json(self) -> dict[str, Any]:
        return {"styles": self.styles}

    def _style(self, label: str) -> str:
        relation, _, subtype = label.partition(":")
        usual = (
            "" if subtype in _BARE_SUBTYPES else "marker case" if relation in _NOMINAL_RELATIONS else "marker"
        )
        return self.styles.get(label, usual)


def _extended(tree: Tree, arc: Arc, style: str, has_cases: bool) -> str:
    if arc.label.count(":") > 1:
        return arc.label
    words = _function_words(tree, arc)
    marker = next(filter(is_valid_marker, (_spelled(tree, word) for word in words)), "")
    # An adposition may name the case that it governs, which helps where the noun does not inflect.
    case = next(filter(None, (case_of(tree, node) for node in (arc.dependent, *words[:1]))), "")
    if not has_cases and (case == "nom" or tree.words[arc.dependent].upos not in _NOUNS):
        case = ""
    parts = (arc.label, marker if "marker" in style else "", case if "case" in style else "")
    return ":".join(filter(None, parts))


def _has_cases(tree: Tree) -> bool:
    """English pronouns and Swedish genitives do not make a case system."""
    return any(
        word.upos in (*_NOUNS, "ADP") and case_of(tree, node) not in ("", "nom", "gen")
        for node, word in enumerate(tree.words)
    )


def _function_words(tree: Tree, arc: Arc) -> list[int]:
    """The words that may name an edge, best first."""
    node = arc.dependent
    if relation_of(arc.label) == "conj":
        # In "A, B and C", B takes the conjunction under C.
        later = [other for other in tree.under(arc.head, "conj")[:_MAX_NEIGHBOURS] if other > node]
        return [word for phrase in (node, *later) for word in tree.under(phrase, "cc")[:1]]
    path = path_between(tree, node, arc.head)
    # In "in A and B", B takes the adposition under A. That of an antecedent is not on the way up.
    return [
        word
        for phrase in (path.climbed if path else ())
        if phrase == node or tree.relations[node] == "conj"
        for word in sorted([*tree.under(phrase, "case")[:1], *tree.under(phrase, "mark")[:1]])
    ]


def _spelled(tree: Tree, node: int) -> str:
    """A fixed expression keeps its inflection, as in "according to"."""
    word, fixed = tree.words[node], tree.under(node, "fixed")[:_MAX_NEIGHBOURS]
    if fixed or word.lemma == "_":
        return "_".join(fold(tree.words[part].form) for part in (node, *fixed))
    return fold(word.lemma)
