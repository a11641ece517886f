"""Every kind of input, through the commands that parse."""

import csv
import gzip
import io
import json
import lzma

import pytest

from spacy_sadp.formats.conllu import read_conllu

from ..formats.official import assert_valid
from ..tiny import TREEBANK
from .conftest import TINY_MODEL

TEXTS = {"a1": "Ann bought a bike, and sold her car.", "b2": 'Tom opened a café.\n\nHe called it "Borel".'}
RECORDS = [{"id": name, "text": text} for name, text in TEXTS.items()]
PLAIN = "\n\n".join(TEXTS.values())
HOSTILE = "=1+1<img src=x>\x1b[2J"


def table(delimiter, rows=None):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([("id", "text"), *(rows or TEXTS.items())])
    return text.getvalue()


def parquet():
    pa, pq = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    pq.write_table(pa.Table.from_pylist(RECORDS), data := io.BytesIO())
    return data.getvalue()


FILES = {
    "a.csv": lambda: table(";").encode("utf-8-sig"),
    "a.tsv": lambda: table("\t").encode("utf-16"),
    "a.csv.gz": lambda: gzip.compress(table(",").encode()),
    "a.jsonl": lambda: "\n".join(map(json.dumps, RECORDS)).encode(),
    "a.json": lambda: json.dumps(RECORDS, indent=2).encode(),
    "a.parquet": parquet,
    "a.html": lambda: ("<p>" + PLAIN.replace("\n\n", "<p>").replace("é", "&eacute;")).encode(),
}


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "rows.csv").write_text(table(","), "utf-8")


@pytest.fixture
def tiny(cli):
    """The output of a command that succeeds, where the parse itself does not matter."""

    def run(*arguments, **stdin):
        status, output, errors = cli(*arguments, "--model", TINY_MODEL, **stdin)
        assert (status, errors) == (0, "")
        return output

    return run


def json_lines(text):
    return list(map(json.loads, text.splitlines()))


@pytest.mark.parametrize("name", FILES)
def test_each_kind_gives_the_triples_of_its_plain_text(cli, tmp_path, name):
    (tmp_path / name).write_bytes(FILES[name]())
    found, plain = (
        json_lines(cli("triples", *source, "--format", "jsonl")[1]) for source in ([name], ["--text", PLAIN])
    )
    places = [(triple["source"], triple["id"]) for triple in found]
    assert places == [(name, None if "html" in name else each) for each in ("a1", "a1", "b2", "b2")]
    nowhere = dict.fromkeys(("source", "line", "id"))
    assert [triple | nowhere for triple in found] == [triple | nowhere for triple in plain]


@pytest.mark.parametrize(
    "command",
    [
        *(["parse", "--format", name] for name in ("table", "conllu", "sdp", "jsonl", "csv", "tsv", "html")),
        *(["search", "{}", "--format", name] for name in ("text", "concordance", "jsonl", "csv", "html")),
        *(["search", "{}", "--count-by", "id,match", "--format", name] for name in ("text", "csv", "html")),
        *(["triples", "--format", name] for name in ("table", "jsonl", "csv", "tsv")),
    ],
    ids=" ".join,
)
def test_an_id_reaches_every_output_and_stays_text(cli, tmp_path, command):
    (tmp_path / "in.csv").write_text(table(",", [(f"{HOSTILE}key", f"Ann bought a bike. {HOSTILE}")]))
    status, output, _ = cli(*command, "in.csv")
    assert (status, "[2Jkey" in output, "\x1b[2Jkey" in output) == (0, True, False)
    # A treebank file keeps its words as they are, unless it goes to a terminal.
    assert "\x1b" not in output or command[-1] in ("conllu", "sdp")
    if command[-1] == "html":
        assert "<img" not in output
    if command[-1] in ("csv", "tsv"):
        rows = csv.reader(io.StringIO(output), delimiter="," if command[-1] == "csv" else "\t")
        assert not [cell for row in rows for cell in row if cell.startswith("=")]


