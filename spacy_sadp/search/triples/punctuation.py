"""Where a phrase ends among brackets, quotation marks and hyphens."""

from collections.abc import Container, Sequence

from .syntax import Vertex

_BRACKETS = {"(": ")", "[": "]"}
_CLOSING = {**_BRACKETS, "“": "”", '"': '"'}
_LONGEST_BRACKET = 12


def reach(head: Vertex, kept: Container[Vertex], step: int) -> int:
    """The farthest kept word on one side, with only punctuation or brackets between: "gas (LNG) terminal"."""
    words, reached = head.sentence, head.position
    position = reached + step
    while 0 <= position < len(words):
        word = words[position]
        if word in kept:
            reached = position
        elif (partner := _partner(word, step)) is not None:
            inside = range(position, partner, step)
            reached = next((one for one in reversed(inside) if words[one] in kept), reached)
            position = partner
        elif word.relation != "punct":
            break
        position += step
    return reached


def _partner(bracket: Vertex, step: int) -> int | None:
    pairs = _BRACKETS.items() if step > 0 else zip(_BRACKETS.values(), _BRACKETS, strict=True)
    for near, far in pairs:
        if bracket.form == near:
            following = (bracket.neighbour(step * distance) for distance in range(1, _LONGEST_BRACKET))
            return next((word.position for word in following if word and word.form == far), None)
    return None


def balanced(words: Sequence[Vertex], start: int, end: int) -> tuple[int, int]:
    inside = [word.form for word in words[start : end + 1]]
    for opening, closing in _CLOSING.items():
        unpaired = (
            inside.count(opening) % 2 if opening == closing else inside.count(opening) - inside.count(closing)
        )
        if unpaired > 0 and end + 1 < len(words) and words[end + 1].form == closing:
            end += 1
        elif unpaired and start and words[start - 1].form == opening:
            start -= 1
    return start, end


def before_open_bracket(head: Vertex, end: int) -> int:
    """The end of a phrase that would otherwise stop inside brackets."""
    opened = []
    for word in head.sentence[head.position + 1 : end + 1]:
        if word.form in _BRACKETS:
            opened.append(word.position)
        elif opened and word.form in _BRACKETS.values():
            opened.pop()
    return opened[0] - 1 if opened else end


def unbroken(words: Sequence[Vertex], start: int, end: int) -> tuple[int, int]:
    """A phrase does not end at the hyphen of "X-gal"."""
    while end + 2 < len(words) and _is_hyphen(words[end + 1]):
        end += 2
    while start > 1 and _is_hyphen(words[start - 1]):
        start -= 2
    return start, end


def prefix_of(verb: Vertex) -> list[Vertex]:
    """ "Pulse" and its hyphen in "pulse-labelled"."""
    return verb.sentence[unbroken(verb.sentence, verb.position, verb.position)[0] : verb.position]


def _is_hyphen(word: Vertex) -> bool:
    return word.form == "-" and not (word.token.whitespace_ or word.token.nbor(-1).whitespace_)
