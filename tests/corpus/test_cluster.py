"""`corpus` on a real Ray, which can reach nothing but loopback."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.workers import COMMAND, can_isolate, isolated_ray

from ..cli.conftest import TINY_MODEL

pytest.importorskip("ray")
pytestmark = pytest.mark.skipif(not can_isolate(), reason="needs `unshare -n` and `ip`, to isolate Ray")

CORPUS = [*COMMAND, "corpus", "--model", TINY_MODEL]


def run_isolated(*command, folder):
    with isolated_ray() as isolated:
        return subprocess.run([*isolated, *command], capture_output=True, text=True, cwd=folder, timeout=600)


def written(folder):
    return [
        json.loads(line) for file in sorted(folder.glob("*.jsonl")) for line in file.read_text().splitlines()
    ]


def test_a_local_ray_parses_every_kind_of_input(tmp_path):
    pa, pq = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    pq.write_table(pa.table({"id": [1, 2], "text": ["Tom sings.", "We do."]}), tmp_path / "a.parquet")
    (tmp_path / "b.jsonl").write_text('broken\n{"id": "b", "text": "Ann left."}\n')
    (tmp_path / "c.txt").write_text("Thanks\n")
    command = [*CORPUS, "a.parquet", "b.jsonl", "c.txt", "--output", "out", "--workers", "2"]
    job = run_isolated(*command, folder=tmp_path)
    assert (job.returncode, job.stdout) == (0, ""), job.stderr
    assert job.stderr.splitlines()[-3:] == [
        "Shards: 3 written (10 words), 0 finished before.",
        f"Bad records: 1, listed in {tmp_path}/out/*.errors. The first:",
        "b.jsonl:1: the line is not JSON (Expecting value).",
    ]
    assert [(line["id"], line["source"], bool(line["edges"])) for line in written(tmp_path / "out")] == [
        (1, "a.parquet", True),
        (2, "a.parquet", True),
        ("b", "b.jsonl", True),
        (None, "c.txt", True),
    ]
    assert run_isolated(*command, folder=tmp_path).stderr.startswith(
        "Shards: 0 written (0 words), 3 finished"
    )


def test_workers_share_a_gpu(tmp_path):
    """Ray hands out a GPU that it is only told of, so this needs none."""
    program = """
import os, ray
from spacy_sadp.corpus.cluster import map_on_actors

def make_function():
    return lambda task: 10 * task + int(os.environ["CUDA_VISIBLE_DEVICES"])

ray.init("local", num_cpus=2, num_gpus=1, include_dashboard=False, log_to_driver=False)
print(sorted(map_on_actors(make_function, [1, 2, 3], 2, gpu=True)))
"""
    job = run_isolated("env", "-u", "CUDA_VISIBLE_DEVICES", sys.executable, "-c", program, folder=tmp_path)
    assert "[10, 20, 30]" in job.stdout, job.stderr


def test_a_joined_cluster_loses_no_record_with_a_killed_worker(tmp_path):
    lines = [json.dumps({"id": n, "text": f"Tom sang {n} songs and left."}) + "\n" for n in range(600)]
    (tmp_path / "in.jsonl").write_text("".join(lines))
    scenario = [sys.executable, Path(__file__).with_name("killed_worker.py"), "out"]
    job = run_isolated(*scenario, *CORPUS, "in.jsonl", "--shard-bytes", "8000", folder=tmp_path)
    assert (job.returncode, job.stdout) == (0, "killed\ncluster still up\n"), job.stderr
    assert [line["id"] for line in written(tmp_path / "out")] == list(range(600))
    assert {file.suffix for file in (tmp_path / "out").iterdir()} == {".json", ".jsonl"}
