"""Which edges of a graph a tree makes likely, and with which labels, by counts from a treebank."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ..labels import STEP_SEPARATOR, relation_of
from .paths import DOWN, UP, PathFinder, Paths, signature_between, step_names, symbols_of
from .relatives import Relatives
from .tags import Tags
from .trees import Labels, Trees

# For each signature and context, how often a path had each class. "" is no edge.
Counts = Mapping[str, Mapping[str, Mapping[str, int]]]

CERTAIN = 1e4
_REF = "ref"
_NO_EDGE = ""
# A signature whose paths are edges less often than this is dropped.
_RAREST = 0.03
# A signature's counts over all contexts weigh as much as this many paths in each one.
_SMOOTHING = 2.0
_CONTEXTS = 1 << 9


class Candidates(NamedTuple):
    """The edges that the graph may have, between rows. The first of each word's lead up its tree."""

    dependent: np.ndarray
    head: np.ndarray
    odds: np.ndarray  # the log-odds of an edge. CERTAIN for those by which the root reaches every word
    labels: np.ndarray  # (edges, classes): log-probabilities
    steps: np.ndarray  # (edges, 2): the words whose edges in the tree are the path's first and last step
    is_forward: np.ndarray  # False if it may close a cycle


class EdgeTable:
    def __init__(
        self, counts: Counts, clauses: Sequence[str], labels: Labels, tags: Tags, classes: Sequence[str] = ()
    ) -> None:
        """clauses: the labels of the relative clauses whose pronouns hand their edges over."""
        self.counts, self.clauses, self._labels = counts, clauses, labels
        self._signatures = list(counts)
        self._finder, self._relatives = PathFinder(self._signatures, labels), Relatives(labels, tags)
        self._hands_over = labels.where(clauses.__contains__)
        self._classes = {name: index for index, name in enumerate(classes)}
        self._odds: dict[int, tuple[float, np.ndarray]] = {}
        groups = [
            relation.replace("csubj", "nsubj").replace("expl", "nsubj") for relation in labels.relations
        ]
        # A bit for each relation. All kinds of subject have the same one.
        self._roles = np.array([1 << sorted(set(groups)).index(group) % 63 for group in groups])
        self._bits = {
            kinds: np.bitwise_or.reduce(self._roles[labels.of(kinds)], initial=0)
            for kinds in ("case mark", "cc", "nsubj", "obj iobj", "orphan")
        }
        self._conj, self._passive = labels.of("conj"), labels.where("aux:pass".__eq__)

    @classmethod
    def learn(
        cls, trees: Trees, graph: Mapping[tuple[int, int], str], labels: Labels, tags: Tags
    ) -> "EdgeTable":
        """graph: the class of each edge, by its dependent's row and its head's."""
        votes: Counter[str] = Counter()
        for pronoun, clause in zip(*Relatives(labels, tags).find(trees), strict=True):
            is_ref = graph.get((pronoun, trees.parent[clause])) == _REF
            hands_over = is_ref and (pronoun, trees.parent[pronoun]) not in graph
            votes[labels.names[trees.label[clause]]] += 1 if hands_over else -1
        clauses = sorted(+votes)
        signatures = cls({}, clauses, labels, tags)._signatures_of(trees, graph)
        table = cls({name: {} for name in signatures}, clauses, labels, tags)
        paths, dependents, contexts, _ = table._paths(trees)
        counts: dict[str, dict[str, Counter[str]]] = {name: defaultdict(Counter) for name in signatures}
        fields = paths.signature, contexts, dependents, paths.head
        for signature, context, dependent, head in zip(*(field.tolist() for field in fields), strict=True):
            if signature >= 0:
                counts[signatures[signature]][str(context)][graph.get((dependent, head), _NO_EDGE)] += 1
        kept = {
            signature: {context: dict(sorted(found[context].items())) for context in sorted(found)}
            for signature, found in counts.items()
            if (total := sum(found.values(), Counter[str]()))
            if _is_basic(signature) or total[_NO_EDGE] <= (1 - _RAREST) * total.total()
        }
        return cls(kept, clauses, labels, tags)

    def candidates(self, trees: Trees) -> Candidates:
        paths, dependents, contexts, (pronouns, antecedents) = self._paths(trees)
        # A basic edge that the treebank never had is known by its label.
        kinds = np.where(paths.signature < 0, -1 - trees.label[paths.word], paths.signature)
        keys, of_path = np.unique(kinds * _CONTEXTS + contexts, return_inverse=True)
        odds_of_keys, labels = zip(*map(self._odds_of, keys.tolist()), self._only(_REF), strict=True)
        odds = np.array(odds_of_keys)[of_path]

        words = np.count_nonzero(trees.label >= 0)
        # Beside an elided word, a longer way up takes the place of the basic edge.
        instead = np.flatnonzero((paths.top == paths.head) & (odds > 0))
        instead = instead[np.isin(paths.word[instead], paths.word[:words][odds[:words] < 0])]
        replaced, firsts = np.unique(paths.word[instead], return_index=True)
        odds[:words][~np.isin(paths.word[:words], replaced)] = odds[instead[firsts]] = CERTAIN

        is_forward = (paths.top != paths.word) & (dependents == paths.word)
        last = np.where(paths.top == paths.head, paths.last, paths.head)
        ones = np.ones(len(pronouns), dtype=bool)
        dependent, head, odds, kind, first, last, is_forward = map(
            np.concatenate,
            zip(
                (pronouns, antecedents, ones * CERTAIN, ones * len(keys), pronouns, pronouns, ones),
                (dependents, paths.head, odds, of_path, paths.word, last, is_forward),
                strict=True,
            ),
        )
        order = np.lexsort((-odds, head, dependent))
        is_new = np.diff((dependent * len(trees.parent) + head)[order], prepend=-1) != 0
        kept = order[is_new & (dependent != head)[order]]
        steps = np.stack([first[kept], last[kept]], axis=1)
        return Candidates(
            dependent[kept], head[kept], odds[kept], np.stack(labels)[kind[kept]], steps, is_forward[kept]
        )

    def _pronouns(self, trees: Trees) -> tuple[np.ndarray, np.ndarray]:
        """Those that hand their edges over, and the heads of their clauses."""
        pronouns, clauses = self._relatives.find(trees)
        kept = self._hands_over[trees.label[clauses]]
        return pronouns[kept], clauses[kept]

    def _paths(self, trees: Trees) -> tuple[Paths, np.ndarray, np.ndarray, tuple[np.ndarray, np.ndarray]]:
        """With each path, the dependent of its edge and its context. Last, pronouns and antecedents."""
        paths = self._finder.find(trees, symbols_of(trees, self._labels))
        pronouns, clauses = self._pronouns(trees)
        paths, antecedents = paths.where(~_enters(trees, paths, clauses)), trees.parent[clauses]
        stands_for = np.arange(len(trees.parent))
        stands_for[pronouns] = antecedents
        dependents = stands_for[paths.word]
        return (
            paths,
            dependents,
            self._contexts(trees, paths, dependents != paths.word),
            (pronouns, antecedents),
        )

    def _contexts(self, trees: Trees, paths: Paths, is_handed: np.ndarray) -> np.ndarray:
        """Bits for what stands beside a path. Stored counts go by them, so they must keep their meaning."""
        parent, label, word, head = trees.parent, trees.label, paths.word, paths.head
        below = np.zeros(len(parent), dtype=np.int64)
        np.bitwise_or.at(below, parent, self._roles[label] * (label >= 0))

        def has(rows: np.ndarray, kinds: str) -> np.ndarray:
            return below[rows] & self._bits[kinds] > 0

        is_far = parent[word] != head
        # A later conjunct has the role of the first, and may share its preposition.
        first = np.where(self._conj[label[word]] & is_far, parent[word], word)
        bits = (
            is_handed,
            has(word, "case mark") | has(first, "case mark"),
            has(word, "cc") & self._conj[label[word]],
            has(head, "orphan") | has(parent[word], "orphan"),
            is_far & (below[head] & self._roles[label[first]] > 0),
            is_far & has(head, "nsubj"),
            is_far & has(paths.top, "obj iobj"),
            is_far & trees.has_child(self._passive[label])[head],
            is_far & (word < paths.top),
        )
        return (np.stack(bits, axis=1) << np.arange(len(bits))).sum(1)

    def _signatures_of(self, trees: Trees, graph: Mapping[tuple[int, int], str]) -> list[str]:
        symbols, parent = symbols_of(trees, self._labels), trees.parent.tolist()
        up, down = (np.array(step_names(self._labels, way))[symbols].tolist() for way in (UP, DOWN))
        pronouns_of = defaultdict(list)
        for pronoun, clause in zip(*(rows.tolist() for rows in self._pronouns(trees)), strict=True):
            pronouns_of[parent[clause]].append(pronoun)
        handed = {(word, noun) for noun, words in pronouns_of.items() for word in words}
        signatures = {up[row] for row in np.flatnonzero(trees.label >= 0).tolist()}
        for dependent, head in graph.keys() - handed:
            if parent[dependent] != head:
                words = (*pronouns_of.get(dependent, ()), dependent)
                found = [signature_between(word, head, parent, up, down) for word in words]
                # An edge from inside the antecedent's own phrase came by way of a pronoun.
                if not found[-1].startswith(DOWN) and found[-1]:
                    found = found[-1:]
                signatures.add(min(filter(None, found[:-1]), key=len, default=found[-1]))
        return sorted(signatures - {""})

    def _odds_of(self, key: int) -> tuple[float, np.ndarray]:
        """The log-odds of an edge and the log-probabilities of its classes, for a signature in a context."""
        if key not in self._odds:
            kind, context = divmod(key, _CONTEXTS)
            if kind < 0:
                return self._only(self._labels.names[-1 - kind])
            signature = self._signatures[kind]
            overall = sum(map(self._vector, self.counts[signature].values()), self._vector({}))
            # With this, a signature that was seen once is no more than likely.
            overall[-1] += 0.2
            counts = self._vector(self.counts[signature].get(str(context), {}))
            counts += _SMOOTHING * overall / overall.sum()
            if edges := counts[:-1].sum():
                labels = np.log(
                    counts[:-1] / edges, out=np.full(len(counts) - 1, -CERTAIN), where=counts[:-1] > 0
                )
                self._odds[key] = float(np.log(edges / counts[-1])), labels.astype(np.float32)
            else:
                self._odds[key] = -CERTAIN, self._only(signature.split()[0].strip(UP + "*"))[1]
        return self._odds[key]

    def _vector(self, counts: Mapping[str, int]) -> np.ndarray:
        """For each class that the network has, and last for no edge."""
        return np.array([counts.get(name, 0) for name in (*self._classes, _NO_EDGE)], dtype=float)

    def _only(self, label: str) -> tuple[float, np.ndarray]:
        """A certain edge with this label, or with the nearest that the network has."""
        alike = (
            name
            for name in self._classes
            if STEP_SEPARATOR not in name and relation_of(name) == relation_of(label)
        )
        labels = np.full(len(self._classes), -CERTAIN, dtype=np.float32)
        labels[self._classes[label if label in self._classes else next(alike, "dep")]] = 0
        return CERTAIN, labels


def _enters(trees: Trees, paths: Paths, clauses: np.ndarray) -> np.ndarray:
    """Which paths go from an antecedent straight down into one of these. Its pronoun is its only way in."""
    descends, below = paths.top == paths.word, paths.head.copy()
    while (is_deeper := descends & (trees.parent[below] != paths.word)).any():
        below[is_deeper] = trees.parent[below[is_deeper]]
    return descends & np.isin(below, clauses)


def _is_basic(signature: str) -> bool:
    return signature.startswith(UP) and " " not in signature
