"""The lemmas that a word may have, by a treebank and by the language's word list."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Self

from ..languages import WordList
from ..networks.spelling import plain

# A lemma that a word has this much less often than its commonest is taken for a slip.
_SLIP = 0.05
# "Sooooo".
_DRAWN_OUT = re.compile(r"([a-z])\1{2,}")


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
        if form not in self.entries and reading.upos != "PROPN" and _DRAWN_OUT.search(form):
            plain_forms = (_DRAWN_OUT.sub(letters, form) for letters in (r"\1\1", r"\1"))
            found = (one for one in plain_forms if f"\n{reading.upos}\t" in "\n" + self.entries.get(one, ""))
            form = next(found, form)
        known = [line.split("\t") for line in self.entries[form].split("\n")] if form in self.entries else []
        if reading.is_copula:
            known = [fields for fields in known if fields[3]] or known
        same = [fields for fields in known if tuple(fields[:3]) == reading[:3]]
        # A misspelt word's lemma says nothing of the word that is rightly spelt so.
        alike = [fields for fields in known if fields[0] == reading.upos]
        alike = [fields for fields in alike if "Typo=Yes" not in fields[2]] or alike
        seen = list(dict.fromkeys(lemma for fields in same or alike for lemma in fields[4:]))
        if word_list and reading[:2] == ("NOUN", "NN") and seen == [form]:
            # A plural that is used as a singular, "this criteria", still has the singular as its lemma.
            listed = word_list(form, reading.upos, "")
            if form not in listed and any(fields[4] == listed[0] for fields in alike):
                return listed[:1]
        if same or word_list is None:
            return seen
        # Only a feature differs, and the word list would make "cloth" of "clothes" and "hr" of "hrs".
        if near := [fields for fields in alike if fields[1] == reading.xpos and "Typo=Yes" not in fields[2]]:
            return list(dict.fromkeys(lemma for fields in near for lemma in fields[4:]))
        listed = word_list(form, reading.upos, reading.xpos)
        return [lemma for lemma in listed if lemma in seen] or listed or seen


def folded(word: str) -> str:
    return plain(word).lower()
