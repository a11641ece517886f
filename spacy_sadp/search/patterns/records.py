"""Matches as JSON and as flat records."""

from collections.abc import Sequence
from typing import Any, Protocol

from ...graph.arcs import Arc
from .results import Found
from .sentence_graph import SentenceGraph


class Named(Protocol):
    node_names: tuple[str, ...]
    edge_names: tuple[str, ...]


def match_json(graph: SentenceGraph, pattern: Named, found: Found, *, in_sentence: bool) -> dict[str, Any]:
    """in_sentence: count tokens and characters from the start of the sentence, not of the Doc."""
    first = graph.place(graph.words[0])
    index, origin = (first.i, first.start) if in_sentence else (0, 0)

    def word(number: int) -> dict[str, Any]:
        i, start, end, text = graph.place(number)
        return {"i": i - index, "start": start - origin, "end": end - origin, "text": text}

    def edge(arc: Arc) -> dict[str, Any]:
        return {
            "head": word(arc.head),
            "dependent": word(arc.dependent),
            "label": arc.label,
            "score": arc.score,
        }

    start = first.start - origin
    return {
        "sentence": {"start": start, "end": start + len(graph.text), "text": graph.text},
        "root": word(found.words[0]),
        "nodes": {
            name: word(found.nodes[name]) if name in found.nodes else None for name in pattern.node_names
        },
        "edges": {
            name: edge(found.edges[name]) if name in found.edges else None for name in pattern.edge_names
        },
        "words": list(map(word, found.words)),
    }


class Columns:
    """The fields of a record. A name that clashes with an earlier field gets a `_` after it."""

    def __init__(self, pattern: Named, leading: Sequence[str]) -> None:
        names = dict.fromkeys([*leading, "match", "match_start", "match_end", "sentence"])
        groups = [(name, ("", "_start", "_end")) for name in map(str, pattern.node_names)]
        for name, endings in groups + [(name, ("",)) for name in pattern.edge_names]:
            while any(name + ending in names for ending in endings):
                name += "_"
            names |= dict.fromkeys(name + ending for ending in endings)
        del names["sentence"]
        self.names = [*names, "sentence"]

    def record(self, leading: Sequence[Any], match: dict[str, Any]) -> dict[str, Any]:
        words = [match["root"], *match["nodes"].values()]
        cells = [word and word[field] for word in words for field in ("text", "start", "end")]
        labels = [edge and edge["label"] for edge in match["edges"].values()]
        return dict(zip(self.names, [*leading, *cells, *labels, match["sentence"]["text"]], strict=True))
