"""Semgrex's syntax, and what of it is refused."""

import re
from collections import Counter
from functools import cache
from typing import Any, Protocol

from lark import Lark, Token, UnexpectedInput, UnexpectedToken

from .errors import PatternError, quoted

MAX_CHARACTERS = 100_000
MAX_NODES = 500
MAX_EXPRESSIONS = 1_000
MAX_NESTING = 50

_GRAMMAR = r"""
start: chain (":" chain)* [operation]
operation: "::" NAME+
chain: (node | _group) [either]
_group: "(" chain ")" | flagged
flagged: FLAGS chain ")"

either: all ("|" all)*
all: item ("&"? item)*
item: [NOT | MAYBE] (step | "[" either "]")
step: [DEPTH] RELATION [LABEL | REGEX | ANY] ["~" NAME] ["=" NAME] (node | _group)

node: [NOT] (description | choice)
choice: "[" node ("|" node)* "]"
description: "{" (_test (";" _test)*)? "}" ["=" NAME]
_test: ROOT | condition | features
condition: KEY (IS | IS_NOT) (NAME | REGEX)
features: KEY IS "{" feature (";" feature)* "}"
feature: (NAME | REGEX) (IS | IS_NOT) (NAME | REGEX)

RELATION: />>|<<|<>|==|[<>](\+\+|--)?|\$(\+\+?|--?)|\.\.?|--?/
DEPTH: /[0-9]+(\s*,\s*[0-9]+)?/
NAME: /[^\s(\/|@!#%&)=?\[\]><~.,$:;{}+\-]+/
KEY: "_."? NAME
LABEL: NAME (/[:>]/ NAME)*
REGEX: /\/(\\.|[^\/\\\n])*+\//
FLAGS: /\(\?[a-z]+:/
NOT: "!"
MAYBE: "?"
ANY: "%"
ROOT: "$"
IS: ":"
IS_NOT: "!:"
%ignore /\s+/
"""

# Each is looked for where parsing failed.
_UNSUPPORTED = [
    (r"@", "alignment and other graphs (@) are not supported. A pattern sees one graph"),
    (r"#[0-9]*%", "variable groups (#1%name) are not supported. Compare the named words in Python"),
    (r"(?<=[<>])#", "the relations <# and ># are not supported. Use < or >"),
    (r"#", "the empty node {#} is not supported: it belongs to alignments. Use {} for any word"),
    (r"\$\{", "macros (${NAME}) are not supported. Build the pattern with Python's strings"),
    (r"\?:", "optional attributes (?:) are not supported. Use [{key:value} | {key!:__}]"),
    (r"(?<=[<>])[+-]", "the relations >+ >- <+ <- are spaCy's, not Semgrex's. Use >++ >-- <++ or <--"),
    (r"\$\$?\s*[{(]", "the relation $ is not supported. Use $+, $-, $++ or $--"),
    (r"/(?!.*/)", "the regular expression has no closing slash. Add one"),
]
_EXPECTED = {
    **{"LBRACE": "a node such as {}", "RELATION": "a relation such as >", "LABEL": "a label"},
    **{"KEY": "an attribute", "NAME": "a name or value", "REGEX": "a /regular expression/"},
    **{"IS": "':'", "SEMICOLON": "';'", "RBRACE": "'}'"},
}
_CLOSERS = {"LPAR": "')'", "FLAGS": "')'", "LSQB": "']'"}


class Syntax(Protocol):
    """A node of the syntax tree. Its children are tokens, nodes and None, as its rule in the grammar says."""

    data: str
    children: list[Any]


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr")


def parse(pattern: str) -> Syntax:
    if len(pattern) > MAX_CHARACTERS:
        raise PatternError(MAX_CHARACTERS, f"the pattern has over {MAX_CHARACTERS:,} characters. Split it.")
    parser = _parser().parse_interactive(pattern)
    opened: list[Token] = []
    counts: Counter[str] = Counter()
    try:
        for token in parser.iter_parse():
            if token.type in _CLOSERS:
                opened.append(token)
            elif token.type in ("RPAR", "RSQB"):
                del opened[-1:]
            counts[token.type] += 1
            if len(opened) > MAX_NESTING:
                problem = f"the pattern nests over {MAX_NESTING} brackets. Join named parts with ':' instead."
                raise PatternError(token.start_pos or 0, problem)
            if counts["LBRACE"] > MAX_NODES or counts["REGEX"] > MAX_EXPRESSIONS:
                problem = (
                    f"the pattern has over {MAX_NODES} nodes or {MAX_EXPRESSIONS:,} regular expressions. "
                    "Split it, or list words in one /a|b/."
                )
                raise PatternError(token.start_pos or 0, problem)
        return parser.feed_eof()
    except UnexpectedInput as error:
        ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        position = len(pattern) if ended else error.pos_in_stream or 0
        raise PatternError(position, _problem(pattern, position, parser.accepts(), opened)) from None


def _problem(pattern: str, position: int, accepted: set[str], opened: list[Token]) -> str:
    for sign, problem in _UNSUPPORTED:
        if re.compile(sign).match(pattern, position):
            return problem + "."
    rest = pattern[position:].split(maxsplit=1)
    if rest and rest[0][0] in "&{" and "RSQB" in accepted and "RELATION" not in accepted:
        return "node conjunction ([a & b]) is not supported. Put the attributes in one node, or use '|'."
    wanted = [name for terminal, name in _EXPECTED.items() if terminal in accepted]
    if opened and accepted & {"RPAR", "RSQB"}:
        wanted.append(_CLOSERS[opened[-1].type])
    found = f"{quoted(rest[0])} is unexpected" if rest else "the pattern ends too early"
    inside_node = rest and ("SEMICOLON" in accepted or {"NAME", "REGEX"} <= accepted)
    hint = " A value with punctuation goes between slashes, as a regular expression." if inside_node else ""
    return f"{found}. Expected {' or '.join(wanted) or 'a closing bracket'}.{hint}"
