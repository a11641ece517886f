"""The enhancer as a spaCy component, for use after any parser that gives UD trees."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Self

import srsly
from spacy.tokens import Doc, Token

from ..extensions.located import store
from ..extensions.storage import ParsedSentence
from ..formats.sentence import Sentence, Word
from ..graph.arcs import Arc
from ..graph.empty_nodes import collapse
from ..graph.labels import STEP_SEPARATOR
from ..versions import reading_weights
from .model import Enhancer, ScoredLinks
from .storage import enhancer_for, from_files, read_enhancer, to_files, write_enhancer
from .tree import is_ud_label


class GraphEnhancer:
    def __init__(self, name: str, lang: str, pretrained: str | None, graph_key: str) -> None:
        self.name = name
        self.graph_key = graph_key
        self._lang, self._pretrained = lang, pretrained

    @cached_property
    def enhancer(self) -> Enhancer:
        """Read on first use, so that a saved pipeline, which sets it, does not need the original folder."""
        return enhancer_for(self._lang, self._pretrained)

    def __call__(self, doc: Doc) -> Doc:
        words = [token for token in doc if not token.text.isspace()]
        self._require_ud_tree(words)
        heads = {token.i: _head(token) for token in words}
        parsed = []
        for tokens in _sentences(heads):
            numbers = {i: number for number, i in enumerate(tokens, 1)}
            sentence = Sentence([_word(doc[i], 0 if heads[i] == i else numbers[heads[i]]) for i in tokens])
            parsed.append(
                ParsedSentence(tokens, sentence.tree(), _scored_arcs(self.enhancer.predict(sentence)))
            )
        store(doc, self.graph_key, parsed)
        return doc

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        write_enhancer(self.enhancer, Path(path))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        self.enhancer = read_enhancer(Path(path))
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps(to_files(self.enhancer))

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        with reading_weights(self.name):
            self.enhancer = from_files(srsly.msgpack_loads(data))
        return self

    def _require_ud_tree(self, words: Sequence[Token]) -> None:
        for token in words:
            if not token.dep:
                raise ValueError(
                    f"{self.name} needs a dependency tree, but token {token.i} ({token.text!r}) has no head. "
                    "Put a parser that gives UD trees before it, or use sadp_parser, which needs none."
                )
            if token.head != token and not is_ud_label(token.dep_) and token.dep_ != "ROOT":
                raise ValueError(
                    f"{self.name} needs UD trees, but token {token.i} ({token.text!r}) has the label "
                    f"{token.dep_!r}, which UD lacks. spaCy's English pipelines use another scheme: "
                    "after those, add sadp_parser instead."
                )


def _head(token: Token) -> int:
    """Whitespace is no node, so a word that hangs on some takes the next head up. A root is its own."""
    return next((above.i for above in token.ancestors if not above.text.isspace()), token.i)


def _sentences(heads: dict[int, int]) -> Iterator[list[int]]:
    """The shortest runs of words that no edge leaves."""
    reach = {i: max(i, head) for i, head in heads.items()}
    for i, head in heads.items():
        reach[head] = max(reach[head], i)
    tokens: list[int] = []
    end = 0
    for i in heads:
        tokens.append(i)
        end = max(end, reach[i])
        if i == end:
            yield tokens
            tokens = []


def _word(token: Token, head: int) -> Word:
    label = "root" if not head else "dep" if token.dep_ == "ROOT" else token.dep_
    return Word(
        token.text,
        token.lemma_ or "_",
        token.pos_ or "_",
        token.tag_ or "_",
        str(token.morph) or "_",
        head,
        label,
    )


def _scored_arcs(links: ScoredLinks) -> list[Arc]:
    """A path through an empty node has the score of its last step."""
    last_steps = {(link.dependent, link.label): score for link, score in links.items() if link.head[1]}
    direct = {(link.head, link.dependent, link.label): score for link, score in links.items()}
    arcs = []
    for arc in collapse(links):
        _, through_empty_node, last = arc.label.rpartition(STEP_SEPARATOR)
        dependent = (arc.dependent, 0)
        score = last_steps[dependent, last] if through_empty_node else direct[(arc.head, 0), dependent, last]
        arcs.append(arc._replace(score=score))
    return arcs
