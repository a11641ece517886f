"""The matches of one pattern in a command's input."""

import sys
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from ..formats.faults import has_graph
from ..formats.sentence import Sentence
from ..search.patterns.attributes import needs_doc
from ..search.patterns.labels import KnownLabels
from ..search.patterns.results import Found
from ..search.patterns.semgrex import SemgrexPattern
from ..search.patterns.sentence_graph import SentenceGraph
from ..search.patterns.treebank_graph import TreebankGraph
from .escaping import visible
from .options import InputOptions
from .output import is_terminal
from .sources import Piece

if TYPE_CHECKING:
    from .documents import DocumentReader

# Many sentences have none of these, so only the whole input can be said to lack them.
_SPARSE = ("morph", "ner", "ent_type")


class Hit(NamedTuple):
    source: str
    line: int
    sent_id: str | None
    graph: SentenceGraph
    found: Found


class CorpusSearch:
    """Imports spaCy only for input that must be parsed, and for attributes that CoNLL-U does not hold."""

    def __init__(self, pattern: SemgrexPattern, options: InputOptions) -> None:
        self._pattern, self._options = pattern, options
        self._needs_docs = options.pipeline is not None or any(map(needs_doc, pattern.attributes))
        self._seen: set[tuple] = set()
        self._warned: set[str] = set()
        self._unseen: list[str] | None = None

    def hits(self, pieces: Iterable[Piece]) -> Iterator[Hit]:
        self._warn(self._pattern.doubts)
        for (source, annotated), run in groupby(pieces, lambda piece: (piece.source, _has_graph(piece))):
            if not annotated:
                self._warn(self._pattern.label_doubts(self._model_labels))
                yield from self._in_docs(run)
            elif self._needs_docs:
                yield from self._in_docs(self._checking_labels(run))
            else:
                yield from self._in_treebank(source, self._checking_labels(run))
        if self._unseen:
            raise self._pattern.lacking(self._unseen[0], "the input")

    def _in_treebank(self, source: str, pieces: Iterable[Piece]) -> Iterator[Hit]:
        if self._unseen is None:
            self._unseen = [attribute for attribute in self._pattern.attributes if attribute in _SPARSE]
        dense = [attribute for attribute in self._pattern.attributes if attribute not in _SPARSE]
        for piece in pieces:
            sentence = piece.content
            assert isinstance(sentence, Sentence)
            graph = TreebankGraph(sentence)
            while dense:
                if not graph.has(attribute := dense.pop()):
                    raise self._pattern.lacking(attribute, f"{source}:{sentence.line}")
            self._unseen = [attribute for attribute in self._unseen if not graph.has(attribute)]
            for found in self._pattern.search(graph, self._seen):
                yield Hit(source, sentence.line, sentence.comment("sent_id"), graph, found)

    def _in_docs(self, pieces: Iterable[Piece]) -> Iterator[Hit]:
        from ..extensions.storage import DEFAULT_KEY
        from ..search.patterns.doc_graph import graphs_of
        from .documents import Document
        from .progress import with_progress

        documents = self._reader.read(pieces)
        for doc, (source, _, content, _) in (
            documents if is_terminal(self._options.output) else with_progress(documents, Document.size)
        ):
            graphs = graphs_of(doc, DEFAULT_KEY)
            text, sent_id = (
                ("", content.comment("sent_id")) if isinstance(content, Sentence) else (doc.text, None)
            )
            for graph, matches in zip(graphs, self._pattern.search_doc(graphs, self._seen), strict=True):
                line = content.line + text.count("\n", 0, graph.span.start_char)
                yield from (Hit(source, line, sent_id, graph, found) for found in matches)

    def _checking_labels(self, pieces: Iterable[Piece]) -> Iterator[Piece]:
        """A treebank may follow an older scheme, so a label is in doubt only if it never occurs."""
        if not self._pattern.label_doubts(KnownLabels()):
            yield from pieces
            return
        labels: set[str] = set()
        for piece in pieces:
            assert isinstance(piece.content, Sentence)
            labels.update(arc.label for arc in piece.content.graph())
            yield piece
        self._warn(self._pattern.label_doubts(KnownLabels(labels)))

    @cached_property
    def _reader(self) -> "DocumentReader":
        from .documents import DocumentReader

        return DocumentReader(self._options)

    @cached_property
    def _model_labels(self) -> KnownLabels:
        from ..pipeline.parser import GraphParser

        parsers = [pipe for _, pipe in self._reader.nlp.pipeline if isinstance(pipe, GraphParser)]
        return KnownLabels(
            parsers[0].inventory.graph_labels, f"the model {self._options.model}", complete=True
        )

    def _warn(self, doubts: Iterable[str]) -> None:
        for doubt in doubts:
            if doubt not in self._warned:
                self._warned.add(doubt)
                print("Warning:", visible(doubt, keep="\n"), file=sys.stderr)


def _has_graph(piece: Piece) -> bool:
    return isinstance(piece.content, Sentence) and has_graph(piece.content)
