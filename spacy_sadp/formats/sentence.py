"""A treebank sentence. Columns are kept as the file spells them, with `_` for a blank."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..graph.arcs import Arc
from ..graph.empty_nodes import Link, NodeId, collapse, restore
from .deps import format_deps, parse_deps
from .errors import InputError


@dataclass(slots=True)
class Word:
    form: str
    lemma: str = "_"
    upos: str = "_"
    xpos: str = "_"
    feats: str = "_"
    head: int | None = None
    deprel: str = "_"
    deps: str = "_"
    misc: str = "_"


@dataclass(slots=True)
class MultiwordToken:
    """A token such as "doesn't" that stands for the words `first` to `last`, both included."""

    first: int
    last: int
    form: str
    misc: str = "_"
    feats: str = "_"


@dataclass(slots=True)
class EmptyNode:
    """An elided word. The ID 5.1 is (5, 1)."""

    id: NodeId
    word: Word


class Token(NamedTuple):
    """A piece of the text: a multi-word token, or a word that is in none."""

    first: int
    last: int
    form: str
    space_after: bool


@dataclass
class Sentence:
    """`comments` are whole lines, with their `#`. `source` and `line` say where the sentence starts.

    `header` is the `# global.columns` line before the sentence, if any. It describes the file, so it is
    written back with an unchanged sentence but plays no part in comparisons.
    """

    words: list[Word]
    comments: list[str] = field(default_factory=list)
    multiword_tokens: list[MultiwordToken] = field(default_factory=list)
    empty_nodes: list[EmptyNode] = field(default_factory=list)
    source: str = field(default="", compare=False)
    line: int = field(default=0, compare=False)
    header: str = field(default="", compare=False)

    def tree(self) -> list[Arc]:
        """The basic tree, or [] when a HEAD is blank."""
        arcs = [
            Arc(word.head, number, word.deprel)
            for number, word in enumerate(self.words, 1)
            if word.head is not None
        ]
        return arcs if len(arcs) == len(self.words) else []

    def graph(self) -> list[Arc]:
        """The enhanced graph with empty nodes collapsed, ordered by dependent, head and label."""
        try:
            links = [link for n, word in enumerate(self.words, 1) for link in parse_deps(word.deps, (n, 0))]
            links += [link for node in self.empty_nodes for link in parse_deps(node.word.deps, node.id)]
            return collapse(links)
        except ValueError as error:
            raise InputError.at(self.source, self.line, str(error), "Correct DEPS in this sentence") from None

    def with_parse(self, tree: Sequence[Arc], graph: Sequence[Arc]) -> "Sentence":
        """A copy with new HEAD, DEPREL, DEPS and empty nodes. An empty tree or graph blanks its columns."""
        size = len(self.words)
        for arc in (*tree, *graph):
            if not (0 <= arc.head <= size and 1 <= arc.dependent <= size):
                raise ValueError(f"The edge {arc.head} -> {arc.dependent} does not fit {size} words.")
        incoming: dict[NodeId, list[Link]] = defaultdict(list)
        for link in restore(graph):
            incoming[link.dependent].append(link)
        words = [
            replace(word, head=None, deprel="_", deps=format_deps(incoming[number, 0]))
            for number, word in enumerate(self.words, 1)
        ]
        for arc in tree:
            words[arc.dependent - 1].head = arc.head
            words[arc.dependent - 1].deprel = arc.label
        return replace(
            self,
            words=words,
            header="",
            comments=list(self.comments),
            multiword_tokens=[replace(token) for token in self.multiword_tokens],
            empty_nodes=[
                EmptyNode(node, Word("_", deps=format_deps(links)))
                for node, links in incoming.items()
                if node[1]
            ],
        )

    def tokens(self) -> Iterator[Token]:
        starting_at = {token.first: token for token in self.multiword_tokens}
        first = 1
        while first <= len(self.words):
            token = starting_at.get(first) or self.words[first - 1]
            last = token.last if isinstance(token, MultiwordToken) else first
            yield Token(first, last, token.form, "SpaceAfter=No" not in token.misc.split("|"))
            first = last + 1

    def spaces(self) -> list[bool]:
        """Whether a space follows each word. None does inside a multi-word token."""
        spaces = [False] * len(self.words)
        for token in self.tokens():
            spaces[token.last - 1] = token.space_after
        return spaces

    def text(self) -> str:
        """The text as the tokens spell it, with no final space."""
        return "".join(token.form + " " * token.space_after for token in self.tokens()).removesuffix(" ")

    def comment(self, key: str) -> str | None:
        """The value of the first `# key = value` comment; "" for a bare `# key`."""
        for comment in self.comments:
            name, _, value = comment[1:].partition("=")
            if name.strip() == key:
                return value.strip()
        return None

    @property
    def starts_document(self) -> bool:
        return self.comment("newdoc") is not None or self.comment("newdoc id") is not None

    @property
    def starts_paragraph(self) -> bool:
        return (
            self.starts_document
            or self.comment("newpar") is not None
            or self.comment("newpar id") is not None
        )
