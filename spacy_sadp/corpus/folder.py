"""The output folder of a corpus: whole shards, their bad records, and a note of what they were made from."""

import hashlib
import json
import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from ..formats.compression import writing_packed
from ..formats.errors import place
from ..formats.files import read_chunks
from ..formats.records import BadRecord
from ..versions import check_format
from ..writing import explaining_failure, writing_text

CORPUS_FORMAT = 1
_DESCRIPTION_FILE = "corpus.json"
# What a killed writer leaves of a shard or of the description. Version 0.1.0 ended these in .sadp-part.
_UNFINISHED = re.compile(r"\.(shard-.*|corpus\.json\..*)[.-]part")


class ShardFolder(NamedTuple):
    path: Path
    format: str
    compression: str = ""  # as a suffix

    def claim(self, settings: Mapping[str, object], inputs: list[list[str]]) -> None:
        """Start a new folder, or check that an old one is of the same job."""
        description = self.path / _DESCRIPTION_FILE
        if description.exists():
            self._check_same_job(settings, inputs)
            return
        if self.path.exists() and (
            not self.path.is_dir() or not all(map(_UNFINISHED.fullmatch, os.listdir(self.path)))
        ):
            raise ValueError(f"{self.path}: the output is not an empty folder. Name a new one.")
        with explaining_failure(self.path):
            self.path.mkdir(parents=True, exist_ok=True)
        with writing_text(description) as stream:
            stream.write(json.dumps({"format": CORPUS_FORMAT, "settings": settings, "inputs": inputs}) + "\n")

    def has(self, number: int) -> bool:
        return self._shard(number).exists()

    def deaths(self, number: int) -> int:
        """How many workers were killed while they wrote this shard."""
        return len(list(self.path.glob(f".{self._shard(number).name}.*part")))

    @contextmanager
    def writing(self, number: int) -> Iterator[tuple[Callable[[str], object], list[BadRecord]]]:
        """A function that writes to the shard, and a list for its bad records."""
        if not (self.path / _DESCRIPTION_FILE).exists():
            raise ValueError(f"{self.path}: a worker cannot see the output. Put it on a shared file system.")
        bad: list[BadRecord] = []
        errors = self.path / f"shard-{number:07}.errors"
        # The shard is named last, because that marks it as finished.
        with writing_packed(self._shard(number)) as stream:
            yield stream.write, bad
            errors.unlink(missing_ok=True)
            if bad:
                with writing_text(errors) as report:
                    for record in sorted(bad, key=lambda record: record.line):
                        report.write(json.dumps(record._asdict()) + "\n")

    def bad_records(self) -> tuple[int, str]:
        """How many there are in all shards, and the place and cause of the first."""
        count, first = 0, ""
        for file in sorted(self.path.glob("shard-*.errors")):
            lines = file.read_bytes().splitlines()
            if lines and not count:
                record = BadRecord(**json.loads(lines[0]))
                first = f"{place(record.source, record.line)}: {record.cause}."
            count += len(lines)
        return count, first

    def is_empty(self) -> bool:
        shards = self.path.glob(f"shard-*.{self.format}{self.compression}")
        return not any(next(read_chunks(file), "") for file in shards)

    def remove_unfinished(self) -> None:
        """What killed workers have left."""
        for name in filter(_UNFINISHED.fullmatch, os.listdir(self.path)):
            with suppress(OSError):
                (self.path / name).unlink()

    def _shard(self, number: int) -> Path:
        return self.path / f"shard-{number:07}.{self.format}{self.compression}"

    def _check_same_job(self, settings: Mapping[str, object], inputs: list[list[str]]) -> None:
        file = self.path / _DESCRIPTION_FILE
        try:
            old = json.loads(file.read_bytes())
            version = old["format"]
        except (ValueError, KeyError, TypeError):
            raise ValueError(
                f"{file}: the file is damaged, or not of this command. Name a new folder."
            ) from None
        check_format(version, CORPUS_FORMAT, str(file))
        changed = [name for name, value in settings.items() if old.get("settings", {}).get(name) != value]
        if changed:
            cause = "another " + ", ".join("--" + name.replace("_", "-") for name in changed)
        elif old.get("inputs") != inputs:
            new = next((entry[0] for entry in inputs if entry not in old.get("inputs", ())), None)
            cause = f"other inputs ({new} is new or has changed)" if new else "more inputs, or another order"
        else:
            return
        raise ValueError(
            f"{self.path}: the folder was made with {cause}. Repeat that job, or name a new folder."
        )


def checksum(path: Path) -> str:
    """Of a file's content, or of all the files in a folder."""
    total = hashlib.sha256()
    for file in sorted(filter(Path.is_file, path.rglob("*"))) if path.is_dir() else [path]:
        with file.open("rb") as stream:
            total.update(hashlib.file_digest(stream, "sha256").digest())
    return total.hexdigest()
