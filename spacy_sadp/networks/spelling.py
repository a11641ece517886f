"""The spelling that the models see. Typography should not change a parse."""

import re
import unicodedata

_TYPOGRAPHY = str.maketrans("‘’‛ʼ“”„‟‐‑", "''''\"\"\"\"--", "\u00ad\u200b\u2060\ufeff")
_SURROGATE = re.compile("[\ud800-\udfff]")


def plain(word: str) -> str:
    """Straight quotes and plain hyphens, no soft hyphens, and compatibility characters spelled out."""
    if word.isascii():
        return word
    return unicodedata.normalize("NFKC", _SURROGATE.sub("\ufffd", word)).translate(_TYPOGRAPHY) or word
