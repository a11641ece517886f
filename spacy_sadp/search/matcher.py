"""GraphMatcher: patterns over enhanced graphs, with the interface of spaCy's matchers."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from typing import Any, NamedTuple, TypeVar

from spacy.tokens import Doc, Span, Token
from spacy.vocab import Vocab

from ..extensions.storage import DEFAULT_KEY
from .patterns.dependency_patterns import DependencyPattern
from .patterns.doc_graph import DocGraph, graphs_of
from .patterns.labels import KnownLabels, default_labels
from .patterns.match import Match, Matches
from .patterns.results import Found
from .patterns.semgrex import SemgrexPattern

Pattern = str | list[dict[str, Any]]
Callback = Callable[["GraphMatcher", Doc, int, list[tuple[int, list[int]]]], object]
Default = TypeVar("Default")


class _Rule(NamedTuple):
    key: str | int
    written: list[Pattern]
    compiled: list[SemgrexPattern | DependencyPattern]
    on_match: Callback | None


class GraphMatcher:
    """Finds Semgrex patterns and DependencyMatcher patterns in `doc._.enhanced_deps`.

    validate: check DependencyMatcher patterns against spaCy's schema.
    graph_key: search this one of `doc._.graphs`.
    labels: what the parser can give (its `labels`), so that a pattern on any other gets a warning.
    """

    def __init__(
        self,
        vocab: Vocab,
        *,
        validate: bool = False,
        graph_key: str = DEFAULT_KEY,
        labels: Iterable[str] | None = None,
    ) -> None:
        if not isinstance(vocab, Vocab):
            raise TypeError(f"GraphMatcher takes nlp.vocab, not {type(vocab).__name__}.")
        self.vocab = vocab
        self._validate, self._graph_key = validate, graph_key
        self._labels = None if labels is None else tuple(labels)
        self._rules: dict[int, _Rule] = {}

    def add(self, key: str | int, patterns: list[Pattern], *, on_match: Callback | None = None) -> None:
        """Add patterns to a rule. If one is refused, none is added."""
        if not isinstance(patterns, list | tuple):
            raise ValueError(f"Give the patterns in a list: matcher.add({key!r}, [pattern]).")
        if on_match is not None and not callable(on_match):
            raise ValueError(f"on_match must be a function or None, not {type(on_match).__name__}.")
        compiled = [self._compile(key, pattern) for pattern in patterns]
        known = KnownLabels(self._labels, complete=True) if self._labels else default_labels(self.vocab.lang)
        for pattern in compiled:
            for doubt in (*pattern.doubts, *pattern.label_doubts(known)):
                warnings.warn(doubt, stacklevel=2)
        number = self._id(key)
        rule = self._rules.get(number) or _Rule(key, [], [], None)
        written = [*rule.written, *deepcopy(patterns)]
        self._rules[number] = _Rule(rule.key, written, rule.compiled + compiled, on_match)

    def find(self, doclike: Doc | Span) -> Matches:
        """The matches, by sentence, then in the order in which their patterns were added."""
        results = sorted(self._search(doclike), key=lambda result: result[2].parsed.tokens[0])
        return Matches(Match(rule.key, pattern, graph, found) for rule, pattern, graph, found in results)

    def __call__(self, doclike: Doc | Span) -> list[tuple[int, list[int]]]:
        """`(match_id, token_ids)` pairs, as from DependencyMatcher. A Span's tokens count from its start."""
        results = list(self._search(doclike))
        start = doclike.start if isinstance(doclike, Span) else 0
        matches = [
            (self._id(rule.key), [graph.parsed.tokens[word - 1] - start for word in found.words])
            for rule, _, graph, found in results
        ]
        if any(rule.on_match for rule, *_ in results):
            doc = doclike.as_doc(copy_user_data=True) if isinstance(doclike, Span) else doclike
            for index, (rule, *_) in enumerate(results):
                if rule.on_match is not None:
                    rule.on_match(self, doc, index, matches)
        return matches

    def get(
        self, key: str | int, default: Default | None = None
    ) -> tuple[Callback | None, list[Pattern]] | Default | None:
        """A rule's `(on_match, patterns)`."""
        rule = self._rules.get(self._id(key))
        return default if rule is None else (rule.on_match, deepcopy(rule.written))

    def remove(self, key: str | int) -> None:
        if self._rules.pop(self._id(key), None) is None:
            raise ValueError(f"The matcher has no rule {key!r} to remove.")

    def __contains__(self, key: str | int) -> bool:
        return self._id(key) in self._rules

    has_key = __contains__

    def __len__(self) -> int:
        return len(self._rules)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_rules": {n: rule._replace(compiled=[]) for n, rule in self._rules.items()}}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        for rule in self._rules.values():
            # The new process may register its extensions later. Their names were checked by `add`.
            rule.compiled.extend(self._compile(rule.key, each, lambda name: True) for each in rule.written)

    def _compile(
        self, key: str | int, pattern: Pattern, is_extension: Callable[[str], bool] = Token.has_extension
    ) -> SemgrexPattern | DependencyPattern:
        if isinstance(pattern, str):
            return SemgrexPattern(pattern, is_extension)
        if isinstance(pattern, list):
            return DependencyPattern(self.vocab, pattern, str(key), self._validate)
        raise ValueError(
            f"A pattern for {key!r} is a Semgrex string or a DependencyMatcher list of dicts, "
            f"not {type(pattern).__name__}. Put the patterns in a list: matcher.add({key!r}, [pattern])."
        )

    def _search(
        self, doclike: Doc | Span
    ) -> Iterator[tuple[_Rule, SemgrexPattern | DependencyPattern, DocGraph, Found]]:
        graphs = graphs_of(doclike, self._graph_key)
        for rule in list(self._rules.values()):
            for pattern in rule.compiled:
                for graph, matches in zip(graphs, pattern.search_doc(graphs, set()), strict=True):
                    yield from ((rule, pattern, graph, found) for found in matches)

    def _id(self, key: str | int) -> int:
        return self.vocab.strings.add(key) if isinstance(key, str) else key
