"""`parse --workers`: the same bytes as one process, and a clean end whatever happens."""

import multiprocessing
import os
import signal
import subprocess
import sys
import time
from itertools import count, islice

import psutil
import pytest

from spacy_sadp.cli import sources
from spacy_sadp.cli.workers import mapper

from ..tiny import TREEBANK
from .conftest import TINY_MODEL

TEXT = "".join(f"Tom doesn't sing {n} songs. We do.\nAnn left{'!' * n}\n\n" for n in range(9))
# The command with a parser that needs no spaCy, and so starts at once. Each worker says when it is at work.
ECHO = """
import multiprocessing, os, sys, time
from spacy_sadp.cli import parts
from spacy_sadp.cli.main import main

def part_maker(args, format):
    greeting = [f"{os.getpid()}\\n".encode()]

    def make(batch):
        if greeting:
            os.write(2, greeting.pop())
        time.sleep(0.05)
        return parts.OutputPart("".join(piece.content.text for piece in batch), 0, 0)

    return make

if __name__ == "__main__":
    parts.part_maker = part_maker
    multiprocessing.set_start_method(sys.argv.pop(1))
    sys.exit(main())
"""

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs fork and signals")


@pytest.fixture
def forking(monkeypatch):
    """Workers that need not import spaCy again, and a batch for every few lines."""
    fork = multiprocessing.get_context("fork")
    monkeypatch.setattr(multiprocessing, "get_context", lambda method=None: fork)
    monkeypatch.setattr(sources, "_BATCH_PIECES", 2)


def treebank_text():
    """Only the first sentences have ids and features."""
    text = TREEBANK.read_text("utf-8")
    rows = [line.split("\t") for line in text.splitlines() if not line.startswith("# sent_id")]
    bare = "".join("\t".join([*row[:5], "_", *row[6:]] if row[1:] else row) + "\n" for row in rows)
    return text + 2 * bare


@pytest.mark.parametrize(
    ("kind", "format"),
    [
        *(("text", format) for format in ("table", "conllu", "sdp", "jsonl", "html")),
        *(("lines", "conllu"), ("words", "sdp"), ("conllu", "conllu"), ("sdp", "sdp")),
    ],
)
def test_workers_write_what_one_process_does(cli, forking, kind, format):
    command = ("parse", "--model", TINY_MODEL)
    text = treebank_text() if kind == "conllu" else TEXT
    if kind == "sdp":
        text = cli(*command, "--format", "sdp", "--text", TEXT)[1]
    command += ("--input", kind, "--format", format, "--text", text)
    alone = cli(*command)
    assert alone[0] == 0
    assert "Tom" in alone[1] or "Nora" in alone[1]
    assert cli(*command, "--workers", 2) == alone
    assert not multiprocessing.active_children()


def test_ids_and_given_features_run_on_across_batches(cli, forking):
    output = cli(
        "parse", "--model", TINY_MODEL, "--input", "conllu", "--text", treebank_text(), "--workers", 2
    )[1]
    sentences = output.split("\n\n")[:-1]
    for number, sentence in list(enumerate(sentences, 1))[len(sentences) // 3 :]:
        assert f"# sent_id = {number}\n" in sentence
        assert {line.split("\t")[5] for line in sentence.split("\n") if line[0] != "#"} == {"_"}


@pytest.mark.parametrize("fault", [["--input", "conllu"], ["--pipeline", "en_none"]])
def test_errors_are_those_of_one_process(cli, forking, fault):
    command = ("parse", "--model", TINY_MODEL, "--text", treebank_text() + "broken\n", *fault)
    alone = cli(*command)
    assert alone[0] == 2
    assert cli(*command, "--workers", 2) == alone
    assert not multiprocessing.active_children()


def test_a_spawned_worker_parses_and_the_main_process_imports_no_spacy(cli):
    program = """
import multiprocessing, sys
from spacy_sadp.cli.main import main
multiprocessing.set_start_method("spawn")
main()
print({"spacy", "torch"} & set(sys.modules), end="")
"""
    command = ["parse", "--model", str(TINY_MODEL), "--format", "html", "--text", TEXT]
    job = subprocess.run(
        [sys.executable, "-c", program, *command, "--workers", "1"], capture_output=True, encoding="utf-8"
    )
    assert (job.stdout, job.stderr) == (cli(*command)[1] + "set()", "")


def napping(task):
    time.sleep(0.5 if task == 0 else 0)
    return task, os.getpid(), os.environ["OMP_NUM_THREADS"]


def test_a_slow_task_keeps_the_order_and_holds_up_neither_the_others_nor_memory(forking, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "4")
    endless = count()
    with mapper(lambda: napping, 2) as in_order:
        tasks, workers, threads = zip(*islice(in_order(endless), 5), strict=True)
    assert (tasks, set(threads)) == ((0, 1, 2, 3, 4), {"1"})
    assert workers[0] not in workers[1:]
    assert next(endless) < 30


def test_a_bug_in_a_worker_comes_with_its_traceback_after_earlier_results(forking):
    with mapper(lambda: lambda task: 1 / task, 2) as in_order:
        results = in_order([1, 2, 0, 4])
        assert [next(results), next(results)] == [1, 0.5]
        with pytest.raises(RuntimeError, match="ZeroDivisionError"):
            next(results)


@pytest.fixture(params=["fork", "spawn"])
def running(request, tmp_path_factory):
    """Starts a long job, and checks afterwards that none of its processes is left."""
    source = tmp_path_factory.mktemp("input") / "in.txt"
    source.write_text("Some words.\n\n" * 500_000)
    script = source.with_name("echo.py")
    script.write_text(ECHO)
    family = []

    def start(*arguments):
        command = [sys.executable, script, request.param, "parse", source, "--model", TINY_MODEL]
        job = subprocess.Popen(
            [*command, "--workers", "2", *arguments],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        workers = [psutil.Process(int(job.stderr.readline())) for _ in range(2)]
        family.extend([psutil.Process(job.pid), *psutil.Process(job.pid).children()])
        return job, workers

    yield start
    deadline = time.monotonic() + 10
    while (left := list(filter(is_alive, family))) and time.monotonic() < deadline:
        time.sleep(0.05)
    for process in left:
        process.kill()
    assert not left


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize(("send", "stop"), [("killpg", signal.SIGINT), ("kill", signal.SIGTERM)])
def test_a_stopped_job_leaves_nothing(running, tmp_path, send, stop):
    job, _ = running("--output", tmp_path / "out")
    getattr(os, send)(job.pid, stop)
    assert (job.communicate(timeout=30), job.returncode) == ((b"", b""), 128 + stop)
    assert not any(tmp_path.iterdir())


def test_a_killed_worker_ends_the_job(running, tmp_path):
    job, workers = running("--output", tmp_path / "out")
    workers[0].kill()
    assert f"process {workers[0].pid} was killed by signal 9".encode() in job.communicate(timeout=30)[1]
    assert job.returncode == 2
    assert not any(tmp_path.iterdir())


def test_a_closed_pipe_ends_the_job(running):
    job, _ = running()
    job.stdout.close()
    assert (job.stderr.read(), job.wait()) == (b"", 141)


def test_workers_end_with_a_killed_main_process(running):
    job, _ = running()
    job.kill()
    # The workers hold standard error open for as long as they live.
    assert job.communicate(timeout=30)[1] == b""
