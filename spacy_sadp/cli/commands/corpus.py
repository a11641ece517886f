"""Parse a corpus into a folder of shards, on many cores or a Ray cluster."""

import argparse
import os
import sys
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...models.finding import find_model
from ..escaping import visible
from ..input_options import add_model_options, positive
from ..output import termination_as_exit

if TYPE_CHECKING:
    from ...corpus.folder import ShardFolder
    from ...corpus.shards import Shard

# What decides the content of the shards. The hardware and the number of workers may change between runs.
_SETTINGS = ("format", "text_field", "id_field", "shard_bytes", "parser", "pipeline", "beam", "fp32")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="INPUT", help="files, or folders of them")
    parser.add_argument("--output", required=True, metavar="DIR", help="a new folder, or one to continue")
    parser.add_argument(
        "--input", choices=("text", "jsonl", "parquet"), help="(default: by file name, else text)"
    )
    parser.add_argument("--text-field", default="text", metavar="NAME", help="(default: %(default)s)")
    parser.add_argument("--id-field", metavar="NAME", help="(default: id, where a record has it)")
    parser.add_argument("--format", choices=("jsonl", "conllu"), default="jsonl", help="(default: jsonl)")
    parser.add_argument(
        "--shard-bytes",
        type=positive,
        default=1_000_000,
        metavar="N",
        help="about how much input makes one shard (default: %(default)s)",
    )
    parser.add_argument("--workers", type=positive, metavar="N", help="(default: one for each CPU, or GPU)")
    parser.add_argument(
        "--address", help="join this Ray cluster, as HOST:PORT or auto (default: a local Ray)"
    )
    add_model_options(parser)


def run(args: argparse.Namespace) -> None:
    if not (find_spec("ray") and find_spec("pyarrow")):
        raise ValueError('corpus needs Ray and pyarrow. Install them: pip install "spacy-sadp[ray]"')
    from ...corpus.folder import ShardFolder, checksum
    from ...corpus.shards import corpus_files, plan_shards

    model = find_model(args.model)
    folder = ShardFolder(Path(args.output).absolute(), args.format)
    files = corpus_files(args.files, args.input, leave_out=folder.path)
    shards = plan_shards(files, args.shard_bytes, args.text_field, args.id_field)
    folder.claim(
        settings={"model": checksum(model), **{name: getattr(args, name) for name in _SETTINGS}},
        inputs=[[file.name, file.kind, checksum(file.path)] for file in files],
    )
    missing = [shard for shard in shards if not folder.has(shard.number)]
    folder.remove_unfinished()
    try:
        words = _parse(missing, folder, args) if missing else 0
    finally:
        folder.remove_unfinished()
    _say(
        f"Shards: {len(missing):,} written ({words:,} words), {len(shards) - len(missing):,} finished before."
    )
    _report_bad_records(folder)


def _parse(shards: list["Shard"], folder: "ShardFolder", args: argparse.Namespace) -> int:
    from ...corpus.cluster import connected, map_on_actors
    from ..progress import with_progress
    from ..writers.shards import ShardWriter

    make_writer = partial(ShardWriter, _for_workers(args), folder)
    # In this order, since Ray sets a handler for SIGTERM when it starts.
    with connected(args.address, None if args.gpu else args.workers), termination_as_exit():
        counts = map_on_actors(make_writer, shards, args.workers, gpu=args.gpu)
        return sum(with_progress(counts, int))


def _for_workers(args: argparse.Namespace) -> argparse.Namespace:
    """A cluster's workers have a working directory of their own."""
    options: dict[str, Any] = {name: getattr(args, name) for name in (*_SETTINGS, "encoder", "gpu")}
    is_folder = find_model(args.model) == Path(args.model).expanduser()
    options["model"] = str(find_model(args.model).absolute()) if is_folder else args.model
    for name in ("pipeline", "encoder"):
        if options[name] is not None and os.path.isdir(options[name]):
            options[name] = os.path.abspath(options[name])
    return argparse.Namespace(**options)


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
