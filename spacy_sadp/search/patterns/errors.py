"""Errors that point into a pattern."""

_CONTEXT = 60


class PatternError(ValueError):
    """Raised where only the position is known. `explain` adds the pattern."""

    def __init__(self, position: int, problem: str) -> None:
        super().__init__(position, problem)
        self.position, self.problem = position, problem


def explain(pattern: str, position: int, problem: str) -> str:
    """The problem, and the pattern with a caret under the place."""
    start, end = max(0, position - _CONTEXT), position + _CONTEXT
    before = "..." * (start > 0) + pattern[start:position]
    line = before + pattern[position:end] + "..." * (end < len(pattern))
    shown = "".join(character if character.isprintable() else " " for character in line)
    return f"Pattern, position {position}: {problem}\n  {shown}\n  {' ' * len(before)}^"


def quoted(text: str) -> str:
    return repr(text if len(text) <= _CONTEXT else text[:_CONTEXT] + "...")
