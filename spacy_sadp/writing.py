"""The one way to write. A file or folder is made beside its target and then renamed, so that a failure
leaves what was there, and nothing half-written."""

import os
import shutil
import signal
import sys
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from io import TextIOWrapper
from pathlib import Path
from typing import BinaryIO, TextIO
from uuid import uuid4

UNFINISHED = ".part"
# The files that this product wrote in a folder, as relative paths with forward slashes.
OwnFiles = Callable[[Path], Collection[str]]


@contextmanager
def writing_file(target: Path) -> Iterator[BinaryIO]:
    """A stream whose bytes become `target` when the block ends without an error."""
    if target.is_dir():
        raise ValueError(f"{target}: the output is a folder. Name a file.")
    if not target.parent.exists():
        raise ValueError(f"{target}: there is no folder {target.parent}. Make it, or choose another output.")
    if target.exists() and not target.is_file():
        # A device or a named pipe cannot be replaced, only written to.
        with explaining_failure(target), target.open("wb") as stream:
            yield stream
        return
    real = target.resolve()
    unfinished = real.with_name(_unfinished_name(real))
    with termination_as_exit(), explaining_failure(target):
        try:
            with unfinished.open("wb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            if real.exists():
                shutil.copymode(real, unfinished)
            unfinished.replace(real)
        finally:
            with suppress(OSError):
                unfinished.unlink()


@contextmanager
def writing_text(target: Path) -> Iterator[TextIO]:
    """`writing_file` for UTF-8, with line ends as they are given."""
    with writing_file(target) as stream:
        text = TextIOWrapper(stream, encoding="utf-8", newline="", write_through=True)
        yield text
        text.detach()


def write_text(target: Path, text: str) -> None:
    """A whole file at once, and the folders that lead to it."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with writing_file(target) as stream:
        stream.write(text.encode())


@contextmanager
def writing_folder(target: Path, own_files: OwnFiles) -> Iterator[Path]:
    """An empty folder, whose files take the place of `own_files(target)` when the block ends without an
    error. All other files in `target` stay, and if one of them is in the way, nothing changes.
    """
    real = target.resolve()
    # Inside a folder that exists, since it may be a mount point or the only place that can be written to.
    unfinished = (real if real.is_dir() else real.parent) / _unfinished_name(real)
    with termination_as_exit(), explaining_failure(target):
        try:
            (new := unfinished / "new").mkdir(parents=True)
            yield new
            if not real.exists():
                new.rename(real)
                return
            own = [name for name in own_files(real) if (real / name).is_file()]
            names = [path.relative_to(new).as_posix() for path in new.rglob("*") if path.is_file()]
            check_room(target, names, own)
            _exchange(real, own, new, names, unfinished / "old")
        finally:
            shutil.rmtree(unfinished, ignore_errors=True)


def check_room(folder: Path, names: Collection[str], own: Collection[str]) -> None:
    """Refuse to write the files `names` into a folder where any but `own` would be replaced."""
    if folder.is_file():
        raise ValueError(f"{folder}: the output is a file. Name a folder.")
    for name in sorted(set(names) - set(own)):
        if os.path.lexists(folder / name):
            raise ValueError(
                f"{folder / name} is in the way, and spacy-sadp did not write it. "
                "Move it, or choose another output."
            )


def _exchange(folder: Path, own: list[str], new: Path, names: list[str], old: Path) -> None:
    moves = [(folder / name, old / name) for name in own] + [(new / name, folder / name) for name in names]
    with ExitStack() as undo:
        for source, destination in moves:
            destination.parent.mkdir(parents=True, exist_ok=True)
            source.rename(destination)
            undo.callback(destination.rename, source)
        undo.pop_all()
    for emptied in {(folder / name).parent for name in own} - {folder}:
        with suppress(OSError):
            emptied.rmdir()


def _unfinished_name(target: Path) -> str:
    """Unique, since two machines may write the same target."""
    return f".{target.name[:50]}.{uuid4().hex}{UNFINISHED}"


@contextmanager
def explaining_failure(place: Path | str) -> Iterator[None]:
    """Name the output, not its unfinished twin, when the system refuses a write."""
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