def test_a_folder_is_its_files_in_order_and_each_starts_a_document(tiny, tmp_path):
    (tmp_path / "in" / "b").mkdir(parents=True)
    (tmp_path / "rows.csv").rename(tmp_path / "in" / "b" / "rows.csv")
    for name in ("c.html", "a.txt", ".hidden"):
        (tmp_path / "in" / name).write_text("Hello.\n\nGoodbye.")
    tiny("parse", "in", "--output", "out.conllu")
    assert_valid(tmp_path / "out.conllu")
    starts = [each for each in read_conllu("out.conllu") if each.starts_document]
    assert [(each.comment("newdoc id"), each.comment("source")) for each in starts] == [
        *(("in/a.txt", None), ("a1", "in/b/rows.csv:2"), ("b2", "in/b/rows.csv:3"), ("in/c.html", None))
    ]
    ids = [
        match["id"] for match in json_lines(tiny("search", "{word:Tom}", "out.conllu", "--format", "jsonl"))
    ]
    assert ids == ["b2"]


def test_options_name_the_kind_the_fields_and_the_encoding(tiny):
    options = ["--input", "csv", "--text-field", "body", "--id-field", "url", "--encoding", "cp1252"]
    output = tiny("parse", *options, "--format", "jsonl", stdin="url;body\nu;Café\n".encode("cp1252"))
    assert [(line["id"], line["text"]) for line in json_lines(output)] == [("u", "Café")]


def test_a_treebank_is_not_parsed_as_prose_under_any_name(tiny, tmp_path):
    for name in ("a.txt", "a.conllx"):
        (tmp_path / name).write_bytes(TREEBANK.read_bytes())
        assert tiny("search", "{lemma:leave} >nsubj:xsubj {}", name, "--count") == "1\n"


def test_a_guess_at_the_kind_can_be_overruled(cli, tiny):
    colours = b"red,green,blue\ncyan,pink,black\n"
    status, _, errors = cli("parse", "--model", TINY_MODEL, stdin=colours)
    assert (status, errors.endswith("If it is prose, add --input text.\n")) == (2, True)
    assert "cyan" in tiny("parse", "--input", "text", stdin=colours)


def test_columns_with_no_header_are_read_as_prose_with_a_warning(cli, tiny):
    transcript = b"0:01\tAnn\tHello.\n0:02\tTom\tHi.\n0:04\tAnn\tBye.\n"
    status, output, errors = cli("parse", "--model", TINY_MODEL, stdin=transcript)
    assert (status, output) == (0, tiny("parse", "--input", "text", stdin=transcript))
    assert errors.startswith("Warning: <stdin>: its lines have columns")


def test_a_late_file_that_cannot_be_read_is_refused_before_any_parsing(cli, tmp_path):
    (tmp_path / "z.jsonl").write_text('{"body": "Hi"}\n')
    status, output, errors = cli("triples", "rows.csv", "z.jsonl", "--model", "absent")
    assert (status, output) == (2, "")
    assert errors == 'z.jsonl:1: the record has no "text" (--text-field), only "body".\n'


@pytest.mark.parametrize(
    ("name", "unpack", "start"),
    [
        ("o.html", bytes, b"<!DOCTYPE html>"),
        ("o.jsonl", bytes, b'{"id": "a1"'),
        ("o.conllu.gz", gzip.decompress, b"# newdoc id = a1\n"),
        ("O.TSV.xz", lzma.decompress, b"source\tline\tid\thead\t"),
    ],
)
def test_the_name_of_the_output_sets_format_and_compression(tiny, tmp_path, name, unpack, start):
    tiny("parse", "rows.csv", "--output", name)
    assert unpack((tmp_path / name).read_bytes()).startswith(start)


@pytest.mark.parametrize(("command", "format"), [("triples", "xlsx"), ("parse", "conllx")])
def test_a_name_that_asks_for_another_format_is_refused(cli, command, format):
    status, _, errors = cli(command, "rows.csv", "--output", f"o.{format}")
    assert (status, errors.startswith(f"o.{format}: this command does not write {format}")) == (2, True)


def test_entities_go_under_the_key_that_is_asked_for(tiny):
    given = "1\tNew" + "\t_" * 7 + "\tNE=B-GPE\n2\tYork" + "\t_" * 7 + "\tNE=I-GPE\n\n"
    output = tiny("parse", "--input", "conllu", "--text", given, "--entity-key", "ner")
    assert [line.split("\t")[-1] for line in output.splitlines() if "GPE" in line] == [
        *("NE=B-GPE|ner=B-GPE", "NE=I-GPE|ner=E-GPE")
    ]
