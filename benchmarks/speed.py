"""Both parsers beside their peers, on the same raw text. Linux only. docs/speed.md says how to get the peers.

The text is dealt into parts, and every system parses a part before any takes the next, so that ratios hold
when the machine's speed drifts. No system sees a text twice.
"""

import argparse
import json
import os
import platform
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from statistics import median
from time import perf_counter

from spacy_sadp.formats.conllu import parse_conllu, read_conllu
from spacy_sadp.formats.sentence import Sentence
from spacy_sadp.metrics.scores import evaluate
from spacy_sadp.steps import unquoted
from spacy_sadp.training.inputs import raw_paragraphs

from . import supar_peer

PARTS = 5
REFERENCE = "en_core_web_sm"
GREETING = {"texts": ["Hello there."], "sentences": [["Hello", "there", "."]]}
# The time that spaCy spends on our entry points, once everything else of its own is imported.
PLUGIN = """
import time, spacy, spacy_transformers
from importlib.metadata import distribution
start = time.perf_counter()
for point in distribution("spacy-sadp").entry_points:
    if point.group not in ("console_scripts", "spacy_cli"):
        point.load()
print(time.perf_counter() - start)
"""


@dataclass
class System:
    name: str
    python: str | Path
    settings: dict
    first_result: float = 0.0
    answers: list[dict] = field(default_factory=list)

    def start(self, gpu: bool, environment: dict[str, str]) -> None:
        """Raises OSError with the cause if the system cannot be run."""
        script = Path(__file__).with_name("contestant.py")
        self.log = tempfile.TemporaryFile("w+")  # noqa: SIM115
        start = perf_counter()
        self.process = subprocess.Popen(
            [self.python, script, json.dumps({**self.settings, "gpu": gpu})],
            **{"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": self.log},
            env=environment,
            text=True,
        )
        self.ask(GREETING)
        self.first_result = perf_counter() - start

    def ask(self, job: dict) -> dict:
        print(json.dumps(job), file=self.process.stdin, flush=True)
        if not (answer := self.process.stdout.readline()):
            self.log.seek(0)
            raise OSError((self.log.read().strip() or "it was killed").splitlines()[-1])
        return json.loads(answer)

    def total(self, key: str) -> float:
        return sum(answer[key] for answer in self.answers)


def systems(models: Sequence[str], peers: Path, gpu: bool, fp32: bool) -> Iterator[System]:
    for model, name in product(models, ("DynGL", "SADP")):
        settings = {"kind": "ours", "model": model, "parser": name.lower(), "int8": not (gpu or fp32)}
        yield System(f"{model}, {name}", sys.executable, settings)
    yield System(REFERENCE, sys.executable, {"kind": "spacy", "model": REFERENCE})
    own = peers / "trf" / "bin" / "python"
    trf = "en_core_web_trf"
    yield System(trf, own if own.exists() else sys.executable, {"kind": "spacy", "model": trf})
    supar = {"kind": "supar", "model": str(peers / supar_peer.MODEL)}
    yield System("SuPar", peers / "supar" / "bin" / "python", supar)


def deal(sentences: Sequence[Sentence]) -> list[list[Sentence]]:
    parts: list[list[Sentence]] = [[] for _ in range(PARTS)]
    turn = 0
    for sentence in sentences:
        turn += sentence.starts_paragraph
        parts[turn % PARTS].append(sentence)
    if not all(parts):
        sys.exit(f"The treebank must have at least {PARTS} paragraphs, marked by `# newpar`.")
    return parts


def elas(system: System, gold: Sequence[Sentence], peers: Path) -> str:
    parses = [answer["parses"] for answer in system.answers]
    if system.settings["kind"] == "spacy":
        return ""
    if system.settings["kind"] == "supar":
        found = supar_peer.with_markers(peers, gold, [column for part in parses for column in part])
    else:
        found = parse_conllu("".join(parses).split("\n"), system.name)
    return f"{evaluate(gold, found)['elas']:.2f}"


def ratio(system: System, reference: System | None) -> str:
    if reference is None:
        return ""
    pairs = zip(system.answers, reference.answers, strict=True)
    each = [theirs["seconds"] / ours["seconds"] for ours, theirs in pairs]
    return f"{reference.total('seconds') / system.total('seconds'):.3f} ({min(each):.2f} to {max(each):.2f})"


def hardware(gpu: bool) -> str:
    if gpu:
        return subprocess.check_output(["nvidia-smi", "--query-gpu=name", "--format=csv,noheader"], text=True)
    cpu = Path("/proc/cpuinfo").read_text()
    name = re.search(r"model name\s*: (.*)", cpu)
    kernels = [flag for flag in ("avx2", "avx512_vnni", "avx_vnni", "amx_int8") if flag in cpu.split()]
    return f"{name[1] if name else platform.machine()} ({', '.join(kernels)})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", help="a CoNLL-U file with paragraphs, whose text is parsed")
    parser.add_argument("--model", default="en_small", help="or several, with spaces between them")
    parser.add_argument("--fp32", action="store_true", help="run our encoder without int8")
    parser.add_argument("--peers", type=Path, default=Path("peers"))
    parser.add_argument("--threads", default="1")
    parser.add_argument("--device", choices=("cpu", "gpu"), default="cpu")
    args = parser.parse_args(unquoted())
    gpu, parts = args.device == "gpu", deal(list(read_conllu(args.treebank)))
    gold = [sentence for part in parts for sentence in part]
    threads = dict.fromkeys(("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS"), args.threads)
    environment = (
        os.environ | threads | supar_peer.ENVIRONMENT | ({} if gpu else {"CUDA_VISIBLE_DEVICES": ""})
    )
    running: dict[str, System] = {}
    models = [args.model] if Path(args.model).exists() else args.model.split()
    for system in systems(models, args.peers, gpu, args.fp32):
        try:
            system.start(gpu, environment)
            running[system.name] = system
        except OSError as error:
            print(f"{system.name} cannot be run: {error}")
    if not running:
        sys.exit(2)
    for part in parts:
        job = {"texts": list(raw_paragraphs(part)), "sentences": [[w.form for w in s.words] for s in part]}
        for system in running.values():
            system.answers.append(system.ask(job))
    words = sum(len(sentence.words) for sentence in gold)
    print(f"\n{words:,} words. {hardware(gpu).strip()}, threads: {args.threads}\n")
    print(
        f"| System | Words a second | Ratio to {REFERENCE} | In the encoder | Peak MB | First result | ELAS |"
    )
    print("|---" * 7 + "|")
    for system in running.values():
        system.process.communicate()
        seconds, is_ours = system.total("seconds"), system.settings["kind"] == "ours"
        cells = [
            f"{words / seconds:,.0f}",
            ratio(system, running.get(REFERENCE)),
            f"{system.total('encoder') / seconds:.0%}" if is_ours else "",
            f"{system.answers[-1]['megabytes']:,.0f}",
            f"{system.first_result:.1f} s",
            elas(system, gold, args.peers),
        ]
        print(f"| {system.name} |", " | ".join(cells), "|")
    plugin = median(float(subprocess.check_output([sys.executable, "-c", PLUGIN])) for _ in range(3))
    print(f"\nThe installed plugin adds {plugin:.3f} s to spaCy's start.")


if __name__ == "__main__":
    main()
