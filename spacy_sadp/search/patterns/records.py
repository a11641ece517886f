"""Matches as JSON and as flat records."""

from collections.abc import Sequence
from typing import Protocol, TypedDict

from ...graph.arcs import Arc
from .results import Found
from .sentence_graph import SentenceGraph

_TAGS = ("lemma", "upos", "tag")

Cell = str | int | None
# A word's place, text and tags, or a sentence's place and text.
SpanJson = dict[str, Cell]


class EdgeJson(TypedDict):
    head: SpanJson
    dependent: SpanJson
    label: str
    score: float | None


class MatchJson(TypedDict):
    sentence: SpanJson
    root: SpanJson
    nodes: dict[str, SpanJson | None]
    edges: dict[str, EdgeJson | None]
    words: list[SpanJson]


class Named(Protocol):
    node_names: tuple[str, ...]
    edge_names: tuple[str, ...]


def match_json(graph: SentenceGraph, pattern: Named, found: Found, *, in_sentence: bool) -> MatchJson:
    """in_sentence: count tokens and characters from the start of the sentence, not of the Doc."""
    first = graph.place(graph.words[0])
    index, origin = (first.i, first.start) if in_sentence else (0, 0)

    def word(number: int) -> SpanJson:
        place = graph.place(number)
        return place._replace(i=place.i - index, start=place.start - origin, end=place.end - origin)._asdict()

    def edge(arc: Arc) -> EdgeJson:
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

    def __init__(self, pattern: Named, leading: Sequence[str], trailing: Sequence[str] = ()) -> None:
        names = dict.fromkeys([*leading, "match", "match_start", "match_end", "sentence"])

        def add(name: str, endings: Sequence[str] = ("",)) -> str:
            while any(name + ending in names for ending in endings):
                name += "_"
            names.update(dict.fromkeys(name + ending for ending in endings))
            return name

        words = ["match", *(add(str(name), ("", "_start", "_end")) for name in pattern.node_names)]
        for name in pattern.edge_names:
            add(name)
        names["sentence"] = names.pop("sentence")
        # Programs may count the columns up to here, so the rest come after them.
        for name in [*(f"{word}_{tag}" for word in words for tag in _TAGS), *trailing]:
            add(name)
        self.names = list(names)

    def record(
        self, leading: Sequence[Cell], match: MatchJson, trailing: Sequence[Cell] = ()
    ) -> dict[str, Cell]:
        words = [match["root"], *match["nodes"].values()]
        places = [word[field] if word else None for word in words for field in ("text", "start", "end")]
        labels = [edge["label"] if edge else None for edge in match["edges"].values()]
        tags = [word[tag] if word else None for word in words for tag in _TAGS]
        cells = [*leading, *places, *labels, match["sentence"]["text"], *tags, *trailing]
        return dict(zip(self.names, cells, strict=True))
