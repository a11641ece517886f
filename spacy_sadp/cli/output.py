"""Where results go. A file is written whole or not at all."""

import os
import stat
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from ..formats.compression import suffixes_of, writing_packed
from ..writing import explaining_failure
from .escaping import visible

Write = Callable[[str], object]


_FORMAT_OF_SUFFIX = {
    **{f".{name}": name for name in ("conllu", "sdp", "jsonl", "csv", "tsv", "html")},
    **{".conll": "conllu", ".ndjson": "jsonl", ".json": "jsonl", ".htm": "html"},
    # No command writes these, and a file of another format must not pass for one.
    **{f".{name}": name for name in ("parquet", "xlsx", "xls", "docx", "pdf", "svg", "png", "xml", "spacy")},
    **{f".{name}": name for name in ("conllx", "zip", "tar", "tgz", "zst", "7z")},
}


def format_of(path: str | None, formats: Sequence[str]) -> str | None:
    """The one of `formats` that the output's name asks for, or None if it asks for none."""
    named = _FORMAT_OF_SUFFIX.get(suffixes_of(path or "")[0])
    if named is not None and named not in formats:
        known = ", ".join(f".{name}" for name in formats if f".{name}" in _FORMAT_OF_SUFFIX)
        raise ValueError(f"{path}: this command does not write {named}. End the name in {known}.")
    return named


def is_terminal(path: str | None) -> bool:
    return path in (None, "-") and sys.stdout is not None and sys.stdout.isatty()


@contextmanager
def open_output(path: str | None, inputs: Sequence[str] = ()) -> Iterator[Write]:
    """A function that writes to `path`, or to standard output. `inputs` are never overwritten."""
    if path is None or path == "-":
        # `>> folder/out.txt` would feed the command its own output.
        with suppress(OSError, AttributeError):
            _refuse_input("standard output", os.fstat(sys.stdout.fileno()), inputs)
        with _standard_output() as write:
            yield write
        return
    if os.path.exists(path):
        _refuse_input(path, os.stat(path), inputs)
    with writing_packed(Path(path)) as stream:
        yield stream.write


@contextmanager
def _standard_output() -> Iterator[Write]:
    if (stream := sys.stdout) is None:
        raise OSError("standard output: it is closed. Leave it open, or name a file with --output.")
    with explaining_failure("standard output"):
        if stream.isatty():
            yield lambda text: stream.write(visible(text, keep="\t\n"))
        else:
            if hasattr(stream, "reconfigure"):
                stream.reconfigure(encoding="utf-8", newline="")
            yield stream.write
        stream.flush()


def _refuse_input(name: str, target: os.stat_result, inputs: Sequence[str]) -> None:
    for file in inputs if stat.S_ISREG(target.st_mode) else ():
        with suppress(OSError, AttributeError):
            if os.path.samestat(os.fstat(sys.stdin.fileno()) if file == "-" else os.stat(file), target):
                raise ValueError(
                    f"{name}: the output would overwrite an input. Choose another name or folder."
                )
