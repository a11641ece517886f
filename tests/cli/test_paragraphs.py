"""`triples` reads a treebank's paragraph as it reads one of plain text."""

import json

import pytest

from spacy_sadp.cli import paragraphs

from .test_triples import conllu

BOUGHT = conllu(["Mary Mary PROPN 2 nsubj", "bought buy VERB 0 root", "Borel Borel PROPN 2 obj"])
LEFT = conllu(["She she PRON 2 nsubj", "left leave VERB 0 root"])


@pytest.fixture
def rows(cli, tmp_path):
    def run(*texts):
        for number, text in enumerate(texts):
            (tmp_path / f"{number}.conllu").write_text(text, "utf-8")
        status, output, _ = cli("triples", tmp_path, "--format", "jsonl")
        assert status == 0
        return list(map(json.loads, output.splitlines()))

    return run


@pytest.mark.parametrize(
    ("files", "name", "line"),
    [
        ([f"# newpar\n{BOUGHT}{LEFT}"], "Mary", 6),
        ([f"# newpar id = p1\n{BOUGHT}{LEFT}"], "Mary", 6),
        ([f"{BOUGHT}{LEFT}"], "She", 5),
        ([f"# newpar\n{BOUGHT}# newpar\n{LEFT}"], "She", 6),
        ([f"# newpar\n{BOUGHT}# newdoc\n{LEFT}"], "She", 6),
        ([f"# newpar\n{BOUGHT}", LEFT], "She", 1),
    ],
    ids=["newpar", "newpar id", "unmarked", "next paragraph", "next document", "next file"],
)
def test_a_pronoun_is_named_only_within_a_marked_paragraph(rows, files, name, line):
    _, left = rows(*files)
    assert (left["subject_name"]["text"], left["line"], left["sentence"]["text"]) == (name, line, "She left")


def test_entities_stay_with_their_sentences(rows):
    bought = BOUGHT.replace("2:obj\t_", "2:obj\tNER=B-ORG")
    assert [row["object"] and row["object"]["entity"] for row in rows(f"# newpar\n{LEFT}{bought}")] == [
        *(None, "ORG")
    ]


def test_a_long_paragraph_comes_in_parts(rows, monkeypatch):
    monkeypatch.setattr(paragraphs, "MAX_PASSAGE", 10)
    assert [row["sentence"]["start"] for row in rows("# newpar\n" + LEFT * 5)] == [0, 9, 0, 9, 0]


def test_parsing_first_changes_no_triple(cli, rows):
    text = 'Mary bought a firm. She sold it.\n\nTom said: "We won. Ann lost the race. Sue left."'
    direct = map(json.loads, cli("triples", "--text", text, "--format", "jsonl")[1].splitlines())
    # CoNLL-U holds no scores.
    unset = dict.fromkeys(("source", "line", "score"))
    assert [row | unset for row in rows(cli("parse", "--text", text)[1])] == [row | unset for row in direct]
