"""A basic tree as the enhancer sees it: indexed, and with a node for each elided predicate."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from ..formats.errors import InputError, quote
from ..formats.sentence import Sentence, Word
from ..graph.arcs import Arc
from ..graph.empty_nodes import NodeId

ORPHAN = "orphan"
UNIVERSAL_RELATIONS = frozenset({
    "acl", "advcl", "advmod", "amod", "appos", "aux", "case", "cc", "ccomp", "clf", "compound", "conj", "cop",
    "csubj", "dep", "det", "discourse", "dislocated", "expl", "fixed", "flat", "goeswith", "iobj", "list",
    "mark", "nmod", "nsubj", "nummod", "obj", "obl", "orphan", "parataxis", "punct", "reparandum", "root",
    "vocative", "xcomp",
})  # fmt: skip

# What hangs on a promoted word only because its predicate is missing.
_OF_THE_CLAUSE = frozenset({
    "advcl", "aux", "cc", "ccomp", "conj", "cop", "csubj", "discourse", "expl", "iobj", "mark", "nsubj",
    "obj", "obl", "orphan", "parataxis", "punct", "vocative", "xcomp",
})  # fmt: skip
_ROLES = frozenset({"advcl", "advmod", "ccomp", "csubj", "iobj", "nsubj", "obj", "obl", "xcomp"})
_NOMINAL_TAGS = ("NOUN", "PROPN", "PRON", "NUM")
_MAX_ROLES = 32
# A label spells out the whole chain of empty nodes above a word, so chains must stay short.
_MAX_NESTED_GAPS = 3
_LABEL = re.compile(r"([a-z]+)(:\w+)*")


def is_ud_label(label: str) -> bool:
    match = _LABEL.fullmatch(label)
    return match is not None and match[1] in UNIVERSAL_RELATIONS


def require_tree(sentence: Sentence) -> None:
    for number, word in enumerate(sentence.words, 1):
        if word.head is None or word.deprel == "_":
            cause = f"the sentence has no tree: word {number} has a blank HEAD or DEPREL"
            remedy = "Give it a basic UD tree, or use `spacy-sadp parse`, which needs none"
        elif word.head and not is_ud_label(word.deprel):
            cause = f"word {number} has the DEPREL {quote(word.deprel)}, which is no UD relation"
            remedy = "Correct it, or convert the trees to UD version 2"
        else:
            continue
        raise InputError.at(sentence.source, sentence.line, cause, remedy)


class Tree:
    """Nodes are numbered in CoNLL-U order, empty ones included, and 0 is the root.

    With `gapping`, a word that has an `orphan` gives its place to an empty node, and becomes its orphan too.
    Each orphan then takes the label of a like word in the full clause, if there is one.
    """

    def __init__(self, sentence: Sentence, gapping: bool) -> None:
        require_tree(sentence)
        self.words = [Word("_", upos="ROOT"), *sentence.words]
        self.ids: list[NodeId] = [(number, 0) for number in range(len(self.words))]
        self.heads = [word.head or 0 for word in self.words]
        self.labels = ["", *map(_label, sentence.words)]
        self.promoted: dict[int, int] = {}  # for each empty node
        self._index()
        if len(self.top_down) < len(self.words):
            raise InputError.at(sentence.source, sentence.line, "HEAD has a cycle", "Correct the tree")
        if gapping and ORPHAN in self.relations:
            self._fill_gaps()
            self._index()
            for empty in self.promoted:
                self._copy_roles(empty)
            self._index()

    def __len__(self) -> int:
        return len(self.words)

    def arcs(self) -> list[Arc]:
        return [Arc(self.heads[node], node, self.labels[node]) for node in range(1, len(self))]

    def forms(self) -> list[str]:
        return [word.form for word in self.words[1:]]

    def under(self, node: int, relation: str) -> Sequence[int]:
        return self.children[node].get(relation, ())

    @cached_property
    def features(self) -> list[dict[str, str]]:
        return [
            dict(pair.partition("=")[::2] for pair in word.feats.split("|")) if word.feats != "_" else {}
            for word in self.words
        ]

    @cached_property
    def left_edges(self) -> list[int]:
        """The first node of each node's phrase, not counting punctuation and conjunctions."""
        edges = list(range(len(self)))
        for node in reversed(self.top_down):
            if self.relations[node] not in ("punct", "cc"):
                edges[self.heads[node]] = min(edges[self.heads[node]], edges[node])
        return edges

    def _index(self) -> None:
        self.relations = [label.partition(":")[0] for label in self.labels]
        self.children: list[dict[str, list[int]]] = [{} for _ in self.words]
        for node in range(1, len(self)):
            self.children[self.heads[node]].setdefault(self.relations[node], []).append(node)
        self.top_down = [0]
        self.depths = [0] * len(self)
        for node in self.top_down:
            for children in self.children[node].values():
                self.top_down += children
                for child in children:
                    self.depths[child] = self.depths[node] + 1

    def _fill_gaps(self) -> None:
        nesting: Counter[int] = Counter()
        placed_after: Counter[int] = Counter()
        for word in self.top_down:
            head, orphans = self.heads[word], self.under(word, ORPHAN)
            if not orphans or nesting[head] >= _MAX_NESTED_GAPS:
                continue
            empty, anchor = len(self), min(word, orphans[0])
            nesting[empty] = nesting[head] + 1
            placed_after[anchor] += 1
            model = self.words[head] if self.relations[word] == "conj" else Word("_", upos="VERB")
            self.words.append(Word("_", model.lemma, model.upos, model.xpos, model.feats))
            self.ids.append((anchor, placed_after[anchor]))
            self.heads.append(head)
            self.labels.append(self.labels[word])
            self.promoted[empty] = word
            self.heads[word], self.labels[word] = empty, ORPHAN
            for relation in _OF_THE_CLAUSE:
                for child in self.under(word, relation):
                    self.heads[child] = empty

        order = sorted(range(len(self)), key=self.ids.__getitem__)
        number = {old: new for new, old in enumerate(order)}
        self.words = [self.words[old] for old in order]
        self.ids = [self.ids[old] for old in order]
        self.labels = [self.labels[old] for old in order]
        self.heads = [number[self.heads[old]] for old in order]
        self.promoted = {number[empty]: number[word] for empty, word in self.promoted.items()}

    def _copy_roles(self, empty: int) -> None:
        """In "Ann likes tea and Bob coffee", Bob is like Ann and coffee is like tea, in that order."""
        beside = self.children[self.heads[empty]]
        free = sorted(node for role in _ROLES for node in beside.get(role, ())[:_MAX_ROLES] if node != empty)
        for orphan in self.under(empty, ORPHAN):
            alike = [node for node in free if self._likeness(node) == self._likeness(orphan)]
            if alike:
                self.labels[orphan] = self.labels[alike[0]]
                free.remove(alike[0])

    def _likeness(self, node: int) -> tuple[object, ...]:
        word = self.words[node]
        # "I" is like "Bob", though only the pronoun shows its case.
        case = self.features[node].get("Case", "Nom") if word.upos in _NOMINAL_TAGS else word.upos
        return case, bool(self.under(node, "case"))


def _label(word: Word) -> str:
    """Parsers do not always keep `root` for head 0, and DEPS must."""
    if not word.head:
        return "root"
    return "dep" if word.deprel.partition(":")[0] == "root" else word.deprel
