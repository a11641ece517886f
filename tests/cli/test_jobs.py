"""How a job ends: its output is whole or absent, and there is never a traceback."""

import os
import signal
import subprocess
import sys
import time

import pytest

from spacy_sadp.cli.output import open_output

from ..tiny import TREEBANK, run_python

MAIN = "import sys; from spacy_sadp.cli.main import main; sys.exit(main())"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and /dev/full")


def start(*arguments, **options):
    return subprocess.Popen(
        [sys.executable, "-c", MAIN, *map(str, arguments)], stderr=subprocess.PIPE, **options
    )


def test_a_failed_job_leaves_the_old_output(cli, tmp_path):
    (tmp_path / "in.conllu").write_text(TREEBANK.read_text("utf-8") + "broken\n", "utf-8")
    (tmp_path / "out").write_text("old")
    assert cli("parse", TREEBANK, tmp_path / "in.conllu", "--output", tmp_path / "out")[0] == 2
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.conllu", "out"]
    assert (tmp_path / "out").read_text() == "old"


@posix_only
def test_the_output_is_never_an_input_under_any_name(tmp_path):
    (tmp_path / "in").write_text("mine")
    (tmp_path / "link").symlink_to("in")
    for name in ("in", "link"):
        with (
            pytest.raises(ValueError, match="overwrite an input"),
            open_output(str(tmp_path / name), [tmp_path / "in"]),
        ):
            pass
    with (tmp_path / "in").open() as stdin, start("parse", "--output", tmp_path / "in", stdin=stdin) as job:
        assert b"overwrite an input" in job.stderr.read()
    assert (tmp_path / "in").read_text() == "mine"


@posix_only
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_job_leaves_nothing(tmp_path, stop):
    def default_handler():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with start(
        "parse", "--output", tmp_path / "out", stdin=subprocess.PIPE, preexec_fn=default_handler
    ) as job:
        while not any(tmp_path.iterdir()) and job.poll() is None:
            time.sleep(0.05)
        job.send_signal(stop)
        assert (job.stderr.read(), job.wait()) == (b"", 128 + stop)
    assert not any(tmp_path.iterdir())


@posix_only
def test_a_closed_pipe_and_a_full_disk_end_cleanly():
    reader, writer = os.pipe()
    os.close(reader)
    with start("check", TREEBANK, stdout=writer) as job:
        assert (job.stderr.read(), job.wait()) == (b"", 141)
    os.close(writer)
    if os.path.exists("/dev/full"):
        with open("/dev/full", "w") as full, start("check", TREEBANK, stdout=full) as job:
            assert job.stderr.read().startswith(b"standard output: cannot write (No space left")
            assert job.wait() == 2


def test_a_warning_names_no_source_file():
    program = """
import sys, warnings
from spacy_sadp.cli.main import check, main
sys.stderr = sys.stdout
check.run = lambda options: warnings.warn("Look\\x1b out.")
main(["check", "a.conllu"])
"""
    assert run_python(program) == "Warning: Look\\x1b out.\n"


@posix_only
def test_a_closed_standard_output_is_named():
    with start("check", TREEBANK, preexec_fn=lambda: os.close(1)) as job:
        assert (job.stderr.read().startswith(b"standard output: it is closed"), job.wait()) == (True, 2)


def test_evaluate_and_check_import_neither_spacy_nor_torch():
    program = """
import sys
from spacy_sadp.cli.main import main
main(["evaluate", sys.argv[1], sys.argv[1]]), main(["check", sys.argv[1]])
print({"spacy", "torch"} & set(sys.modules))
"""
    assert run_python(program, TREEBANK).endswith("set()\n")


def test_spacy_has_the_command_too():
    command = [sys.executable, "-m", "spacy", "sadp", "evaluate", TREEBANK, TREEBANK, "--json"]
    assert b'"elas": 100' in subprocess.run(command, capture_output=True, check=True).stdout
