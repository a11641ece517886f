"""Where results go. A file is written whole or not at all."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from ..writing import explaining_failure, writing_text
from .escaping import visible

Write = Callable[[str], object]


def is_terminal(path: str | None) -> bool:
    return path in (None, "-") and sys.stdout.isatty()


@contextmanager
def open_output(path: str | None, inputs: Sequence[str] = ()) -> Iterator[Write]:
    """A function that writes to `path`, or to standard output. `inputs` are never overwritten."""
    if path is None or path == "-":
        with _standard_output() as write:
            yield write
        return
    _refuse_input(Path(path), inputs)
    with writing_text(Path(path)) as stream:
        yield stream.write


@contextmanager
def _standard_output() -> Iterator[Write]:
    stream = sys.stdout
    with explaining_failure("standard output"):
        if stream.isatty():
            yield lambda text: stream.write(visible(text, keep="\t\n"))
        else:
            if hasattr(stream, "reconfigure"):
                stream.reconfigure(encoding="utf-8", newline="")
            yield stream.write
        stream.flush()


def _refuse_input(target: Path, inputs: Sequence[str]) -> None:
    if not target.is_file():
        return
    for name in inputs:
        with suppress(OSError):
            if os.path.samestat(
                os.fstat(sys.stdin.fileno()) if name == "-" else os.stat(name), target.stat()
            ):
                raise ValueError(f"{target}: the output would overwrite an input. Choose another name.")
