"""Parse a corpus into a folder of shards, on many cores or a Ray cluster."""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from ...formats.compression import suffixes_of
from ...writing import termination_as_exit
from ..escaping import visible
from ..options import RECORD_INPUTS, ReadingOptions, entity_key_option, option, positive
from ..output import format_of

if TYPE_CHECKING:
    from ...corpus.folder import ShardFolder
    from ...corpus.shards import Shard

# What decides the content of the shards. The hardware and the number of workers may change between runs.
_SETTINGS = (
    *("text_field", "id_field", "encoding", "entity_key", "shard_bytes"),
    *("parser", "pipeline", "beam", "fp32"),
)
_FORMATS = ("jsonl", "conllu")


@dataclass(frozen=True)
class Options(ReadingOptions):
    files: Sequence[str] = option("files, or folders of them", "INPUT", positional=True, nargs="+")
    output: str = option("a new folder, or one to continue", "DIR", required=True)
    input: str | None = option("(default: by the file's name and start)", choices=RECORD_INPUTS)
    format: str | None = option("(default: by the name of --output, else jsonl)", choices=_FORMATS)
    entity_key: str | None = entity_key_option()
    shard_bytes: int = option(
        "about how much input makes one shard (default: %(default)s)", "N", 1_000_000, type=positive
    )
    workers: int | None = option(
        "(default: one for each CPU, or GPU). Several may share a GPU", "N", type=positive
    )
    address: str | None = option("join this Ray cluster, as HOST:PORT or auto (default: a local Ray)")


def run(options: Options) -> None:
    if not (find_spec("ray") and find_spec("pyarrow")):
        raise ValueError('corpus needs Ray and pyarrow. Install them: pip install "spacy-sadp[ray]"')
    from ...corpus.folder import ShardFolder, checksum
    from ...corpus.shards import corpus_files, plan_shards

    model = options.stored_model().folder
    format = options.format or format_of(options.output, _FORMATS) or "jsonl"
    folder = ShardFolder(Path(options.output).absolute(), format, suffixes_of(options.output)[1])
    files = corpus_files(options.files, options.reading, leave_out=folder.path)
    shards = plan_shards(files, options.shard_bytes, options.reading)
    settings = {name: getattr(options, name) for name in _SETTINGS}
    if options.lang:
        settings["lang"] = options.lang
    folder.claim(
        settings={"model": checksum(model), "format": format, **settings},
        inputs=[[file.name, file.kind, checksum(file.path)] for file in files],
    )
    missing = [shard for shard in shards if not folder.has(shard.number)]
    folder.remove_unfinished()
    try:
        words = _parse(missing, folder, options) if missing else 0
    finally:
        folder.remove_unfinished()
    _say(
        f"Shards: {len(missing):,} written ({words:,} words), {len(shards) - len(missing):,} finished before."
    )
    _report_bad_records(folder)


def _parse(shards: list["Shard"], folder: "ShardFolder", options: Options) -> int:
    from ...corpus.cluster import connected, map_on_actors
    from ..progress import with_progress
    from ..writers.shards import ShardWriter

    make_writer = partial(ShardWriter, _for_workers(options), folder)
    # In this order, since Ray sets a handler for SIGTERM when it starts.
    with connected(options.address, options.workers), termination_as_exit():
        counts = map_on_actors(make_writer, shards, options.workers, gpu=options.gpu)
        return sum(with_progress(counts, int))


def _for_workers(options: Options) -> Options:
    """A cluster's workers have a working directory of their own."""

    def absolute(name: str | None) -> str | None:
        return os.path.abspath(name) if name is not None and os.path.isdir(name) else name

    stored = options.stored_model()
    model = str(stored.folder.absolute()) if stored.folder == Path(stored.name).expanduser() else stored.name
    return replace(
        options, model=model, pipeline=absolute(options.pipeline), encoder=absolute(options.encoder)
    )


def _report_bad_records(folder: "ShardFolder") -> None:
    count, first = folder.bad_records()
    if not count:
        return
    report = f"Bad records: {count:,}, listed in {folder.path / '*.errors'}. The first:\n{first}"
    if folder.is_empty():
        raise ValueError(f"{report}\nNo record was parsed. Put that right, and name a new output folder.")
    _say(report)


def _say(message: str) -> None:
    print(visible(message, keep="\n"), file=sys.stderr)
