"""What kind of input a file is: by its name, and by its first lines where the name does not settle it."""

import csv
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
_WHOLE_JSON = re.compile(r'\s*(\[\s*(\{\s*["}]|\]\s*$)|\{[ \t]*\n\s*")')
# The line ends as an object does, or goes on past the head.
_JSON_LINE = re.compile(r'\s*\{\s*"[^"\n]*"\s*:(.*\}[ \t]*(\n|\Z)|.{10000,}\Z)')
_BEFORE_HTML = r"\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*){0,9}"
_PAGE = re.compile(_BEFORE_HTML + r"<(!doctype html|(html|head|body)(\s[^>]*)?>\s*<)", re.I | re.S)
_PART_OF_PAGE = re.compile(_BEFORE_HTML + r"<(html|body|div|p|h1|article)[\s>].*<(/[a-z]|p>)", re.I | re.S)
_BARE_PARAGRAPH = re.compile(r"\n[ \t]*\n[^\s<]")
# Prose that may open with some HTML.
_MARKDOWN = (".md", ".markdown", ".mdx", ".rmd", ".qmd")
_FIRST_WORD = re.compile(r"(1|1-\d+|0\.1)(\s+\S+){5}\s+(\d+|_)(\s+\S+){1,3}\s*")
_COLUMN_NAME = re.compile(r"[^\W\d](?:[\w.-]*\w)?")


def kind_of_name(name: str) -> str:
    return _KIND_OF_SUFFIX.get(suffixes_of(name)[0], "text")


def kind_of_content(head: Sequence[str], named: str, text_field: str, source: str) -> str:
    """head: the first lines. named: the kind that the name suggests. In doubt, text stays text."""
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
    if _is_html(start, source):
        return "html"
    if start.lstrip().startswith("<?xml"):
        remedy = "Take its text out first, or read the text of all its elements with --input html"
        raise InputError.at(source, 0, "the file is XML, not prose", remedy)
    return _table_kind(lines, text_field) or "text"


def has_columns(head: Sequence[str]) -> bool:
    """Whether the lines have equally many tabs in them, as in a transcript or a table with no header."""
    tabs = [line.strip().count("\t") for line in head if line.strip()]
    return len(tabs) > 2 and min(tabs) == max(tabs) > 0


def _is_html(start: str, source: str) -> bool:
    if _PAGE.match(start):
        return True
    is_markdown = suffixes_of(source)[0] in _MARKDOWN or _BARE_PARAGRAPH.search(start.strip())
    return not is_markdown and bool(_PART_OF_PAGE.match(start))


def _treebank_kind(lines: Sequence[str]) -> str | None:
    if lines and lines[0].startswith("#SDP 2015"):
        return "sdp"
    rows = [line for line in lines if not line.startswith("#")]
    if not rows or not _is_first_word(rows[0]):
        return None
    # CoNLL-X has no comments and no universal tags, and its ninth column is no list of edges.
    is_universal = (
        len(columns) > 8 and (columns[3] in UNIVERSAL_TAGS or columns[3] == "_" or ":" in columns[8])
        for columns in (row.split("\t") for row in rows)
    )
    return "conllu" if len(rows) < len(lines) or all(is_universal) else "conllx"


def _is_first_word(line: str) -> bool:
    """A sentence can have the shape of a row: "1 in 5 people paid over 100 dollars"."""
    if re.match(r"1(\t[^\t]+){5}\t(\d+|_)(\t[^\t]+){3}", line):
        return True
    return bool(_FIRST_WORD.fullmatch(line)) and (line.count("\t") > 6 or "_" in line.split())


def _table_kind(lines: Sequence[str], text_field: str) -> str | None:
    """A header with rows under it. One that lacks the text field must leave no doubt that it is a header."""
    for delimiter in "\t,;":
        try:
            names, *rows = csv.reader((f"{line}\n" for line in lines), delimiter=delimiter)
        except csv.Error:
            continue
        # The head may end inside the last row's text.
        fits = [len(row) == len(names) or "\n" in row[-1] for row in rows]
        if len(names) < 2 or not any(fits) or names != [name.strip() for name in names]:
            continue
        are_names = all(map(_COLUMN_NAME.fullmatch, names if names[0] else names[1:]))
        is_header = are_names and (len(names) > 2 or all(map(str.islower, names))) and all(fits)
        if is_header or text_field.lower() in map(str.lower, names):
            return "tsv" if delimiter == "\t" else "csv"
    return None
