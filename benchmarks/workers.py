"""Time one worker against two, by `parse --workers` and by `corpus` on Ray. Linux only, on two idle cores."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

from spacy_sadp.formats.conllu import read_conllu

COMMAND = [sys.executable, "-c", "import sys; from spacy_sadp.cli.main import main; sys.exit(main())"]
LOOPBACK_ONLY = ["unshare", "-n", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
SHARDS = 24


class Run(NamedTuple):
    seconds: float
    megabytes: float  # the peak of its largest process


def can_isolate() -> bool:
    try:
        return subprocess.run([*LOOPBACK_ONLY, "true"], capture_output=True).returncode == 0
    except OSError:
        return False


@contextmanager
def isolated_ray() -> Iterator[list[str]]:
    """The start of a command line whose Ray can reach nothing but loopback.

    Without the file in HOME, Ray asks cloud metadata addresses where it is running.
    """
    # A short path, since Ray's sockets go there too.
    with tempfile.TemporaryDirectory(dir="/tmp", ignore_cleanup_errors=True) as home:
        Path(home, "ray_bootstrap_config.yaml").write_text("{}\n")
        settings = ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER=0", "RAY_USAGE_STATS_ENABLED=0"]
        yield [*LOOPBACK_ONLY, "env", "-u", "RAY_ADDRESS", f"HOME={home}", f"RAY_TMPDIR={home}", *settings]


def write_text(treebank: str, words: int, path: Path) -> int:
    written = 0
    with path.open("w", encoding="utf-8") as file:
        for sentence in cycle(read_conllu(treebank)):
            if written >= words:
                break
            file.write(("\n\n" if sentence.starts_paragraph else " ") + sentence.text())
            written += len(sentence.words)
    return written


def timed(command: list[str]) -> Run:
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawnp(command[0], command, os.environ), 0)
    if status:
        sys.exit(f"This failed: {' '.join(command)}")
    return Run(time.perf_counter() - start, usage.ru_maxrss / 1000)


def parse(text: Path, options: list[str]) -> Run:
    return timed([*COMMAND, "parse", str(text), "--output", os.devnull, *options])


def corpus(text: Path, options: list[str]) -> Run:
    size = str(text.stat().st_size // SHARDS + 1)
    with isolated_ray() as isolated, tempfile.TemporaryDirectory() as output:
        arguments = ["corpus", str(text), "--output", output, "--shard-bytes", size, *options]
        return timed([*isolated, *COMMAND, *arguments])


def main() -> None:
    routes = {"workers": parse, "ray": corpus}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", help="a CoNLL-U file, whose text is repeated")
    parser.add_argument("--words", type=int, default=300_000)
    parser.add_argument("--model", default="en_small")
    parser.add_argument("--parser", default="sadp")
    parser.add_argument("--only", choices=routes)
    args = parser.parse_args()
    if args.only != "workers" and not can_isolate():
        sys.exit(
            "Ray is timed only inside `unshare -n`, which fails here. Run as root, or with --only workers."
        )
    options = ["--model", args.model, "--parser", args.parser, "--format", "conllu"]
    with tempfile.TemporaryDirectory() as folder:
        text, greeting = Path(folder, "text.txt"), Path(folder, "greeting.txt")
        words = write_text(args.treebank, args.words, text)
        # A run on next to nothing gives the start-up. It makes two shards, so that both actors start.
        greeting.write_text("Hello there.\n\nHello again.\n")
        print(f"{words:,} words, {len(os.sched_getaffinity(0))} cores", flush=True)
        for name in [args.only] if args.only else routes:
            whole, net = [], []
            for workers in ("1", "2"):
                run = routes[name](text, [*options, "--workers", workers])
                start_up = routes[name](greeting, [*options, "--workers", workers]).seconds
                whole.append(run.seconds)
                net.append(run.seconds - start_up)
                memory = f"; a worker's peak memory {run.megabytes:,.0f} MB" if name == "workers" else ""
                print(
                    f"{name}, {workers}: {run.seconds:.1f} s, of which start-up {start_up:.1f} s{memory}",
                    flush=True,
                )
            without = f"{net[0] / net[1]:.2f}" if min(net) > 1 else "unknown (give more --words)"
            print(
                f"{name}, two against one: {whole[0] / whole[1]:.2f} whole, {without} without start-up",
                flush=True,
            )


if __name__ == "__main__":
    main()
