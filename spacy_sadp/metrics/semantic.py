"""The scores of SemEval-2015 Task 18. A top counts as an edge from the root."""

from collections import Counter
from collections.abc import Iterable
from itertools import zip_longest

from ..formats.errors import InputError, place
from ..formats.sdp import SdpSentence


def evaluate_semantic(gold: Iterable[SdpSentence], system: Iterable[SdpSentence]) -> dict[str, float]:
    """Labelled and unlabelled F1 over all edges, and the share of sentences that are right, in percent."""
    right: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for pair in zip_longest(gold, system):
        _check_words(*pair)
        for name, fields in (("lf", 3), ("uf", 2)):
            expected, found = ({arc[:fields] for arc in sentence.graph} for sentence in pair)
            right[name] += 2 * len(expected & found)
            total[name] += len(expected) + len(found)
        right["exact"] += set(pair[0].graph) == set(pair[1].graph)
        total["exact"] += 1
    return {name: 100 * right[name] / total[name] if total[name] else 0.0 for name in ("lf", "uf", "exact")}


def _check_words(gold: SdpSentence | None, system: SdpSentence | None) -> None:
    remedy = "Score files with the same sentences and words"
    if gold is None or system is None:
        extra = gold or system
        assert extra is not None
        raise InputError.at(extra.source, extra.line, "the other file ends before this sentence", remedy)
    if [word.form for word in gold.words] != [word.form for word in system.words]:
        cause = f"the words differ from those at {place(gold.source, gold.line)}"
        raise InputError.at(system.source, system.line, cause, remedy)
