"""Rules that find the words of a multi-word token that the treebank does not have."""

from collections import Counter
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

Words = tuple[str, ...]

MIN_STEM = 3
_MAX_TOKEN = 100


class AffixRule(NamedTuple):
    """A token `prefix + stem + suffix` is the words `before`, then `lead + stem + tail`, then `after`."""

    prefix: str
    suffix: str
    before: Words
    lead: str
    tail: str
    after: Words

    @property
    def name(self) -> str:
        return "|".join(
            [f"{self.prefix}*{self.suffix}", *self.before, f"{self.lead}*{self.tail}", *self.after]
        )

    def stem(self, token: str) -> str:
        return token[len(self.prefix) : len(token) - len(self.suffix)]

    def host(self, token: str) -> str:
        return self.lead + self.stem(token) + self.tail

    def words(self, token: str) -> Words:
        return (*self.before, self.host(token), *self.after)


class AffixRules:
    def __init__(self, rules: Iterable[AffixRule] = ()) -> None:
        self.rules = sorted(rules)
        self._by_affixes: dict[tuple[str, str], list[AffixRule]] = {}
        for rule in self.rules:
            self._by_affixes.setdefault(rule[:2], []).append(rule)
        self._lengths = sorted({(len(prefix), len(suffix)) for prefix, suffix in self._by_affixes})

    @classmethod
    def learn(cls, expansions: Iterable[tuple[str, Words]]) -> "AffixRules":
        """For each distinct token the rule that explains most others too, if it explains any other."""
        rivals = [list(_explanations(token, words)) for token, words in expansions]
        support = Counter(rule for rules in rivals for rule in rules)
        best = {max(rules, key=support.__getitem__) for rules in rivals if rules}
        return cls(rule for rule in best if support[rule] > 1)

    def matching(self, token: str) -> Iterator[AffixRule]:
        for prefix, suffix in self._lengths:
            if prefix + suffix + MIN_STEM <= len(token):
                yield from self._by_affixes.get((token[:prefix], token[len(token) - suffix :]), ())


def _explanations(token: str, words: Words) -> Iterator[AffixRule]:
    """A rule for each word that could be the host."""
    if len(token) > _MAX_TOKEN:
        return
    for index, word in enumerate(words):
        start, at, size = SequenceMatcher(None, token, word).find_longest_match()
        if MIN_STEM <= size < len(token):
            prefix, suffix = token[:start], token[start + size :]
            yield AffixRule(prefix, suffix, words[:index], word[:at], word[at + size :], words[index + 1 :])
