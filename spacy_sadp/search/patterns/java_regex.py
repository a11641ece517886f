"""A regular expression in Java's dialect, rewritten where the `regex` package would read it otherwise."""

import re
from collections.abc import Iterator

_PIECE = re.compile(
    r"""
    \\Q.*?(?:\\E|$)
    | \\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w | \\u\w{4} | \\x\w\w | \\c. | \\0(?:[0-3][0-7]{2}|[0-7]{1,2})
    | \\[pPxN]\{[^{}]*\} | \\b\{g\} | \\[pP]\w | \\k<\w+> | \\.
    | \[:\^?[a-z]+:\] | \[\^? | && | \(\?[a-zA-Z-]*[:)] | .
    """,
    re.DOTALL | re.VERBOSE,
)
_HORIZONTAL = r"\t\x20\xa0\u1680\u180e\u2000-\u200a\u202f\u205f\u3000"
_VERTICAL = r"\n-\r\x85\u2028\u2029"
_ESCAPES = {
    **{r"\h": f"[{_HORIZONTAL}]", r"\H": f"[^{_HORIZONTAL}]"},
    **{r"\v": f"[{_VERTICAL}]", r"\V": f"[^{_VERTICAL}]"},
    **{r"\e": r"\x1b", r"\z": r"\Z", r"\Z": r"(?=\n?\Z)"},
}
# The properties that `regex` lacks, or gives another meaning, as the insides of a set.
_PROPERTIES = {
    "Punct": r"\p{PosixPunct}",
    "all": r"\p{Any}",
    "L1": r"\x00-\xff",
    "LD": r"\p{L}\p{Nd}",
    "javaLowerCase": r"\p{Lowercase}",
    "javaUpperCase": r"\p{Uppercase}",
    "javaTitleCase": r"\p{Lt}",
    "javaAlphabetic": r"\p{Alphabetic}",
    "javaIdeographic": r"\p{Ideographic}",
    "javaLetter": r"\p{L}",
    "javaDigit": r"\p{Nd}",
    "javaLetterOrDigit": r"\p{L}\p{Nd}",
    "javaDefined": r"\P{Cn}",
    "javaSpaceChar": r"\p{Z}",
    "javaWhitespace": r"[\p{Z}--[\xa0\u2007\u202f]]\t-\r\x1c-\x1f",
    "javaISOControl": r"\p{Cc}",
    "javaMirrored": r"\p{Bidi_Mirrored}",
}
_MANY_CHARACTERS = re.compile(r"\\[dDsSwWhHvVpP]|\[|&&")


class Unsupported(ValueError):
    """Holds the part of the expression."""


def translated(source: str) -> str:
    """What is valid in neither dialect is left for `regex` to refuse."""
    pieces = list(_pieces(source))
    parts: list[str] = []
    depth = 0
    can_start_range = in_range = False
    for previous, piece, following in zip(["", *pieces], pieces, [*pieces[1:], ""], strict=False):
        if piece in ("[", "[^"):
            parts.append(piece)
            depth += 1
        elif not depth:
            parts.append(_flags(piece) if piece.startswith("(?") else _escape(piece))
        elif piece == "]" and previous not in ("[", "[^"):
            parts.append(piece)
            depth -= 1
        elif piece == "-" and can_start_range and following != "]" and not following.startswith("["):
            parts.append(piece)
            can_start_range, in_range = False, True
            continue
        elif piece == "&&" and (previous in ("[", "[^", "&&") or following in ("]", "&")):
            raise Unsupported("&& with an empty side")
        else:
            # `regex` takes --, || and ~~ for operators on sets.
            parts.append("\\" + piece if piece in ("-", "|", "~", "&", "]") else _escape(piece))
            can_start_range, in_range = not (in_range or _MANY_CHARACTERS.match(piece)), False
            continue
        can_start_range = in_range = False
    return "".join(parts)


def _pieces(source: str) -> Iterator[str]:
    for piece in _PIECE.findall(source):
        if piece.startswith(r"\Q"):
            yield from map(re.escape, piece[2:].removesuffix(r"\E"))
        else:
            yield piece


def _flags(piece: str) -> str:
    """Unicode (u, U) and Unix lines (d) are always on."""
    if "c" in piece:
        raise Unsupported("the flag c")
    on, _, off = re.sub("[duU]", "", piece[2:-1]).partition("-")
    flags = f"{on}-{off}" if off else on
    return f"(?{flags}{piece[-1]}" if flags or piece[-1] == ":" else ""


def _escape(piece: str) -> str:
    if piece in _ESCAPES or not piece.startswith("\\") or len(piece) < 3:
        return _ESCAPES.get(piece, piece)
    kind, inside = piece[1], piece[3:-1]
    if kind == "k":
        return f"(?P={inside})"
    if kind == "c":
        return _character(ord(piece[2]) ^ 64)
    if kind == "0":
        return _character(int(piece[2:], 8))
    if kind == "x" and re.fullmatch(r"\{0*[0-9a-fA-F]{1,6}\}", piece[2:]):
        return _character(int(inside, 16))
    if kind == "u" and re.fullmatch(r"(\\u[0-9a-fA-F]{4}){2}", piece):
        return _character(ord(bytes.fromhex(piece.replace(r"\u", "")).decode("utf-16-be")))
    if kind in "pP" and (name := inside.removeprefix("Is") if "java" in inside else inside) in _PROPERTIES:
        return f"[{'^' if kind == 'P' else ''}{_PROPERTIES[name]}]"
    if kind == "b" or (kind in "pP" and "java" in inside):
        raise Unsupported(piece)
    return piece


def _character(code: int) -> str:
    return rf"\U{code:08x}"
