"""Raw text as a stream of passages of bounded length."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

MAX_PASSAGE = 100_000

_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
# Where to cut a passage that is too long, best first: after a sentence, a line, or a word.
_CUTS = [re.compile(pattern, re.DOTALL) for pattern in (r".*[.!?][\"'”’)]?\s(?=[^\sa-z])", r".*\n", r".*\s")]


class Passage(NamedTuple):
    text: str  # with no whitespace at its ends
    line: int  # where it starts
    starts_paragraph: bool = True
    space_after: bool = True  # False if it had to be cut inside a word


def paragraphs(chunks: Iterable[str]) -> Iterator[Passage]:
    """The texts between blank lines. One of over MAX_PASSAGE characters comes as several passages."""
    pending, line, fresh = "", 1, True
    stream = iter(chunks)
    ended = False
    while not ended:
        chunk = next(stream, None)
        ended = chunk is None
        pending += chunk or ""
        at = 0
        while end := _passage_end(pending, at, ended):
            raw = pending[at:end]
            text = raw.strip()
            lead = raw[: len(raw) - len(raw.lstrip())]
            if text:
                joined = end < len(pending) and not raw[-1].isspace() and not pending[end].isspace()
                yield Passage(text, line + lead.count("\n"), fresh, not joined)
            fresh = (fresh and not text) or bool(_BLANK_LINE.match(pending, end - 1))
            line += raw.count("\n")
            at = end
        pending = pending[at:]


def _passage_end(text: str, start: int, ended: bool) -> int | None:
    """None if more text must be read to tell."""
    limit = start + MAX_PASSAGE
    if blank := _BLANK_LINE.search(text, start, limit):
        return blank.start() + 1
    if len(text) <= limit:
        return len(text) if ended and start < len(text) else None
    cuts = (cut.match(text, start + MAX_PASSAGE // 2, limit) for cut in _CUTS)
    return next((match.end() for match in cuts if match), limit)
