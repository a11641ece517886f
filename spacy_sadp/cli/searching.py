"""The matches of one pattern in a command's input."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from ..formats.errors import place
from ..formats.sentence import Sentence
from ..formats.text import Passage
from ..search.patterns.attributes import needs_doc, way_to_get
from ..search.patterns.labels import KnownLabels
from ..search.patterns.results import Found
from ..search.patterns.semgrex import SemgrexPattern
from ..search.patterns.sentence_graph import SentenceGraph
from ..search.patterns.treebank_graph import TreebankGraph
from .escaping import visible
from .options import InputOptions
from .output import is_terminal
from .sources import Location, Piece

if TYPE_CHECKING:
    from .documents import DocumentReader

# Many sentences have none of these, so only the whole input can be said to lack them.
_SPARSE = ("morph", "ner", "ent_type")


class Hit(NamedTuple):
    location: Location
    sent_id: str | None
    graph: SentenceGraph
    found: Found


class CorpusSearch:
    """Imports spaCy only for input that must be parsed, and for attributes that CoNLL-U does not hold."""

    def __init__(self, pattern: SemgrexPattern, options: InputOptions, counted: Sequence[str] = ()) -> None:
        """counted: attributes that will be read from the matches, and so must be there too."""
        self._pattern, self._options = pattern, options
        self._attributes = list(dict.fromkeys([*pattern.attributes, *counted]))
        self._needs_docs = options.pipeline is not None or any(map(needs_doc, self._attributes))
        self._seen: set[tuple] = set()
        self._warned: set[str] = set()
        self._unseen: list[str] | None = None

    def hits(self, pieces: Iterable[Piece]) -> Iterator[Hit]:
        self._warn(self._pattern.doubts)
        # Text from all files is one run, so that small files share a batch. Each treebank is checked alone.
        for treebank, run in groupby(pieces, lambda piece: piece.has_graph() and piece.source):
            if not treebank:
                self._warn(self._pattern.label_doubts(self._model_labels))
                graphs = self._doc_graphs(run)
            elif self._needs_docs:
                graphs = self._doc_graphs(self._checking_labels(run))
            else:
                graphs = self._treebank_graphs(self._checking_labels(run))
            yield from self._matches(graphs)
        if self._unseen:
            raise self._lacking(self._unseen[0], "the input")

    def _matches(self, graphs: Iterable[tuple[Piece, Location, SentenceGraph]]) -> Iterator[Hit]:
        if self._unseen is None:
            self._unseen = [attribute for attribute in self._attributes if attribute in _SPARSE]
        dense = [attribute for attribute in self._attributes if attribute not in _SPARSE]
        for piece, location, graph in graphs:
            self._unseen = [attribute for attribute in self._unseen if not graph.has(attribute)]
            # In running text, entities come from a pipeline, which marks every Doc or none.
            if isinstance(piece.content, Passage):
                dense += [attribute for attribute in self._unseen if attribute != "morph"]
            while dense:
                if not graph.has(attribute := dense.pop()):
                    raise self._lacking(attribute, place(location.source, location.line))
            try:
                matches = self._pattern.search(graph, self._seen)
            except ValueError as error:
                raise ValueError(f"{location} {error}") from None
            if matches:
                sent_id = piece.content.comment("sent_id") if isinstance(piece.content, Sentence) else None
                yield from (Hit(location, sent_id, graph, found) for found in matches)

    def _treebank_graphs(self, pieces: Iterable[Piece]) -> Iterator[tuple[Piece, Location, SentenceGraph]]:
        for piece in pieces:
            assert isinstance(piece.content, Sentence)
            yield piece, piece.location(), TreebankGraph(piece.content)

    def _doc_graphs(self, pieces: Iterable[Piece]) -> Iterator[tuple[Piece, Location, SentenceGraph]]:
        from ..extensions.storage import DEFAULT_KEY
        from ..search.patterns.doc_graph import graphs_of
        from .documents import Document
        from .progress import with_progress

        documents = self._reader.read(pieces)
        if not is_terminal(self._options.output):
            documents = with_progress(documents, Document.size)
        for doc, piece in documents:
            for graph in graphs_of(doc, DEFAULT_KEY):
                yield piece, piece.location(graph.span.start_char), graph

    def _lacking(self, attribute: str, owner: str) -> ValueError:
        if attribute in self._pattern.attributes:
            return self._pattern.lacking(attribute, owner)
        return ValueError(f"--count-by names {attribute}, which {owner} lacks. {way_to_get(attribute)}.")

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
            parsers[0].inventory.graph_labels, f"the model {self._options.stored_model().name}", complete=True
        )

    def _warn(self, doubts: Iterable[str]) -> None:
        for doubt in doubts:
            if doubt not in self._warned:
                self._warned.add(doubt)
                print("Warning:", visible(doubt, keep="\n"), file=sys.stderr)
