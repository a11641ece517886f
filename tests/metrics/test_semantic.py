import json

import pytest

from spacy_sadp.cli.main import main

from ..formats.test_sdp import CLEAN


def evaluate(tmp_path, system, *options):
    for name, text in (("gold.sdp", CLEAN), ("system.sdp", system)):
        (tmp_path / name).write_text(text, "utf-8")
    return main(["evaluate", str(tmp_path / "gold.sdp"), str(tmp_path / "system.sdp"), *options])


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("", "", {"lf": 100, "uf": 100, "exact": 100}),
        ("ARG1", "ARG2", {"lf": 50, "uf": 100, "exact": 50}),
        ("NN\t-", "NN\t+", {"lf": 80, "uf": 80, "exact": 50}),
    ],
)
def test_tops_and_sentences_with_no_edge_are_scored(tmp_path, capsys, old, new, expected):
    assert evaluate(tmp_path, CLEAN.replace(old, new), "--json") == 0
    assert json.loads(capsys.readouterr().out) == expected


@pytest.mark.parametrize(
    ("system", "message"),
    [
        (CLEAN.replace("Cats", "Dogs"), "system.sdp:2: the words differ"),
        (CLEAN.partition("#2")[0], "gold.sdp:7: the other file ends"),
    ],
)
def test_files_of_other_sentences_are_refused(tmp_path, capsys, system, message):
    assert evaluate(tmp_path, system) == 2
    assert message in capsys.readouterr().err
