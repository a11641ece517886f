"""`DEP` in a DependencyMatcher pattern, as a test of an edge."""

from functools import lru_cache
from typing import Any

from spacy.matcher import Matcher
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ...graph.arcs import Arc
from ...graph.labels import STEP_SEPARATOR, split_step
from .doc_graph import DocGraph


class DepTest:
    """An edge answers to its label and to the one it would have in a tree, where `obl:in` is `obl`."""

    def __init__(self, test: str | int | dict[str, Any]) -> None:
        predicates = {name.upper(): value for name, value in test.items()} if isinstance(test, dict) else {}
        self._excluded = predicates.pop("NOT_IN", ())
        listed = [test, *predicates.get("IN", ()), *self._excluded]
        self.labels = [label for label in listed if isinstance(label, str) and label != "ROOT"]
        # Labels are matched as words, so that every predicate of spaCy's works on them.
        self._vocab = Vocab()
        self._matcher = Matcher(self._vocab, validate=False)
        self._matcher.add("DEP", [[{"ORTH": predicates if isinstance(test, dict) else test}]])
        self._accepts = lru_cache(maxsize=1 << 12)(self._accepts_label)

    def accepts(self, graph: DocGraph, arc: Arc) -> bool:
        return self._accepts(arc.label, arc.label == graph.basic_label(arc.dependent))

    def _accepts_label(self, label: str, is_tree_label: bool) -> bool:
        names = [label]
        if label == "root":
            names.append("ROOT")
        elif not is_tree_label and STEP_SEPARATOR not in label:
            names.append(split_step(label).stem)
        if any(name in self._excluded for name in names):
            return False
        return bool(self._matcher(Doc(self._vocab, words=names)))
