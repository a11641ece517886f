"""A parsed sentence whose words can be added, dropped and moved. Heads are objects, not numbers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from ...formats.sentence import Sentence, Word

_STOPS = frozenset(".!?")


@dataclass(eq=False)
class Node:
    word: Word  # of which HEAD, DEPS and MISC do not count
    head: "Node | None"
    spaced: bool = True  # whether a space follows
    role: str = ""  # beside an elided verb: the label of its edge from the verb that is there

    @classmethod
    def new(cls, form: str, tags: str, label: str, head: "Node | None", spaced: bool = True) -> Self:
        """tags: UPOS, XPOS and any features, with spaces between them."""
        upos, xpos, feats, *_ = (*tags.split(), "_")
        return cls(Word(form, form, upos, xpos, feats, deprel=label), head, spaced)

    @property
    def label(self) -> str:
        return self.word.deprel

    def hang(self, head: "Node | None", label: str) -> None:
        self.head, self.word.deprel = head, label


class Draft(list[Node]):
    @classmethod
    def of(cls, sentence: Sentence) -> Self:
        pairs = zip(sentence.words, sentence.spaces(), strict=True)
        nodes = cls(Node(replace(word), None, spaced) for word, spaced in pairs)
        for node in nodes:
            node.head = nodes[node.word.head - 1] if node.word.head else None
        return nodes

    @property
    def root(self) -> Node:
        return next(node for node in self if node.head is None)

    @property
    def has_stop(self) -> bool:
        return len(self) > 1 and self[-1].word.form in _STOPS and self[-1].label == "punct"

    def under(self, head: Node, *labels: str) -> list[Node]:
        """The dependents that have one of the labels, or all."""
        return [node for node in self if node.head is head and (not labels or node.label in labels)]

    def phrase(self, top: Node, labels: Sequence[str] = ()) -> "Draft":
        """A copy of a word and all below it, or only what these labels lead to."""
        members = [top]
        for node in members:
            members += self.under(node, *labels)
        copies = {node: Node(replace(node.word), None, node.spaced) for node in members}
        for node, copy in copies.items():
            copy.head = copies.get(node.head) if node.head else None
        for node, following in zip(self, [*self[1:], None], strict=True):
            if node in copies and following not in copies:
                copies[node].spaced = True
        return Draft(copies[node] for node in self if node in copies)

    def drop(self, nodes: Iterable[Node]) -> None:
        """Those that have dependents, and the root, stay."""
        for node in list(nodes):
            if node.head and not self.under(node):
                place = self.index(node)
                self[place - 1].spaced |= node.spaced and place > 0
                del self[place]

    def sentence(self) -> Sentence:
        """With a tree and no graph."""
        numbers = {node: number for number, node in enumerate(self, 1)}
        return Sentence(
            [
                replace(
                    node.word,
                    head=numbers[node.head] if node.head else 0,
                    deprel=node.label if node.head else "root",
                    deps="_",
                    misc="_" if node.spaced or node is self[-1] else "SpaceAfter=No",
                )
                for node in self
            ]
        )


def recase(node: Node, *, capital: bool) -> None:
    """As a word is written at the start of a sentence, or after it. Names and "I" keep their capital."""
    form = node.word.form
    if capital:
        node.word.form = form[0].upper() + form[1:]
    elif node.word.lemma.islower() and form[1:] == form[1:].lower():
        node.word.form = form.lower()


NOUN = "NOUN NN Number=Sing"
NAME = "PROPN NNP Number=Sing"
NUMBER = "NUM CD NumForm=Digit|NumType=Card"
