"""What a label or an attribute is compared with: a literal, or a regular expression in Java's dialect."""

import re
from collections.abc import Callable
from functools import lru_cache

import regex

from .errors import PatternError, quoted
from .java_regex import Unsupported, translated

MAX_SECONDS = 1
MAX_GROUP_DEPTH = 50
MAX_EXPANSION = 2_000

# For any other complaint of the library, the expression may well be valid in Java.
_NEVER_VALID = ("missing )", "unbalanced parenthesis", "unterminated character set", "bad character range")
_ESCAPE_IT = "Put a backslash before a character that should stand for itself"
_PIECE = re.compile(r"\\.|\[(?:\\.|[^\]\\])*+\]?|\{([0-9]+)(?:,[0-9]*)?\}|.", re.DOTALL)


class Value:
    def __init__(self, written: str, position: int, ignore_case: bool = False) -> None:
        self.position = position
        self.is_regex = written.startswith("/")
        self.text = written[1:-1] if self.is_regex else written
        self.matches: Callable[[str], bool] = self.text.__eq__
        if self.is_regex or ignore_case:
            source = self.text if self.is_regex else re.escape(self.text)
            self._regex = _compile(source, position, regex.IGNORECASE if ignore_case else 0)
            self.matches = lru_cache(maxsize=1 << 10)(self._matches_whole)

    def _matches_whole(self, text: str) -> bool:
        try:
            return self._regex.fullmatch(text, timeout=MAX_SECONDS) is not None
        except (TimeoutError, MemoryError):
            raise PatternError(
                self.position,
                f"the regular expression takes over {MAX_SECONDS} s on {quoted(text)}. "
                "Remove repetition inside repetition.",
            ) from None


def _compile(source: str, position: int, flags: int) -> "regex.Pattern[str]":
    try:
        source = translated(source)
    except Unsupported as error:
        raise _unsupported(position, str(error)) from None
    _check_size(source, position)
    try:
        # Version 1 has Java's nested sets and `&&`.
        return regex.compile(source, regex.VERSION1 | flags, cache_pattern=False)
    except Exception as error:  # Odd input also makes the library raise KeyError, RecursionError and others.
        cause = getattr(error, "msg", type(error).__name__)
        if cause not in _NEVER_VALID:
            raise _unsupported(position, cause) from None
        raise PatternError(
            position, f"the regular expression is not valid ({cause}). {_ESCAPE_IT}."
        ) from None


def _unsupported(position: int, cause: str) -> PatternError:
    remedy = f"Write it another way. {_ESCAPE_IT}"
    return PatternError(position, f"the regular expression is not supported ({cause}). {remedy}.")


def _check_size(source: str, position: int) -> None:
    """The library writes out `x{n}` when it compiles, so nested counts could fill the memory."""
    sizes, last = [0], 0
    # Spaces are dropped because the flag (?x) lets them stand inside a count.
    for piece in _PIECE.finditer("".join(source.split())):
        if piece[0] == "(":
            sizes.append(0)
        elif piece[1]:
            repeats = max(int(piece[1].lstrip("0")[:9] or 0), 1)
            sizes[-1] += last * (repeats - 1)
            last *= repeats
        else:
            last = sizes.pop() if piece[0] == ")" and len(sizes) > 1 else 1
            sizes[-1] += last
        if len(sizes) > MAX_GROUP_DEPTH + 1 or sizes[-1] > len(source) + MAX_EXPANSION:
            raise PatternError(
                position,
                f"the regular expression nests over {MAX_GROUP_DEPTH} groups, or its counts add over "
                f"{MAX_EXPANSION:,} characters. Simplify it.",
            )
