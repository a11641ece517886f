"""Where results go. A file is written whole or not at all."""

import os
import shutil
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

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
    target = Path(path)
    if target.exists() and not target.is_file() and not target.is_dir():
        # A device or a named pipe cannot be replaced, only written to.
        with _explained(path), target.open("w", encoding="utf-8", newline="") as stream:
            yield stream.write
        return
    _check_target(target, inputs)
    target = target.resolve()
    unfinished = target.with_name(f".{target.name[:200]}.{os.getpid()}.part")
    try:
        with termination_as_exit(), _explained(path):
            with unfinished.open("w", encoding="utf-8", newline="") as stream:
                yield stream.write
            if target.exists():
                shutil.copymode(target, unfinished)
            unfinished.replace(target)
    finally:
        with suppress(OSError):
            unfinished.unlink()


@contextmanager
def _standard_output() -> Iterator[Write]:
    stream = sys.stdout
    with _explained("standard output"):
        if stream.isatty():
            yield lambda text: stream.write(visible(text, keep="\t\n"))
        else:
            if hasattr(stream, "reconfigure"):
                stream.reconfigure(encoding="utf-8", newline="")
            yield stream.write
        stream.flush()


def _check_target(target: Path, inputs: Sequence[str]) -> None:
    if target.is_dir():
        raise ValueError(f"{target}: the output is a folder. Name a file.")
    if not target.exists():
        return
    for name in inputs:
        with suppress(OSError):
            if os.path.samestat(
                os.fstat(sys.stdin.fileno()) if name == "-" else os.stat(name), target.stat()
            ):
                raise ValueError(f"{target}: the output would overwrite an input. Choose another name.")


@contextmanager
def _explained(place: str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        if error.strerror is None:
            raise
        raise OSError(
            f"{place}: cannot write ({error.strerror}). Make room, or choose another output."
        ) from None


@contextmanager
def termination_as_exit() -> Iterator[None]:
    """So that a job which is told to stop still removes its unfinished file and ends its workers."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)
