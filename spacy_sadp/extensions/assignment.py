"""What users may assign as a graph, checked and sorted into sentences."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from numbers import Integral
from typing import Any, NamedTuple

from spacy.tokens import Doc, Token

from ..graph.arcs import Arc
from ..versions import GRAPH_FORMAT, check_format
from . import storage
from .edge import Edge
from .graph import EnhancedGraph
from .storage import ParsedSentence
from .words import DocWords


class _DocEdge(NamedTuple):
    head: int | None
    dependent: int
    label: str
    score: float | None = None


def assigned_sentences(doc: Doc, key: str, value: Any) -> list[ParsedSentence]:
    """JSON and whole graphs bring their sentences and tree. Edges and triples keep those of the graph that
    they replace, or else take the Doc's.
    """
    if isinstance(value, Mapping):
        return _from_json(doc, value)
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        raise TypeError(
            f"A graph is made of edges or (head, dependent, label) triples, or is the result of to_json(), "
            f"not {type(value).__name__}."
        )
    edges = [_checked(doc, item) for item in value]
    if isinstance(value, EnhancedGraph):
        tree = [_checked(doc, edge) for edge in value.tree]
        return _sentences(doc, [span.start for span in value.sentences], tree, edges)
    return _sentences(doc, *_present_structure(doc, key), edges)


def _present_structure(doc: Doc, key: str) -> tuple[list[int], list[_DocEdge]]:
    # A graph that no longer fits its Doc can still be replaced.
    with suppress(ValueError):
        if old := storage.read(doc, key):
            return [sentence.tokens[0] for sentence in old], [
                _DocEdge(
                    tokens[arc.head - 1] if arc.head else None,
                    tokens[arc.dependent - 1],
                    arc.label,
                    arc.score,
                )
                for tokens, tree, _ in old
                for arc in tree
            ]
    starts = [token.i for token in doc if token.is_sent_start]
    words = [token for token in doc if not token.text.isspace()]
    if not all(token.dep and not token.head.text.isspace() for token in words):
        return starts, []
    return starts, [
        _DocEdge(None, token.i, "root")
        if token.head.i == token.i
        else _DocEdge(token.head.i, token.i, token.dep_)
        for token in words
    ]


def _checked(doc: Doc, item: Any) -> _DocEdge:
    if isinstance(item, Edge):
        item = (item.head, item.dependent, item.label)
    if not isinstance(item, tuple | list) or len(item) != 3:
        raise TypeError(f"{item!r} is not an Edge or a (head, dependent, label) triple.")
    head, dependent, label = item
    if not isinstance(label, str) or not label or "|" in label or any(map(str.isspace, label)):
        raise ValueError(
            f"The edge {item!r} needs a label that is text without spaces or `|`, as its third part."
        )
    return _DocEdge(None if head is None else _index(doc, head, item), _index(doc, dependent, item), label)


def _index(doc: Doc, word: Any, edge: Any) -> int:
    if isinstance(word, bool) or not isinstance(word, Token | Integral):
        raise TypeError(f"The edge {edge!r} names {word!r}. Give a token or its index, or None for the root.")
    index = word.i if isinstance(word, Token) else int(word)
    if not 0 <= index < len(doc):
        raise ValueError(
            f"The edge {edge!r} names token {index}, but the Doc has {len(doc)}, counted from 0."
        )
    if isinstance(word, Token) and (word.idx, word.text) != (doc[index].idx, doc[index].text):
        raise ValueError(
            f"The edge {edge!r} names a token of another Doc. Give tokens of this one, or indices."
        )
    if doc[index].text.isspace():
        raise ValueError(
            f"The edge {edge!r} names token {index}, which is whitespace. Only words have edges."
        )
    return index


def _from_json(doc: Doc, data: Mapping[str, Any]) -> list[ParsedSentence]:
    starts, _ = storage.token_bounds(doc)

    def index(word: Mapping[str, Any]) -> int:
        found = bisect_right(starts, word["start"]) - 1
        if found < 0 or (doc[found].idx, doc[found].text) != (word["start"], word["text"]):
            raise ValueError(
                f"The graph has the word {word['text']!r} at character {word['start']}, but this Doc has no "
                "such token there. Assign it to a Doc with the same text and tokens."
            )
        return found

    def edge(item: Mapping[str, Any]) -> _DocEdge:
        head = None if item["head"] is None else index(item["head"])
        score = None if item["score"] is None else float(item["score"])
        return _checked(doc, (head, index(item["dependent"]), item["label"]))._replace(score=score)

    try:
        check_format(data["format"], GRAPH_FORMAT, "The assigned graph")
        firsts = [bisect_right(starts, sentence["start"]) - 1 for sentence in data["sentences"]]
        return _sentences(doc, firsts, list(map(edge, data["tree"])), list(map(edge, data["edges"])))
    except KeyError as error:
        raise ValueError(
            f"The assigned graph lacks the field {error}. Give the result of to_json()."
        ) from None


def _sentences(
    doc: Doc, starts: Sequence[int], tree: Sequence[_DocEdge], graph: Sequence[_DocEdge]
) -> list[ParsedSentence]:
    """Sentences that an edge joins become one."""
    tokens = DocWords(doc).tokens
    reach = list(range(len(doc)))
    for edge in (*tree, *graph):
        if edge.head is not None:
            first, last = sorted((edge.head, edge.dependent))
            reach[first] = max(reach[first], last)
    starts = sorted(starts)
    groups: list[list[int]] = []
    place: dict[int, tuple[int, int]] = {}
    reached = -1
    for token in tokens:
        if not groups or (
            token > reached and bisect_right(starts, token) > bisect_right(starts, groups[-1][-1])
        ):
            groups.append([])
        groups[-1].append(token)
        place[token] = (len(groups) - 1, len(groups[-1]))
        reached = max(reached, reach[token])

    def by_sentence(edges: Sequence[_DocEdge]) -> list[list[Arc]]:
        arcs: list[list[Arc]] = [[] for _ in groups]
        for head, dependent, label, score in {edge[:3]: edge for edge in edges}.values():
            sentence, number = place[dependent]
            arcs[sentence].append(Arc(0 if head is None else place[head][1], number, label, score))
        return arcs

    sentences = []
    for group, basic, enhanced in zip(groups, by_sentence(tree), by_sentence(graph), strict=True):
        basic.sort(key=lambda arc: arc.dependent)
        whole = [arc.dependent for arc in basic] == list(range(1, len(group) + 1))
        sentences.append(ParsedSentence(group, basic if whole else [], enhanced))
    return sentences
