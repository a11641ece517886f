import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from spacy_sadp.cli.main import main
from spacy_sadp.formats.conllu import format_sentence, read_conllu
from spacy_sadp.metrics.scores import METRICS

from ..metrics.mistakes import collapsed, mistaken
from ..pictures.reading import assert_tidy, titles

CLEAN = Path(__file__).parents[1] / "formats" / "fixtures" / "clean.conllu"


@pytest.fixture
def files(tmp_path):
    """Gold, a system with one wrong marker, and a place for the report."""
    gold, system = tmp_path / "gold.conllu", tmp_path / "system.conllu"
    gold.write_text(CLEAN.read_text("utf-8"), "utf-8")
    system.write_text(CLEAN.read_text("utf-8").replace("conj:or", "conj:nor"), "utf-8")
    return gold, system, tmp_path / "report.html"


@pytest.fixture
def evaluate(capsys):
    def run(*arguments, status=0):
        assert main(["evaluate", *map(str, arguments)]) == status
        captured = capsys.readouterr()
        return captured.err if status else captured.out

    return run


def pictures(report):
    return re.findall("<svg.*?</svg>", report.read_text("utf-8"), re.DOTALL)


def test_json_is_one_object_of_percentages(files, evaluate):
    scores = json.loads(evaluate(*files[:2], "--json"))
    assert list(scores) == list(METRICS)
    assert (scores["elas"], scores["gms"], scores["las"]) == pytest.approx((100 * 29 / 30, 75, 100))


def test_json_has_the_breakdowns_that_were_asked_for(files, evaluate):
    by = json.loads(evaluate(*files[:2], "--json", "--by", "label", "--by", "sentence-length"))["by"]
    assert list(by) == ["label", "sentence-length"]
    assert by["label"]["conj:or"] == {
        "correct": 0,
        "gold": 1,
        "system": 0,
        "precision": None,
        "recall": 0,
        "f1": 0,
    }
    assert by["sentence-length"]["1-10"]["f1"] == pytest.approx(100 * 29 / 30)


def test_each_breakdown_is_one_table_after_the_scores(files, evaluate):
    output = evaluate(*files[:2], "--by", "enhancement", "--by", "label", "--by", "enhancement")
    scores, kinds, labels = (part.splitlines() for part in output.split("\n\n"))
    assert scores == evaluate(*files[:2]).splitlines()
    assert scores[0].split() == ["ELAS", "96.67"]
    assert kinds[:3] == [
        "ENHANCEMENT          GOLD  SYSTEM  CORRECT  PRECISION  RECALL    ELAS",
        "basic                  22      22       22     100.00  100.00  100.00",
        "case marker             1       1        0       0.00    0.00    0.00",
    ]
    assert labels[-1].split() == ["conj:nor", "0", "1", "0", "0.00", "-", "0.00"]


def test_the_report_shows_the_breakdowns_and_marks_the_mistakes(files, evaluate):
    gold, system, report = files
    assert evaluate(gold, system, "--report", report) == evaluate(gold, system)
    page = report.read_text("utf-8")
    assert all(
        f">{text}<" in page for text in ("96.67", "Label", "Sentence length", "Edge length", "ellipsis")
    )
    assert [titles(svg, "mistaken") for svg in pictures(report)] == [["conj:or(#, _)"], ["conj:nor(#, _)"]]


def test_the_report_of_a_perfect_system_says_so(files, evaluate):
    evaluate(files[0], files[0], "--report", files[2])
    assert "No edge is missing or wrong." in files[2].read_text("utf-8")


def test_the_report_draws_other_words_and_sentence_breaks(files, evaluate):
    gold, system, report = files
    sentences = [collapsed(sentence) for sentence in read_conllu(CLEAN)] * 12
    gold.write_text("".join(map(format_sentence, sentences)), "utf-8")
    system.write_text("".join(map(format_sentence, mistaken(sentences, rate=0.2, seed=0))), "utf-8")
    evaluate(gold, system, "--report", report)
    stated = re.findall(r"(\d+) of \d+ edges", report.read_text("utf-8"))
    assert len(stated) == 40
    for count, svg in zip(stated, pictures(report), strict=True):
        assert len(titles(svg, "mistaken")) == int(count)
        assert_tidy(svg)


def test_gold_without_graphs_is_broken_down_by_its_trees(files, evaluate):
    gold, system, report = files
    trees = "".join(format_sentence(s.with_parse(s.tree(), [])) for s in read_conllu(CLEAN))
    gold.write_text(trees, "utf-8")
    system.write_text(trees.replace("orphan", "dep"), "utf-8")
    assert "RECALL     LAS" in evaluate(gold, system, "--by", "label", "--report", report)
    assert [titles(svg, "mistaken") for svg in pictures(report)] == [
        ["orphan(Ida, salad)"],
        ["dep(Ida, salad)"],
    ]


def test_text_from_the_files_stays_text(files, evaluate):
    gold, system, report = files
    for file in (gold, system):
        text = file.read_text("utf-8").replace("here", "<img>").replace("s4", "<img>")
        file.write_text(text.replace("conj:nor", "<img\x1b[2J"), "utf-8")
    system = system.rename(system.with_name("a&amp;b.conllu"))
    output = evaluate(gold, system, "--by", "label", "--report", report)
    page = report.read_text("utf-8")
    assert r"<img\x1b[2J" in output and r"&lt;img\x1b[2J" in page and "a&amp;amp;b" in page
    assert "\x1b" not in output + page and "<img" not in page


def test_bad_input_leaves_every_file_as_it_was(files, evaluate):
    gold, system, report = files
    assert "would overwrite an input" in evaluate(gold, system, "--report", gold, status=2)
    assert "there is no folder" in evaluate(gold, system, "--report", report / "report.html", status=2)
    assert "Name a file" in evaluate(gold, system, "--report", "-", status=2)
    assert "cannot both be standard input" in evaluate("-", "-", status=2)
    system.write_text(CLEAN.read_text("utf-8").replace("soup", "stew"), "utf-8")
    assert "the same text" in evaluate(gold, system, "--report", report, status=2)
    assert "cannot write" not in evaluate(gold, gold.with_name("absent"), "--report", report, status=2)
    assert sorted(gold.parent.iterdir()) == [gold, system]
    assert gold.read_text("utf-8") == CLEAN.read_text("utf-8")


def test_it_reads_standard_input_and_imports_neither_spacy_nor_torch(files):
    gold, system, report = files
    code = "import sys; from spacy_sadp.cli.main import main; main(); print(*sys.modules)"
    command = [sys.executable, "-c", code, "evaluate", gold, "-", "--json", "--report", report]
    result = subprocess.run(command, input=system.read_bytes(), capture_output=True, check=True)
    scores, modules = result.stdout.decode().splitlines()
    assert json.loads(scores)["gms"] == 75 and len(pictures(report)) == 2
    assert not {"spacy", "thinc", "torch"} & set(modules.split())
