"""What a reader sees as one character, so that no word boundary falls inside it."""

from unicodedata import category

_JOINER = "\u200d"
_KEYCAP = "\u20e3"
_EXTENDING = frozenset({"Mn", "Mc", "Me", "Cf"})
# Superscript signs stand in as a superscript digit, which counts as part of a word: 10⁻³.
_PLAIN = str.maketrans("’‘ʼ´′\u2010\u2011\u2012⁻⁺", "'''''---²²")


def clusters(chunk: str) -> tuple[str, list[int]]:
    """One plain character for each cluster of a chunk, and the offsets of the clusters' edges.

    A cluster is a base character with its combining marks and invisible characters, an emoji sequence or a
    flag. Typographic apostrophes and hyphens come back as ASCII, so one set of rules serves both.
    """
    bases: list[str] = []
    edges = [0]
    previous = ""
    for index, char in enumerate(chunk):
        if category(char) in _EXTENDING or (bases and _continues_emoji(chunk, edges[-1], index, previous)):
            if char == _KEYCAP and bases:
                bases[-1] = _KEYCAP
        else:
            if bases:
                edges.append(index)
            bases.append(char)
        previous = char
    return "".join(bases).translate(_PLAIN) or chunk[0], [*edges, len(chunk)]


def _continues_emoji(chunk: str, start: int, index: int, previous: str) -> bool:
    char = chunk[index]
    if "\U0001f3fb" <= char <= "\U0001f3ff":
        return True
    if _is_flag_half(char):
        return _is_flag_half(previous) and (index - 2 < start or not _is_flag_half(chunk[index - 2]))
    # Emoji newer than Python's Unicode tables are unassigned (Cn).
    return previous == _JOINER and category(char) in ("So", "Sm", "Cn") and not chunk[start].isalnum()


def _is_flag_half(char: str) -> bool:
    return "\U0001f1e6" <= char <= "\U0001f1ff"
