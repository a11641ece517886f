"""Graphs in `Doc.user_data`, as plain data.

Each sentence is one record, filed like a token extension under the character where it starts, so that spaCy
serializes it and shifts it when Docs are sliced and joined. It names words by character offsets and holds a
fingerprint of its text. Reading trusts only records whose text is still there.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from typing import Any, NamedTuple, Self

import numpy as np
from spacy.tokens import Doc

from ..graph.arcs import Arc
from ..graph.index import EdgeIndex
from ..graph.packed import ENDS, PackedArcs
from ..versions import RECORD_FORMAT, check_format

DEFAULT_KEY = "enhanced"
_PREFIX = "sadp:"


class ParsedSentence(NamedTuple):
    tokens: Sequence[int]  # the Doc index of each word
    tree: Sequence[Arc]  # words are numbered from 1; empty if there is no tree
    graph: Sequence[Arc]

    def packed(self) -> "PackedSentence":
        graph = sorted(self.graph, key=lambda arc: (arc.dependent, arc.head, arc.label))
        return PackedSentence(self.tokens, PackedArcs.of(self.tree), PackedArcs.of(graph))


class PackedSentence(NamedTuple):
    tokens: Sequence[int]
    tree: PackedArcs
    graph: PackedArcs  # ordered by dependent, head and label

    def unpacked(self) -> ParsedSentence:
        return ParsedSentence(self.tokens, self.tree.arcs(), self.graph.arcs())


class _Record(NamedTuple):
    format: int
    fingerprint: str
    spans: bytes  # each word's start and end, in characters from the first
    tree: Sequence[Any]  # the fields of `PackedArcs`
    graph: Sequence[Any]

    @classmethod
    def of(cls, value: Sequence[Any]) -> Self:
        """From any format. Format 1 has a number for each start and end, and a tuple for each edge."""
        check_format(value[0], RECORD_FORMAT, "The graph on this Doc")
        if value[0] == RECORD_FORMAT:
            return cls(*value)
        _, fingerprint, starts, ends, *parts = value
        tree, graph = (PackedArcs.of([Arc(*arc) for arc in part]) for part in parts)
        return cls(RECORD_FORMAT, fingerprint, np.array([starts, ends], ENDS).T.tobytes(), tree, graph)

    @property
    def length(self) -> int:
        return int.from_bytes(self.spans[-ENDS.itemsize :], "little")


def stored_keys(doc: Doc) -> list[str]:
    return list(dict.fromkeys(key for key, _ in _entries(doc)))


def entries_of(doc: Doc, key: str) -> list[tuple]:
    """The `user_data` keys that hold one graph."""
    return [entry for found, entry in _entries(doc) if found == key]


def erase(doc: Doc, key: str) -> None:
    for entry in entries_of(doc, key):
        del _user_data(doc)[entry]


def write(doc: Doc, key: str, sentences: Sequence[PackedSentence]) -> None:
    erase(doc, key)
    text, spans, nothing = doc.text, _spans(doc), PackedArcs.of(())
    # A Doc without words gets one empty record, which tells it from a Doc that was never parsed.
    for tokens, tree, graph in sentences or [PackedSentence((), nothing, nothing)]:
        origin, end = (spans.item(tokens[0], 0), spans.item(tokens[-1], 1)) if tokens else (0, 0)
        own, fingerprint = _relative(spans, tokens, origin), _fingerprint(text[origin:end])
        # A slice carries its whole Doc's records along. With the content in the name, those cannot
        # overwrite another Doc's when the two are joined.
        content = _fingerprint(
            "\t".join((fingerprint, *tree.labels, *graph.labels)), own + tree.ends + graph.ends
        )
        record = RECORD_FORMAT, fingerprint, own, tuple(tree), tuple(graph)
        _user_data(doc)["._.", f"{_PREFIX}{key}:{content}", origin, None] = record


def read(doc: Doc, key: str) -> list[ParsedSentence] | None:
    """The graph on the Doc's present tokens. Raises ValueError if it no longer fits them."""
    sentences = read_packed(doc, key)
    return None if sentences is None else [sentence.unpacked() for sentence in sentences]


