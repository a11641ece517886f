"""The error for input that a user can put right."""


class InputError(ValueError):
    """Bad input. The message reads `FILE:LINE: cause. Way out.`"""

    @classmethod
    def at(cls, source: str, line: int, cause: str, remedy: str) -> "InputError":
        """The error for a place. Line 0 stands for the whole file."""
        return cls(printable(f"{place(source, line)}: {cause}. {remedy}."))


def place(source: str, line: int) -> str:
    name = source or "<input>"
    return f"{name}:{line}" if line else name


def printable(text: str) -> str:
    """`text` with escapes for the characters that could drive a terminal or hide from the reader."""
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in text)


def quote(text: str, limit: int = 40) -> str:
    """A short excerpt of the input, for a message."""
    return f'"{text[:limit]}..."' if len(text) > limit else f'"{text}"'
