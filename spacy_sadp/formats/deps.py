"""The DEPS column: `4:nsubj|5.1:obl:in`."""

import re
from collections.abc import Iterable

from ..graph.empty_nodes import Link, NodeId
from .errors import quote

_ITEM = re.compile(r"(0|[1-9][0-9]{0,8})(?:\.([1-9][0-9]{0,8}))?:([^\s:\x00-\x1f\x7f]\S*)")


def parse_deps(column: str, dependent: NodeId) -> list[Link]:
    """The edges that the column gives to `dependent`, in the column's order."""
    if column == "_":
        return []
    links = []
    for item in column.split("|"):
        match = _ITEM.fullmatch(item)
        if match is None:
            raise ValueError(f"DEPS holds {quote(item)}, which is not of the form HEAD:LABEL")
        links.append(Link((int(match[1]), int(match[2] or 0)), dependent, match[3]))
    return links


def format_deps(links: Iterable[Link]) -> str:
    """The column for the edges into one node, sorted and unique as UD requires."""
    return "|".join(f"{format_id(link.head)}:{link.label}" for link in sorted(set(links))) or "_"


def format_id(node: NodeId) -> str:
    return f"{node[0]}.{node[1]}" if node[1] else str(node[0])