def read_packed(doc: Doc, key: str, text: str | None = None) -> list[PackedSentence] | None:
    """text: the Doc's, which is slow to get."""
    entries = entries_of(doc, key)
    if not entries:
        return None
    text, spans = doc.text if text is None else text, _spans(doc)
    starts = spans[:, 0].tolist()
    sentences: list[PackedSentence] = []
    covered = 0
    for origin, record in _live_records(doc, entries, text):
        if origin < covered:
            raise _misfit(text, origin, "has two different graphs, from Docs that were sliced and joined")
        _require_blank(text, covered, origin)
        covered, first = origin + record.length, bisect_right(starts, origin) - 1
        tokens = range(first, first + len(record.spans) // (2 * ENDS.itemsize))
        sentence = PackedSentence(tokens, PackedArcs(*record.tree), PackedArcs(*record.graph))
        if _relative(spans, tokens, origin) != record.spans:
            sentence = _on_other_tokens(sentence, np.frombuffer(record.spans, ENDS) + origin, spans, text)
        if sentences and first == sentences[-1].tokens[-1]:
            raise _misfit(text, origin, "begins a sentence, but was merged with the one before")
        sentences.append(sentence)
    _require_blank(text, covered, len(text))
    return sentences


def _on_other_tokens(
    sentence: PackedSentence, words: np.ndarray, spans: np.ndarray, text: str
) -> PackedSentence:
    """For one with whitespace between its words, or merged words. words: their starts and ends in turn."""
    tokens = np.searchsorted(spans[:, 0], words[::2], side="right") - 1
    if (is_split := words[1::2] > spans[tokens, 1]).any():
        raise _misfit(text, words[::2][is_split].item(0), "begins with a word that was split after parsing")
    sentence = sentence._replace(tokens=tokens.tolist())
    return sentence if np.diff(tokens).all() else _merged(sentence.unpacked()).packed()


def _spans(doc: Doc) -> np.ndarray:
    """(tokens, 2): the characters where each starts and ends."""
    return doc.to_array(["IDX", "LENGTH"]).reshape(-1, 2).cumsum(1, dtype=ENDS)


def _relative(spans: np.ndarray, tokens: Sequence[int], origin: int) -> bytes:
    is_run = tokens and tokens[-1] - tokens[0] + 1 == len(tokens)
    return (spans[slice(tokens[0], tokens[-1] + 1) if is_run else list(tokens)] - origin).tobytes()


def token_bounds(doc: Doc) -> tuple[list[int], list[int]]:
    starts, ends = _spans(doc).T.tolist()
    return starts, ends


def _user_data(doc: Doc) -> dict[Any, Any]:
    """spaCy types the keys as strings, though its own extensions use tuples."""
    return doc.user_data


def _entries(doc: Doc) -> Iterator[tuple[str, tuple]]:
    return graph_entries(doc.user_data)


def graph_entries(entries: Iterable[object]) -> Iterator[tuple[str, tuple]]:
    """Those of some `user_data` keys that hold a graph, each after the graph's key."""
    for entry in entries:
        if isinstance(entry, tuple) and len(entry) == 4 and str(entry[1]).startswith(_PREFIX):
            yield entry[1][len(_PREFIX) :].rpartition(":")[0], entry


def _live_records(doc: Doc, entries: Sequence[tuple], text: str) -> Iterator[tuple[int, _Record]]:
    for entry in sorted(entries, key=lambda entry: entry[2]):
        origin, record = entry[2], _Record.of(_user_data(doc)[entry])
        if record.spans and origin >= 0:
            end = origin + record.length
            if end <= len(text) and _fingerprint(text[origin:end]) == record.fingerprint:
                yield origin, record


def _merged(sentence: ParsedSentence) -> ParsedSentence:
    """Where several words are now one token, it takes over their edges with other words."""
    numbers = {token: number for number, token in enumerate(dict.fromkeys(sentence.tokens), 1)}
    node = [0, *(numbers[token] for token in sentence.tokens)]

    def moved(arcs: Sequence[Arc]) -> Iterator[Arc]:
        for arc in arcs:
            if node[arc.head] != node[arc.dependent]:
                yield arc._replace(head=node[arc.head], dependent=node[arc.dependent])

    # Later entries win: the head of the word nearest the root, and the best score of equal edges.
    depth = EdgeIndex(len(sentence.tokens), sentence.tree).depths()
    tree = {arc.dependent: arc for arc in moved(sorted(sentence.tree, key=lambda arc: -depth[arc.dependent]))}
    by_score = sorted(sentence.graph, key=lambda arc: arc.score or 0.0)
    graph = {(arc.dependent, arc.head, arc.label): arc for arc in moved(by_score)}
    return ParsedSentence(list(numbers), [tree[i] for i in sorted(tree)], [graph[i] for i in sorted(graph)])


def _fingerprint(text: str, more: bytes = b"") -> str:
    return blake2b(text.encode("utf-8", "surrogatepass") + more, digest_size=8).hexdigest()


def _require_blank(text: str, start: int, end: int) -> None:
    if uncovered := text[start:end].lstrip():
        cause = "has no graph: it is only part of a parsed sentence, or was joined on unparsed"
        raise _misfit(text, end - len(uncovered), cause)


def _misfit(text: str, position: int, cause: str) -> ValueError:
    return ValueError(
        f"The graph no longer fits this Doc. The text at character {position} "
        f"({text[position : position + 30]!r}) {cause}. Run the parser on the Doc again."
    )
