import csv
import io
import re
import sqlite3
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import pytest

from spacy_sadp.cli.main import main
from spacy_sadp.formats.conllu import format_sentence

from ..enhancer.samples import CONTROL, ENGLISH, GAPPED, GERMAN, RELATIVE, without_graph
from ..enhancer.test_storage import STORED
from ..formats.official import _run, assert_valid
from ..treebanks import treebank_bytes


def conllu(*sentences):
    return "".join(map(format_sentence, sentences))


@pytest.fixture
def enhance(capsys, monkeypatch, tmp_path):
    """Returns the status, standard output and standard error."""
    monkeypatch.chdir(tmp_path)

    def run(text, *arguments):
        (tmp_path / "in.conllu").write_text(text, encoding="utf-8")
        return main(["enhance", "in.conllu", *map(str, arguments)]), *capsys.readouterr()

    return run


def test_it_fills_deps(enhance):
    assert enhance(conllu(without_graph(CONTROL), without_graph(RELATIVE))) == (
        0,
        conllu(CONTROL, RELATIVE),
        "",
    )


def test_language_and_model_pick_the_enhancer(enhance):
    assert enhance(conllu(without_graph(GERMAN)), "--language", "de")[1] == conllu(GERMAN)
    assert enhance(conllu(without_graph(GERMAN)))[1] != conllu(GERMAN)
    assert enhance(conllu(without_graph(GAPPED)), "--model", STORED[0])[1] == conllu(GAPPED)


def test_every_other_byte_stays(enhance):
    text = (
        "#no space  \n# a = b = c\n# a = again\n"
        "1-2\tIt's\todd\t_\t_\t_\t_\t_\t_\tZ=1|A\n"
        "1\tIt\t it \tPRON\t_\tZ=1|Case=Nom\t3\tnsubj\t{}\ta  b \n"
        "2\t's\t_\tAUX\t_\t_\t3\tcop\t{}\t_\n"
        "3\tfe\u0301 \t_\t_\t_\t_\t0\tROOT\t{}\t_\n\n"
    )
    assert enhance(text.format(*"___"))[1] == text.format("3:nsubj", "3:cop", "0:root")


def test_an_old_graph_is_replaced_even_if_it_is_broken(enhance):
    spoiled = conllu(GAPPED).replace("2:obj", "99.9:?|x").replace("5.1\t", "7.4\t")
    assert enhance(spoiled) == enhance(conllu(without_graph(GAPPED)))


def test_review(enhance, tmp_path):
    formula = replace(
        CONTROL,
        comments=["# sent_id = s1"],
        words=[replace(CONTROL.words[0], form="=1+1"), *CONTROL.words[1:]],
    )
    assert enhance(conllu(formula, RELATIVE), "--review", "review.csv", "--output", "out.conllu") == (
        0,
        "",
        "",
    )
    rows = list(csv.DictReader(io.StringIO((tmp_path / "review.csv").read_text())))
    edges = [row for row in rows if row["kind"] == "edge"]
    assert [float(row["score"]) for row in edges] == sorted(float(row["score"]) for row in edges)
    assert {(row["head"], row["label"], row["dependent"], row["sent_id"], row["line"]) for row in edges} == {
        ("live", "nsubj:xsubj", "'=1+1", "s1", "1"),
        ("live", "obl:in", "Paris", "s1", "1"),
        ("books", "ref", "that", "", "11"),
        ("teach", "nsubj", "books", "", "11"),
        ("amuse", "nsubj", "books", "", "11"),
        ("books", "acl:relcl", "amuse", "", "11"),
    }
    labels = [(row["label"], row["count"]) for row in rows if row["kind"] == "label"]
    assert labels == [
        ("conj:and", "1"),
        ("conj:or", "1"),
        ("nsubj:xsubj", "1"),
        ("ref", "1"),
        ("obl:in", "2"),
    ]


@pytest.mark.parametrize(
    ("text", "arguments", "message"),
    [
        (conllu(CONTROL, CONTROL.with_parse([], [])), [], "in.conllu:10: the sentence has no tree"),
        ("", [], "in.conllu:1: the file has no sentences"),
        ("Birds sing.\n", [], "in.conllu:1: the line has 1 column"),
        (conllu(CONTROL), ["--model", "."], "that folder holds no enhancer"),
        (conllu(CONTROL), ["--review", "in.conllu"], "does not write conllu"),
        (conllu(CONTROL), ["--review", "./out.conllu"], "would go to one place"),
    ],
    ids=["no tree", "empty", "text", "no model", "review on input", "review on output"],
)
def test_bad_input_leaves_no_file(enhance, tmp_path, text, arguments, message):
    status, _, error = enhance(text, "--output", "out.conllu", "--review", "review.csv", *arguments)
    assert status == 2
    assert message in error
    assert [path.name for path in tmp_path.iterdir()] == ["in.conllu"]


def test_it_streams_without_spacy_or_torch():
    program = (
        "import sys; from spacy_sadp.cli.main import main; "
        "sys.exit(main(['enhance']) or 'torch' in sys.modules or 'spacy' in sys.modules)"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-u", "-c", program], **pipes) as process:
        process.stdin.write(conllu(*ENGLISH))
        process.stdin.flush()
        assert "4:nsubj:xsubj" in process.stdout.readline()
        process.communicate()
    assert process.returncode == 0


@pytest.mark.parametrize(("name", "language"), [("fr_sequoia", "fr"), ("th_tud", "th")])
def test_a_treebank_without_deps_stays_valid(enhance, tmp_path, name, language):
    def errors(file):
        result = _run("udvalidate", "--lang", language, "--level", "3", "--max-err", "0", tmp_path / file)
        assert re.search("PASSED|FAILED", result.stdout + result.stderr)
        return Counter(re.findall(r"\[L\d \w+ ([\w-]+)\]", result.stdout + result.stderr))

    text = treebank_bytes(name, "dev").decode()
    assert enhance(text, "--language", language, "--output", "out.conllu")[0] == 0
    assert_valid(tmp_path / "out.conllu")
    assert errors("out.conllu") <= errors("in.conllu")


def test_a_full_disk_under_the_review_is_explained_and_leaves_nothing(enhance, monkeypatch, tmp_path):
    connect = sqlite3.connect

    def small_database(name):
        database = connect(name)
        database.execute("PRAGMA max_page_count = 2")
        return database

    monkeypatch.setattr(sqlite3, "connect", small_database)
    status, _, error = enhance(conllu(*[RELATIVE] * 60), "--review", "review.csv", "--output", "out.conllu")
    assert (status, "disk is full). Make room" in error) == (2, True)
    assert [path.name for path in tmp_path.iterdir()] == ["in.conllu"]
