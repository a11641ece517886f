import csv
import io
import json

import pytest

from spacy_sadp.cli.main import main


def conllu(*sentences):
    """Each word is `form lemma upos head relation`."""
    blocks = []
    for words in sentences:
        rows = [word.split() for word in words]
        blocks.append(
            "".join(
                f"{n}\t{form}\t{lemma}\t{upos}\t_\t_\t{head}\t{label}\t{head}:{label}\t_\n"
                for n, (form, lemma, upos, head, label) in enumerate(rows, 1)
            )
        )
    return "\n".join(blocks) + "\n"


SIGNED = ["Ann Ann PROPN 2 nsubj", "signed sign VERB 0 root", "it it PRON 2 obj"]
DID_NOT = ["Tom Tom PROPN 4 nsubj", "did do AUX 4 aux", "not not PART 4 advmod", "sign sign VERB 0 root"]
MAY = ["Ida Ida PROPN 3 nsubj", "may may AUX 3 aux", "sign sign VERB 0 root"]
HOSTILE = ["=1+1 =1+1 X 2 nsubj", "clears clear VERB 0 root", "\x1b[2J x X 2 obj"]


@pytest.fixture
def gold(tmp_path):
    path = tmp_path / "gold.conllu"
    path.write_text(conllu(SIGNED, DID_NOT, MAY, HOSTILE))
    return path


@pytest.fixture
def triples(capsys):
    def run(*arguments):
        assert main(["triples", *map(str, arguments)]) == 0
        return capsys.readouterr().out

    return run


def test_the_table_shows_place_sentence_and_status_with_no_model(triples, gold):
    lines = [" ".join(line.split()) for line in triples(gold, "--model", "absent").splitlines()]
    assert lines[:3] == [f"{gold}:1: Ann signed it", "SUBJECT RELATION OBJECT OBLIQUES SCORE", "Ann sign it"]
    assert {"Tom not sign", "Ida [may] sign"} < set(lines)


def test_jsonl(triples, gold):
    rows = [json.loads(line) for line in triples(gold, "--format", "jsonl").splitlines()]
    assert [(row["line"], row["relation"], row["is_fact"]) for row in rows[:3]] == [
        (1, "sign", True),
        (5, "not sign", False),
        (10, "[may] sign", False),
    ]
    for row in rows:
        subject = row["subject"]
        assert row["sentence"]["text"][subject["start"] : subject["end"]] == subject["text"]


def test_csv_by_the_name_of_the_output(triples, gold, tmp_path):
    assert triples(gold, "--output", tmp_path / "out.csv") == ""
    rows = list(csv.DictReader(io.StringIO((tmp_path / "out.csv").read_text())))
    assert [(row["subject"], row["relation"], row["object"], row["modality"]) for row in rows] == [
        ("Ann", "sign", "it", ""),
        ("Tom", "not sign", "", ""),
        ("Ida", "[may] sign", "", "may"),
        ("'=1+1", "clear", "\\x1b[2J", ""),
    ]
    assert rows[3]["sentence"].startswith("'=")


@pytest.mark.parametrize("kind", ["table", "jsonl", "csv"])
def test_no_format_lets_an_escape_through(triples, gold, kind):
    output = triples(gold, "--format", kind)
    assert "\x1b" not in output and "[2J" in output


def test_only_facts(triples, gold):
    rows = csv.DictReader(io.StringIO(triples(gold, "--facts", "--format", "csv")))
    assert [row["relation"] for row in rows] == ["sign", "clear"]


def test_csv_without_triples_still_has_its_header(triples, tmp_path):
    (tmp_path / "none.conllu").write_text(conllu(["Hello hello INTJ 0 root"]))
    (header,) = triples(tmp_path / "none.conllu", "--format", "csv").splitlines()
    assert header.startswith("source,line,subject,relation,object,")


def test_a_missing_file_is_bad_input(tmp_path, capsys):
    assert main(["triples", str(tmp_path / "absent.txt")]) == 2
    assert "absent.txt" in capsys.readouterr().err


def test_text_is_parsed_and_each_sentence_has_its_line(triples, tmp_path):
    (tmp_path / "news.txt").write_text("\nMary bought a car.\nTom did not sign the\ncontract.\n")
    rows = csv.DictReader(io.StringIO(triples(tmp_path / "news.txt", "--format", "csv")))
    assert [(row["line"], row["subject"], row["relation"], row["object"]) for row in rows] == [
        ("2", "Mary", "buy", "a car"),
        ("3", "Tom", "not sign", "the contract"),
    ]


def test_asserted_keeps_the_writers_findings_and_not_the_claims_of_others(triples, tmp_path):
    path = tmp_path / "findings.conllu"
    clause = ["it it PRON 4 nsubj", "works work VERB 2 ccomp"]
    found = ["We we PRON 2 nsubj", "found find VERB 0 root", *clause]
    claimed = ["Tom Tom PROPN 2 nsubj", "claimed claim VERB 0 root", *clause]
    path.write_text(conllu(found, claimed))

    def relations(flag):
        return [
            json.loads(line)["relation"] for line in triples(path, flag, "--format", "jsonl").splitlines()
        ]

    assert relations("--facts") == ["find", "claim"]
    assert relations("--asserted") == ["find", "[find] work", "claim"]


def test_openie_is_tuples_with_tabs(triples, gold):
    lines = triples(gold, "--format", "openie").splitlines()
    assert lines[:2] == ["Ann\tsigned\tit\t", "'=1+1\tclears\t\\x1b[2J\t"]


def test_lang_chooses_the_words_of_negation(triples, tmp_path):
    path = tmp_path / "german.conllu"
    path.write_text(conllu(["Anna Anna PROPN 2 nsubj", "kommt kommen VERB 0 root", "nie nie ADV 2 advmod"]))
    assert json.loads(triples(path, "--lang", "de", "--format", "jsonl"))["relation"] == "not kommen"
