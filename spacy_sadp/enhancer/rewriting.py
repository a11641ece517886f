"""Replacing the DEPS and empty nodes of a CoNLL-U file, and no other byte of its lines."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..formats.conllu_rows import COLUMNS, SentenceBuilder
from ..formats.deps import format_id
from ..formats.sentence import Sentence

_DEPS = COLUMNS.index("DEPS")
_EMPTY_NODE = re.compile(r"[0-9]+\.[0-9]+\t")


class Block(NamedTuple):
    """A sentence with no graph, and its lines as the file has them, less empty nodes and line ends."""

    sentence: Sentence
    lines: list[str]


def read_blocks(lines: Iterable[str], source: str) -> Iterator[Block]:
    """The old graph is dropped before it is parsed, so it may be malformed."""
    builder, kept = SentenceBuilder(source, annotations=True), list[str]()
    for number, raw in enumerate(lines, 1):
        line = raw.removesuffix("\n")
        if not line.rstrip(" \t"):
            if builder.has_rows:
                yield Block(builder.finish(), kept)
                builder, kept = SentenceBuilder(source, annotations=True), []
        elif line.startswith("#"):
            builder.add_comment(line, number)
            kept.append(line)
        elif not _EMPTY_NODE.match(line):
            builder.add_row(_with_deps(line, "_").rstrip(" \t"), number)
            kept.append(line)
    if builder.has_rows or builder.has_comments:
        yield Block(builder.finish(), kept)


def rewrite(lines: Iterable[str], enhanced: Sentence) -> str:
    """A block's lines with the graph of `enhanced`, and the blank line that ends them."""
    after: dict[int, list[str]] = defaultdict(list)
    for node in enhanced.empty_nodes:
        blank = "\t".join([format_id(node.id), *"_" * (len(COLUMNS) - 1)])
        after[node.id[0]].append(_with_deps(blank, node.word.deps))
    result = []
    for line in lines:
        identifier = line.partition("\t")[0].strip()
        if identifier.isdecimal():
            result += [_with_deps(line, enhanced.words[int(identifier) - 1].deps), *after[int(identifier)]]
        else:
            result.append(line)
    return "\n".join(result) + "\n\n"


def _with_deps(line: str, deps: str) -> str:
    columns = line.split("\t")
    if len(columns) >= len(COLUMNS):
        columns[_DEPS] = deps
    return "\t".join(columns)
