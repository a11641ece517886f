"""What kind of input a file is: by its name, and by its first lines where the name does not settle it."""

import re
from collections.abc import Sequence

from .compression import suffixes_of
from .errors import InputError
from .faults import UNIVERSAL_TAGS

RECORD_KINDS = ("csv", "tsv", "jsonl", "json", "parquet")
TREEBANK_KINDS = ("conllu", "conllx", "sdp")

_KIND_OF_SUFFIX = {
    **{f".{kind}": kind for kind in ("csv", "tsv", "parquet", "conllx", "sdp", "lines", "words")},
    **dict.fromkeys((".conllu", ".conllup", ".conll"), "conllu"),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "jsonl"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **{".tab": "tsv", ".pq": "parquet"},
}
_WHOLE_JSON = re.compile(r'\s*(\[\s*(\{|\]\s*$)|\{[ \t]*\n\s*")')
_JSON_LINE = re.compile(r'\s*\{\s*"[^"\n]*"\s*:')
_HTML = re.compile(
    r"\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*){0,9}<(!doctype html|html|head|body|div|p|h1|article)[\s>]",
    re.I | re.S,
)
_FIRST_WORD = re.compile(r"(1|1-\d+|0\.1)(\s+\S+){5}\s+(\d+|_)(\s+\S+){1,3}\s*")


def kind_of_name(name: str) -> str:
    return _KIND_OF_SUFFIX.get(suffixes_of(name)[0], "text")


def kind_of_content(head: Sequence[str], named: str, text_field: str, source: str) -> str:
    """head: the first lines. named: the kind that the name suggests."""
    start = "".join(head)
    if named in ("text", "jsonl") and _WHOLE_JSON.match(start):
        return "json"
    if named not in ("text", "conllx"):
        return named
    lines = [line.rstrip("\n") for line in head if line.strip()]
    if treebank := _treebank_kind(lines):
        return treebank
    if named != "text" or not lines:
        return named
    if _JSON_LINE.match(start):
        return "jsonl"
    if _HTML.match(start):
        return "html"
    if start.lstrip().startswith("<?xml"):
        remedy = "Take its text out first, or read the text of all its elements with --input html"
        raise InputError.at(source, 0, "the file is XML, not prose", remedy)
    return _table_kind(lines, text_field) or "text"


def _treebank_kind(lines: Sequence[str]) -> str | None:
    if lines and lines[0].startswith("#SDP 2015"):
        return "sdp"
    rows = [line for line in lines if not line.startswith("#")]
    if not rows or not (_FIRST_WORD.fullmatch(rows[0]) or re.match(r"1(\t[^\t]+){9}", rows[0])):
        return None
    # CoNLL-X has no comments and no universal tags, and its ninth column is no list of edges.
    is_universal = (
        len(columns) > 8 and (columns[3] in UNIVERSAL_TAGS or columns[3] == "_" or ":" in columns[8])
        for columns in (row.split("\t") for row in rows)
    )
    return "conllu" if len(rows) < len(lines) or all(is_universal) else "conllx"


def _table_kind(lines: Sequence[str], text_field: str) -> str | None:
    """A header that has the text field, or several lines with the same columns."""
    tabs = {line.strip().count("\t") for line in lines}
    if len(lines) > 2 and len(tabs) == 1 and min(tabs) > 1:
        return "tsv"
    for delimiter in "\t,;":
        names = [name.strip('"').lower() for name in lines[0].split(delimiter)]
        if len(names) > 1 and text_field.lower() in names and names == [name.strip() for name in names]:
            return "tsv" if delimiter == "\t" else "csv"
    return None
