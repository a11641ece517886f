"""Getting what the languages learn from, where it is not there yet."""

from collections.abc import Collection
from hashlib import sha256
from pathlib import Path
from urllib.request import urlopen

from ..enhancer.recipes import find_split
from ..experiments.fetching import fetch, read_pins
from ..formats.files import read_lines
from ..steps import report
from ..writing import writing_file
from .treebanks import Row

_SECONDS = 60


def fetch_treebanks(rows: Collection[Row], pins: Path, ud: str, data: Path) -> None:
    missing = {code for row in rows for code, split in row.files() if not find_split(data, code, split)}
    names = {pin.code: name for name, pin in read_pins(pins).items()}
    if unknown := sorted(missing - names.keys()):
        raise ValueError(
            f"{data} lacks files of {', '.join(unknown)}, and {pins} has no row for them. Add either."
        )
    if missing:
        fetch(treebanks=" ".join(sorted(map(names.__getitem__, missing))), ud=ud, pins=pins, data=data)


def word_list_in(folder: Path, lang: str) -> Path:
    return folder / f"{lang}-words.txt"


def fetch_word_lists(languages: Collection[str], table: Path, folder: Path) -> None:
    """A tokenizer can do without its list, so one that cannot be reached is only reported."""
    for lang, url, checksum in map(str.split, list(read_lines(table))[1:]):
        if lang not in languages or (path := word_list_in(folder, lang)).is_file():
            continue
        try:
            with urlopen(url, timeout=_SECONDS) as response:
                content = response.read()
        except OSError as error:
            report(f"Cannot get {url} ({error}). Save it as {path}, or {lang} will find its words less well.")
            continue
        if sha256(content).hexdigest() != checksum:
            raise ValueError(f"{url} is not the file that {table} names. Correct the URL or the checksum.")
        folder.mkdir(parents=True, exist_ok=True)
        with writing_file(path) as stream:
            stream.write(content)
