import re

from spacy_sadp.cli.main import main

from ..tiny import TREEBANK


def test_check_counts_what_is_in_a_treebank(capsys):
    assert main(["check", str(TREEBANK)]) == 0
    rows = dict(re.split(r"  +", line.strip()) for line in capsys.readouterr().out.splitlines()[1:-1])
    counted = ("sentences", "words", "multi-word tokens", "empty nodes", "sentences with a cycle")
    assert [rows[name] for name in counted] == ["5", "36", "1", "1", "1"]
    assert rows["best ELAS (label round trip)"] == "100.00"
    assert rows["rare labels (under 5)"].startswith(("1", "2"))


def test_check_lists_the_faults_of_every_file(capsys, tmp_path):
    (tmp_path / "a.conllu").write_text(TREEBANK.read_text("utf-8").replace("PROPN", "NAME"), "utf-8")
    assert main(["check", str(tmp_path / "a.conllu"), str(tmp_path / "missing.conllu")]) == 2
    places = [
        line.removeprefix(str(tmp_path))[1:].split(": ")[0] for line in capsys.readouterr().err.splitlines()
    ]
    assert places == ["a.conllu:1", "a.conllu:22", "missing.conllu"]
