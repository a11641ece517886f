"""Where text with no whitespace is cut into tokens."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, chain, islice, pairwise
from typing import NamedTuple

from ..graph.perceptron import Features, best_option, learn_weights
from .atoms import fold, kind_of, shape_of, split_atoms
from .vocabulary import Gap, Vocabulary

# A paragraph of a treebank: for each chunk between spaces, its tokens.
Chunks = Sequence[Sequence[str]]

_EPOCHS = 6
_MARGIN = 20
_MAX_CHOICES = 400_000
_MAX_KNOWN_ATOMS = 10
# A single one may be a slip.
_LEAST_EXCEPTIONS = 2
# Missing spaces are typing errors in a spaced script, and far rarer than this share of its tokens.
_UNSPACED_SHARE = 0.05
_REPEATED = frozenset(".!?-*=_")


class _Place(NamedTuple):
    """A place between two atoms."""

    chunk: int
    offset: int
    usually_cut: bool
    kind: str  # that, and the scripts or symbols on both sides
    features: Features

    def options(self) -> tuple[Features, Features]:
        """The usual choice comes first, so it wins where the treebank has taught nothing."""
        return (self.features, ()) if self.usually_cut else ((), self.features)


@dataclass
class Cutter:
    """unspaced: the scripts whose words are not separated by spaces. known: folded tokens of the treebank.

    doubtful: the kinds of place at which the treebank departs from the usual choice, or None for all. At any
    other the weights are not asked, since they would guess at a quotation mark that they have never seen.
    """

    unspaced: frozenset[str] = frozenset()
    known: frozenset[str] = frozenset()
    weights: dict[str, int] = field(default_factory=dict)
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    doubtful: frozenset[str] | None = None

    @classmethod
    def learn(cls, paragraphs: Sequence[Chunks], vocabulary: Vocabulary, words: Iterable[str]) -> "Cutter":
        """words: further tokens to know, such as abbreviations."""
        counts = Counter(fold(token) for chunks in paragraphs for chunk in chunks for token in chunk)
        unspaced = _unspaced_scripts(paragraphs)
        # New text has unknown tokens. Those that occur once play that part here.
        given = frozenset(map(fold, words))
        student = cls(
            unspaced, given | {token for token, count in counts.items() if count > 1}, {}, vocabulary
        )

        def judged() -> Iterator[tuple[_Place, bool]]:
            return islice(chain.from_iterable(map(student._judged, paragraphs)), _MAX_CHOICES)

        unusual = Counter(place.kind for place, is_unusual in judged() if is_unusual)
        doubtful = frozenset(kind for kind, count in unusual.items() if count >= _LEAST_EXCEPTIONS)
        choices = ((place.options(), (int(odd),)) for place, odd in judged() if place.kind in doubtful)
        return cls(
            unspaced, given.union(counts), learn_weights(choices, _EPOCHS, _MARGIN), vocabulary, doubtful
        )

    def cut(self, chunks: Sequence[str]) -> list[list[str]]:
        """The tokens of each chunk of a paragraph."""
        edges = [[0] for _ in chunks]
        for place in self._places(chunks):
            is_asked = self.doubtful is None or place.kind in self.doubtful
            if place.usually_cut != (is_asked and best_option(self.weights, place.options())):
                edges[place.chunk].append(place.offset)
        return [
            [chunk[start:end] for start, end in pairwise([*starts, len(chunk)])]
            for chunk, starts in zip(chunks, edges, strict=True)
        ]

    def _judged(self, chunks: Chunks) -> Iterator[tuple[_Place, bool]]:
        """Each place, and whether the treebank departs there from the usual choice."""
        edges = [set(accumulate(map(len, tokens))) for tokens in chunks]
        for place in self._places(["".join(tokens) for tokens in chunks]):
            yield place, place.usually_cut != (place.offset in edges[place.chunk])

    def _places(self, chunks: Sequence[str]) -> Iterator[_Place]:
        split = [[""], *(split_atoms(chunk, self.unspaced) for chunk in chunks), [""]]
        for chunk, own in enumerate(split[1:-1]):
            if len(own) == 1:
                continue
            atoms = [split[chunk][-1], " ", *own, " ", split[chunk + 2][0]]
            folded, shapes = list(map(fold, atoms)), list(map(shape_of, atoms))
            ending, starting, crossing = _known_lengths(folded[2:-2], self.known)
            gaps = self.vocabulary.gaps(folded[2:-2]) if self.vocabulary and self.unspaced else ()
            for i, offset in enumerate(accumulate(map(len, own[:-1]))):
                l3, l2, l1, r1, r2, r3 = folded[i : i + 6]
                s3, s2, s1, t1, t2, t3 = shapes[i : i + 6]
                usual = _is_usually_cut(l2, l1, r1, r2)
                ends, starts, crosses = ending[i + 1], starting[i + 1], crossing[i + 1]
                features: tuple[str, ...] = (
                    f"usual {usual}",
                    f"kinds {usual} {kind_of(l1[0])} {kind_of(r1[0])}",
                    f"l {l1}",
                    f"r {r1}",
                    f"ll {l2} {l1}",
                    f"lr {l1} {r1}",
                    f"rr {r1} {r2}",
                    f"lll {l3} {l2} {l1}",
                    f"llr {l2} {l1} {r1}",
                    f"lrr {l1} {r1} {r2}",
                    f"rrr {r1} {r2} {r3}",
                    f"s {s1} {t1[0]}",
                    f"t {s1[0]} {t1}",
                    f"sst {s2} {s1} {t1}",
                    f"stt {s1} {t1} {t2}",
                    f"ssst {s3[:1]} {s2[0]} {s1[0]} {t1[0]}",
                    f"sttt {s1[0]} {t1[0]} {t2[0]} {t3[:1]}",
                    f"crosses {crosses}",
                    f"ends {ends} {crosses}",
                    f"starts {starts} {crosses}",
                    f"known {min(ends, 4)} {min(starts, 4)} {min(crosses, 4)} {s1[0]} {t1[0]}",
                )
                if gaps:
                    features += _piece_features(gaps[i], folded[i + 1 : i + 5], f"{ends} {starts} {crosses}")
                yield _Place(chunk, offset, usual, f"{usual:d} {_side(l1)} {_side(r1)}", features)


def _side(atom: str) -> str:
    return kind_of(atom[0]) if atom[0].isalnum() else atom[0]


def _piece_features(gap: Gap, atoms: Sequence[str], known: str) -> tuple[str, ...]:
    l2, l1, r1, r2 = atoms
    cut, kinds = gap.odds > 0, f"{kind_of(l1[0])} {kind_of(r1[0])}"
    lengths = f"{cut} {min(gap.before, 4)} {min(gap.after, 4)}"
    return (
        *(f"odds over {least}" for least in (-8, -6, -4, -2, 0, 2, 4, 8) if gap.odds > least),
        f"piece {round(gap.odds / 4)} {kinds}",
        f"piece {lengths}",
        f"piece {lengths} {kinds}",
        f"piece {cut} {known}",
        f"piece {lengths} {known}",
        f"piece l {cut} {gap.before > 1} {l1}",
        f"piece r {cut} {gap.after > 1} {r1}",
        f"piece ll {gap.before > 1} {l2}",
        f"piece rr {gap.after > 1} {r2}",
    )


def _is_usually_cut(before: str, left: str, right: str, after: str) -> bool:
    if left[0].isalnum() and right[0].isalnum():
        return False
    if left == right and left in _REPEATED:
        return False
    return not (_links(before, left, right) or _links(left, right, after))


def _links(left: str, middle: str, right: str) -> bool:
    if middle in (".", ",", ":"):
        return left.isdecimal() and right.isdecimal()
    return middle in ("-", "'") and left[0].isalpha() and right[0].isalpha()


def _known_lengths(atoms: Sequence[str], known: Container[str]) -> tuple[list[int], list[int], list[int]]:
    """For each place, the atoms in the longest known token that ends there, starts there and crosses it."""
    ending, starting, crossing = ([0] * (len(atoms) + 1) for _ in range(3))
    for start in range(len(atoms)):
        for size, text in enumerate(accumulate(atoms[start : start + _MAX_KNOWN_ATOMS]), 1):
            if text in known:
                starting[start] = size
                ending[start + size] = max(ending[start + size], size)
        for place in range(start + 1, start + starting[start]):
            crossing[place] = max(crossing[place], starting[start])
    return ending, starting, crossing


def _unspaced_scripts(paragraphs: Sequence[Chunks]) -> frozenset[str]:
    tokens: Counter[str] = Counter()
    joined: Counter[str] = Counter()
    for chunks in paragraphs:
        for chunk in chunks:
            previous = ""
            for token in chunk:
                if (script := kind_of(token[0])).isupper():
                    tokens[script] += 1
                    joined[script] += previous.isalpha()
                previous = token[-1]
    return frozenset(script for script, count in tokens.items() if joined[script] > _UNSPACED_SHARE * count)
