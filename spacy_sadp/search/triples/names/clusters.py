"""Names from the coreference clusters that another component has put on the Doc."""

from collections.abc import Iterator

from spacy.tokens import Doc, Span

from ....extensions.span_root import span_root
from ..phrases import with_conjuncts
from ..syntax import Branch, Vertex
from ..text import Text
from .appositions import name_of

# spaCy's coreference component writes these, and single head words under the second before it widens them.
_SPAN_PREFIXES = ("coref_clusters", "coref_head_clusters")
_FASTCOREF = "coref_clusters"


class Clusters:
    def __init__(self, text: Text, clusters: list[list[Span]]) -> None:
        self._text, self._clusters = text, clusters
        self._starting: dict[int, list[tuple[Span, int]]] = {}
        for number, cluster in enumerate(clusters):
            for mention in cluster:
                self._starting.setdefault(mention.start, []).append((mention, number))
        self._names: dict[int, Branch | None] = {}

    def name(self, argument: Span) -> Branch | None:
        """The best mention of what the argument refers to: its first name, or else its first noun."""
        root = argument.root.i
        for start in dict.fromkeys((argument.start, root)):
            for mention, number in self._starting.get(start, ()):
                head = self._head(mention)
                if head and head.token.i == root and not _is_list(head, mention):
                    if number not in self._names:
                        self._names[number] = self._best(self._clusters[number])
                    best = self._names[number]
                    return best if best and (head.pos == "PRON" or best.word.pos == "PROPN") else None
        return None

    def _head(self, mention: Span) -> Vertex | None:
        root = span_root(self._text.located.sentences, mention.start, mention.end)
        return None if root is None else self._text.word_at(root)

    def _best(self, cluster: list[Span]) -> Branch | None:
        noun = None
        for mention in sorted(cluster, key=lambda span: span.start):
            head = self._head(mention)
            if head is None or head.pos not in ("NOUN", "PROPN"):
                continue
            link = with_conjuncts(head) if _is_list(head, mention) else Branch(head, "nsubj", "nsubj", None)
            if (name := name_of(link)).word.pos == "PROPN":
                return name
            noun = noun or name
        return noun


def clusters_of(text: Text) -> Clusters | None:
    """None if no coreference component has left anything on the Doc."""
    doc = text.doc
    for prefix in _SPAN_PREFIXES:
        if groups := [list(group) for key, group in doc.spans.items() if key.startswith(prefix)]:
            return Clusters(text, groups)
    offsets = doc._.get(_FASTCOREF) if Doc.has_extension(_FASTCOREF) else None
    return None if offsets is None else Clusters(text, [list(_spans(doc, cluster)) for cluster in offsets])


def _spans(doc: Doc, cluster: list[tuple[int, int]]) -> Iterator[Span]:
    for start, end in filter(None, cluster):
        if span := doc.char_span(start, end, alignment_mode="expand"):
            yield span


def _is_list(head: Vertex, mention: Span) -> bool:
    return any(one.token.i < mention.end for one in head.dependents("conj"))
