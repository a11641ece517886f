"""Graphs in `Doc.user_data`, as plain data.

Each sentence is one record, filed like a token extension under the character where it starts, so that spaCy
serializes it and shifts it when Docs are sliced and joined. It names words by character offsets and holds a
fingerprint of its text. Reading trusts only records whose text is still there.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from typing import Any, NamedTuple

from spacy.tokens import Doc

from ..graph.arcs import Arc
from ..graph.index import EdgeIndex
from ..versions import GRAPH_FORMAT, check_format

DEFAULT_KEY = "enhanced"
_PREFIX = "sadp:"


class ParsedSentence(NamedTuple):
    tokens: Sequence[int]  # the Doc index of each word
    tree: Sequence[Arc]  # words are numbered from 1; empty if there is no tree
    graph: Sequence[Arc]


class _Record(NamedTuple):
    format: int
    fingerprint: str
    starts: Sequence[int]  # of each word, in characters from the first
    ends: Sequence[int]
    tree: Sequence[tuple]
    graph: Sequence[tuple]


def stored_keys(doc: Doc) -> list[str]:
    return list(dict.fromkeys(key for key, _ in _entries(doc)))


def entries_of(doc: Doc, key: str) -> list[tuple]:
    """The `user_data` keys that hold one graph."""
    return [entry for found, entry in _entries(doc) if found == key]


def erase(doc: Doc, key: str) -> None:
    for entry in entries_of(doc, key):
        del _user_data(doc)[entry]


def write(doc: Doc, key: str, sentences: Sequence[ParsedSentence]) -> None:
    erase(doc, key)
    text = doc.text
    starts, ends = token_bounds(doc)
    # A Doc without words gets one empty record, which tells it from a Doc that was never parsed.
    for tokens, tree, graph in sentences or [ParsedSentence((), (), ())]:
        origin, end = (starts[tokens[0]], ends[tokens[-1]]) if tokens else (0, 0)
        graph = sorted(graph, key=lambda arc: (arc.dependent, arc.head, arc.label))
        record = _Record(
            GRAPH_FORMAT,
            _fingerprint(text[origin:end]),
            tuple(starts[i] - origin for i in tokens),
            tuple(ends[i] - origin for i in tokens),
            tuple(map(tuple, tree)),
            tuple(map(tuple, graph)),
        )
        # A slice carries its whole Doc's records along. With the content in the name, those cannot
        # overwrite another Doc's when the two are joined.
        name = f"{_PREFIX}{key}:{_fingerprint(repr(_content(record)))}"
        _user_data(doc)["._.", name, origin, None] = tuple(record)


def read(doc: Doc, key: str) -> list[ParsedSentence] | None:
    """The graph on the Doc's present tokens. Raises ValueError if it no longer fits them."""
    entries = entries_of(doc, key)
    if not entries:
        return None
    text = doc.text
    starts, ends = token_bounds(doc)
    sentences: list[ParsedSentence] = []
    covered = 0
    for origin, record in _live_records(doc, entries, text):
        if origin < covered:
            raise _misfit(text, origin, "has two different graphs, from Docs that were sliced and joined")
        _require_blank(text, covered, origin)
        covered = origin + record.ends[-1]
        tokens = [bisect_right(starts, origin + start) - 1 for start in record.starts]
        for token, start, end in zip(tokens, record.starts, record.ends, strict=True):
            if origin + end > ends[token]:
                raise _misfit(text, origin + start, "begins with a word that was split after parsing")
        if sentences and tokens[0] == sentences[-1].tokens[-1]:
            raise _misfit(text, origin, "begins a sentence, but was merged with the one before")
        tree, graph = [Arc(*arc) for arc in record.tree], [Arc(*arc) for arc in record.graph]
        sentences.append(_merged(ParsedSentence(tokens, tree, graph)))
    _require_blank(text, covered, len(text))
    return sentences


def token_bounds(doc: Doc) -> tuple[list[int], list[int]]:
    starts, lengths = doc.to_array(["IDX", "LENGTH"]).reshape(-1, 2).T
    return starts.tolist(), (starts + lengths).tolist()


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
        origin, value = entry[2], _user_data(doc)[entry]
        check_format(value[0], GRAPH_FORMAT, "The graph on this Doc")
        record = _Record(*value)
        if record.ends and origin >= 0:
            end = origin + record.ends[-1]
            if end <= len(text) and _fingerprint(text[origin:end]) == record.fingerprint:
                yield origin, record


def _merged(sentence: ParsedSentence) -> ParsedSentence:
    """Where several words are now one token, it takes over their edges with other words."""
    numbers = {token: number for number, token in enumerate(dict.fromkeys(sentence.tokens), 1)}
    if len(numbers) == len(sentence.tokens):
        return sentence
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


def _content(record: _Record) -> tuple[Any, ...]:
    return record.fingerprint, record.starts, record.ends, [arc[:3] for arc in (*record.tree, *record.graph)]


def _fingerprint(text: str) -> str:
    return blake2b(text.encode("utf-8", "surrogatepass"), digest_size=8).hexdigest()


def _require_blank(text: str, start: int, end: int) -> None:
    if uncovered := text[start:end].lstrip():
        cause = "has no graph: it is only part of a parsed sentence, or was joined on unparsed"
        raise _misfit(text, end - len(uncovered), cause)


def _misfit(text: str, position: int, cause: str) -> ValueError:
    return ValueError(
        f"The graph no longer fits this Doc. The text at character {position} "
        f"({text[position : position + 30]!r}) {cause}. Run the parser on the Doc again."
    )
