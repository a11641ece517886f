"""The lemmas that a word may have, by a treebank and by the language's word list."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Self

from ..languages import WordList
from ..networks.spelling import plain

# A lemma that a word has this much less often than its commonest is taken for a slip.
_SLIP = 0.05


class Reading(NamedTuple):
    """How a word is used. A column that the treebank lacks is empty."""

    upos: str
    xpos: str
    feats: str
    is_copula: bool = False


class Lexicon:
    """entries: for each lower-case form, a line for each reading: the reading's fields and its lemmas,
    commonest first, with tabs between them. Most forms are never looked up, so they stay strings.
    """

    def __init__(self, entries: Mapping[str, str] | None = None) -> None:
        self.entries = entries or {}

    @classmethod
    def learn(cls, words: Iterable[tuple[str, Reading, str]]) -> Self:
        """From the form, reading and lemma of each word."""
        counts: dict[tuple[str, Reading], Counter[str]] = defaultdict(Counter)
        for form, reading, lemma in words:
            counts[folded(form), reading][folded(lemma)] += 1
        lines: dict[str, list[str]] = defaultdict(list)
        for (form, reading), lemmas in sorted(counts.items(), key=lambda item: -item[1].total()):
            least = _SLIP * max(lemmas.values())
            kept = [lemma for lemma, count in lemmas.most_common() if count >= least]
            lines[form].append("\t".join([*reading[:3], "cop" if reading.is_copula else "", *kept]))
        return cls({form: "\n".join(lines[form]) for form in sorted(lines)})

    def lemmas(self, form: str, reading: Reading, word_list: WordList | None = None) -> Sequence[str]:
        """In lower case, likeliest first. Empty for an unknown word."""
        form = folded(form)
        known = [line.split("\t") for line in self.entries[form].split("\n")] if form in self.entries else []
        if reading.is_copula:
            known = [fields for fields in known if fields[3]] or known
        same = [fields for fields in known if tuple(fields[:3]) == reading[:3]]
        # A misspelt word's lemma says nothing of the word that is rightly spelt so.
        alike = [fields for fields in known if fields[0] == reading.upos]
        alike = [fields for fields in alike if "Typo=Yes" not in fields[2]] or alike
        seen = list(dict.fromkeys(lemma for fields in same or alike for lemma in fields[4:]))
        # The word list would make "cloth" of "clothes".
        if same or word_list is None or any(fields[1] == reading.xpos == "NNS" for fields in alike):
            return seen
        listed = word_list(form, reading.upos, reading.xpos)
        return [lemma for lemma in listed if lemma in seen] or listed or seen


def folded(word: str) -> str:
    return plain(word).lower()
