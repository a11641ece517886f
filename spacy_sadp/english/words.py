"""Text to words and trailing spaces, with no spaCy objects."""

import re
from functools import lru_cache
from itertools import accumulate, pairwise

from .abbreviations import keeps_period, may_abbreviate
from .clusters import clusters
from .contractions import split_contraction
from .patterns import token_pattern

_CHUNKS = re.compile(r"(\S+)( ?)(\s*)")
_LONGEST_CACHED = 40
_LOOKAHEAD = 20

# A chunk's words, one False (no space) for each but the last, and the plain spelling of a possible
# abbreviation before a final period, which the next chunk decides.
_Split = tuple[tuple[str, ...], tuple[bool, ...], str]


def split_text(text: str) -> tuple[list[str], list[bool]]:
    """The arguments of a Doc. As in spaCy, whitespace other than one space after a word is a token."""
    words: list[str] = []
    spaces: list[bool] = []
    if text[:1].isspace():
        words.append(text[: len(text) - len(text.lstrip())])
        spaces.append(False)
    chunks = _CHUNKS.findall(text, len(words[0]) if words else 0)
    for index, (chunk, space, gap) in enumerate(chunks, 1):
        parts, inner_spaces, undecided = (_cached_split if len(chunk) <= _LONGEST_CACHED else _split)(chunk)
        words += parts
        spaces += inner_spaces
        if undecided:
            ends_paragraph = index == len(chunks) or gap.count("\n") > 1 or "\u2029" in gap
            if keeps_period(undecided, "" if ends_paragraph else chunks[index][0]):
                words[-2:] = [words[-2] + words[-1]]
                spaces.pop()
        spaces.append(space == " ")
        if gap:
            words.append(gap)
            spaces.append(False)
    return words, spaces


def _split(chunk: str) -> _Split:
    if chunk.isascii() and chunk.isalpha():
        words, undecided = split_contraction(chunk), ""
    elif chunk.isascii():
        words, undecided = _split_plain(chunk)
    else:
        plain, edges = clusters(chunk)
        words, undecided = _split_plain(plain)
        words = [chunk[edges[a] : edges[b]] for a, b in pairwise([0, *accumulate(map(len, words))])]
    return tuple(words), (False,) * (len(words) - 1), undecided


_cached_split = lru_cache(maxsize=2**16)(_split)


def _split_plain(chunk: str) -> tuple[list[str], str]:
    match_token = token_pattern().match
    words: list[str] = []
    position = 0
    while match := match_token(chunk, position):
        word, position = match.group(), match.end()
        if match.lastgroup not in ("plain", "word", "dotted"):
            words.append(word)
        elif chunk.startswith(".", position) and may_abbreviate(word):
            following = chunk[position + 1 : position + _LOOKAHEAD]
            if not following:
                return [*words, word, "."], word
            if not following.startswith("..") and keeps_period(word, following):
                word += "."
                position += 1
            words.append(word)
        else:
            words += split_contraction(word)
    return words, ""
