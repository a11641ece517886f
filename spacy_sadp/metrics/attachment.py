"""Attachment scores on given words, with and without punctuation."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import TypeVar

from ..formats.errors import InputError, place
from ..formats.sdp import SdpSentence
from ..formats.sentence import Sentence, Word
from ..graph.labels import relation_of

AnySentence = TypeVar("AnySentence", Sentence, SdpSentence)

# The tags that work on the Penn and Chinese treebanks leaves out.
_PUNCTUATION_TAGS = frozenset({"``", "''", ":", ",", ".", "PU"})


def attachment_scores(gold: Iterable[Sentence], system: Iterable[Sentence]) -> dict[str, float]:
    """`uas`, `las`, `uas_nopunct` and `las_nopunct` in percent. Labels are compared without subtypes."""
    right: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for expected, found in paired_sentences(gold, system):
        for word, guess in zip(expected.words, found.words, strict=True):
            attached = word.head is not None and word.head == guess.head
            labelled = attached and relation_of(word.deprel) == relation_of(guess.deprel)
            for suffix in ("",) if _is_punctuation(word) else ("", "_nopunct"):
                for name, correct in ((f"uas{suffix}", attached), (f"las{suffix}", labelled)):
                    right[name] += correct
                    total[name] += 1
    names = ("uas", "las", "uas_nopunct", "las_nopunct")
    return {name: 100 * right[name] / total[name] if total[name] else 0.0 for name in names}


def paired_sentences(
    gold: Iterable[AnySentence], system: Iterable[AnySentence]
) -> Iterator[tuple[AnySentence, AnySentence]]:
    """The sentences of two files that must have the same words."""
    remedy = "Score files with the same sentences and words"
    for expected, found in zip_longest(gold, system):
        if expected is None or found is None:
            extra = expected or found
            assert extra is not None
            raise InputError.at(extra.source, extra.line, "the other file ends before this sentence", remedy)
        if [word.form for word in expected.words] != [word.form for word in found.words]:
            cause = f"the words differ from those at {place(expected.source, expected.line)}"
            raise InputError.at(found.source, found.line, cause, remedy)
        yield expected, found


def _is_punctuation(word: Word) -> bool:
    return word.xpos in _PUNCTUATION_TAGS if word.upos == "_" else word.upos == "PUNCT"
