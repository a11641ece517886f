"""Spellings that hold several words: how to cut them, and how to find them again among words."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

from . import CODES, lexicon

_CLITICS = ("n't", "'s", "'m", "'d", "'ll", "'ve", "'re")
_BARE_CLITICS = frozenset(clitic.replace("'", "") for clitic in _CLITICS) | {"r"}
_MAX_CLITICS = 3
_PARTS = {spelling.replace("|", ""): spelling.split("|") for spelling in lexicon.FUSED}
_FUSED_PAIRS = frozenset(pair for parts in _PARTS.values() for pair in pairwise(parts))
_APOSTROPHES = str.maketrans("’‘ʼ´′`", "''''''", "\u00ad\u200b\u200c\u200d\u2060\ufeff")


def split_contraction(word: str) -> list[str]:
    """The words of a spelling whose apostrophes are ASCII: shouldn't've is should, n't and 've."""
    clitics: list[str] = []
    while len(clitics) < _MAX_CLITICS and not word.isalpha():
        ending = word[-3:].lower().replace("`", "'")
        size = next((len(clitic) for clitic in _CLITICS if ending.endswith(clitic)), 0)
        if not 0 < size < len(word) or word[-size - 1] == "-":
            break
        clitics.insert(0, word[-size:])
        word = word[:-size]
    parts = _PARTS.get(word.lower())
    # In capitals, short ones are more often acronyms: IM, HES.
    if parts is None or (word.isupper() and len(word) < 4):
        return [word, *clitics]
    return [*(word[start:end] for start, end in pairwise([0, *accumulate(map(len, parts))])), *clitics]


def multiword_ranges(words: Sequence[str], spaces: Sequence[bool]) -> list[tuple[int, int]]:
    """The runs of words that EWT writes as one multi-word token, zero-based and end exclusive.

    `spaces[i]` says whether any whitespace follows word i. Pass one sentence at a time: an open quotation
    mark decides whether the apostrophe of `dogs'` is a possessive.
    """
    if len(words) != len(spaces):
        raise ValueError(
            f"Got {len(words)} words but {len(spaces)} spaces. Pass one space flag for each word."
        )
    ranges: list[tuple[int, int]] = []
    in_quotation = False
    # After a space, only a quotation mark matters.
    for index in [
        i for i, word in enumerate(words) if (i and not spaces[i - 1]) or not word.isalnum() or word == "ʼ"
    ]:
        word = _plain(words[index])
        host = _plain(words[index - 1]) if index and not spaces[index - 1] else ""
        after_word = host[:1].isalnum() or host[-1:].isalnum()
        if word == "'":
            joins = host.endswith("s") and not in_quotation
            before_word = not spaces[index] and index + 1 < len(words)
            in_quotation = before_word and (not host or host in '(["“—–-:')
        else:
            joins = (
                (after_word and word in _CLITICS)
                or (host.isalpha() and word in _BARE_CLITICS)
                or (host, word) in _FUSED_PAIRS
            )
        if joins:
            start = ranges.pop()[0] if ranges and ranges[-1][1] == index else index - 1
            ranges.append((start, index + 1))
    return ranges


@lru_cache(maxsize=4096)
def _plain(word: str) -> str:
    return word.translate(_APOSTROPHES).lower()


def multiword_finder(lang: str) -> Callable[[Sequence[str], Sequence[bool]], list[tuple[int, int]]] | None:
    """Other languages' multi-word tokens are recorded by their tokenizers."""
    return multiword_ranges if lang in CODES else None
