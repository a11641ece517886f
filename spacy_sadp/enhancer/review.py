"""What an enhancer added to a treebank, in the order in which a person should check it."""

import sqlite3
from collections import Counter
from collections.abc import Iterator, Mapping

from ..formats.deps import format_id
from ..formats.sentence import Sentence
from ..graph.empty_nodes import Link, NodeId
from ..graph.labels import relation_of

COLUMNS = (
    "kind",
    "score",
    "count",
    "label",
    "head",
    "dependent",
    "head_id",
    "dependent_id",
    "sent_id",
    "line",
    "text",
)
_MAX_TEXT = 1000


class Review:
    def __init__(self) -> None:
        # A database with no name spills to a temporary file, so a large treebank is sorted in little memory.
        self._edges = sqlite3.connect("")
        self._edges.execute(
            "CREATE TABLE edges (score, label, head, dependent, head_id, dependent_id, sent_id, line, text)"
        )
        self._labels: Counter[str] = Counter()
        self._basic_labels: set[str] = set()

    def add(self, sentence: Sentence, links: Mapping[Link, float]) -> None:
        self._labels.update(link.label for link in links)
        self._basic_labels.update(word.deprel for word in sentence.words)
        place = (sentence.comment("sent_id") or "", sentence.line, sentence.text()[:_MAX_TEXT])
        rows = [
            (
                score,
                label,
                _form(sentence, head),
                _form(sentence, dependent),
                format_id(head),
                format_id(dependent),
                *place,
            )
            for (head, dependent, label), score in sorted(links.items())
            if not _is_basic(sentence, Link(head, dependent, label))
        ]
        self._edges.executemany("INSERT INTO edges VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)

    def rows(self) -> Iterator[tuple[object, ...]]:
        """Rows of `COLUMNS`: the added edges, least sure first; then the new labels, rarest first."""
        for score, *cells in self._edges.execute("SELECT * FROM edges ORDER BY score, rowid"):
            yield "edge", round(score, 4), "", *cells
        for label, count in sorted(self._labels.items(), key=lambda item: item[::-1]):
            if label not in self._basic_labels:
                yield "label", "", count, label, *[""] * (len(COLUMNS) - 4)

    def __enter__(self) -> "Review":
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._edges.close()
        if isinstance(error, sqlite3.OperationalError):
            raise OSError(
                f"--review: cannot sort the edges in a temporary file ({error}). "
                "Make room, or set TMPDIR to a folder that has some."
            ) from None


def _is_basic(sentence: Sentence, link: Link) -> bool:
    word = sentence.words[link.dependent[0] - 1]
    return (
        not link.dependent[1]
        and link.head == (word.head, 0)
        and (not word.head or relation_of(link.label) == relation_of(word.deprel))
    )


def _form(sentence: Sentence, node: NodeId) -> str:
    return "(elided)" if node[1] else sentence.words[node[0] - 1].form if node[0] else "(root)"
