"""A CoNLL-U sentence, searched as it is. Making a Doc of each would take longer than the search."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise
from operator import attrgetter

from ...formats.deps import parse_deps
from ...formats.entities import read_entities
from ...formats.sentence import Sentence, Word
from ...graph.arcs import Arc
from .sentence_graph import Place, SentenceGraph

_COLUMNS = {"lemma": "lemma", "tag": "xpos", "upos": "upos", "morph": "feats", "dep": "deprel"}


class TreebankGraph(SentenceGraph):
    def __init__(self, sentence: Sentence) -> None:
        self._sentence = sentence
        self.words = range(1, len(sentence.words) + 1)

    def _read_arcs(self) -> Sequence[Arc]:
        if self._sentence.empty_nodes:
            return self._sentence.graph()
        words = enumerate(self._sentence.words, 1)
        return [Arc(head, number, label) for number, word in words for head, label in _heads(word.deps)]

    def values(self, attribute: str) -> Sequence[str | None]:
        words = self._sentence.words
        match attribute:
            case "word":
                return [word.form for word in words]
            case "lower":
                return [word.form.lower() for word in words]
            case "idx":
                return list(map(str, self.words))
            case "ner":
                return [entity or "O" for entity in self._entities()]
            case "ent_type":
                return self._entities()
            case "lemma":
                return list(map(_lemma, words))
        return [None if value == "_" else value for value in map(attrgetter(_COLUMNS[attribute]), words)]

    def has(self, attribute: str) -> bool:
        if attribute in ("ner", "ent_type"):
            return read_entities(self._sentence) is not None
        return any(self.values(attribute))

    def place(self, word: int) -> Place:
        start, end = self._layout[1][word - 1]
        row = self._sentence.words[word - 1]
        upos, tag = (None if column == "_" else column for column in (row.upos, row.xpos))
        return Place(word - 1, start, end, row.form, _lemma(row), upos, tag)

    @property
    def tree(self) -> Sequence[Arc]:
        return self._sentence.tree()

    @property
    def text(self) -> str:
        return self._layout[0]

    def _entities(self) -> list[str | None]:
        labels: list[str | None] = [None] * len(self.words)
        for start, end, label in read_entities(self._sentence) or ():
            labels[start:end] = [label] * (end - start)
        return labels

    @cached_property
    def _layout(self) -> tuple[str, list[tuple[int, int]]]:
        """The text and each word's offsets. Words that do not spell their token ("du") each cover it."""
        text = ""
        offsets = []
        for first, last, form, space_after in self._sentence.tokens():
            start = len(text)
            if first == last:
                offsets.append((start, start + len(form)))
            else:
                parts = [word.form for word in self._sentence.words[first - 1 : last]]
                spelled = pairwise(accumulate(map(len, parts), initial=start))
                offsets += spelled if "".join(parts) == form else [(start, start + len(form))] * len(parts)
            text += form + " " * space_after
        return text[: offsets[-1][1]], offsets


def _lemma(word: Word) -> str | None:
    return None if word.lemma == "_" != word.form else word.lemma


@lru_cache(maxsize=1 << 14)
def _heads(deps: str) -> list[tuple[int, str]]:
    """A treebank repeats the same few thousand columns."""
    return sorted({(link.head[0], link.label) for link in parse_deps(deps, (0, 0))})
