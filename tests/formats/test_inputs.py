"""Records and paragraphs from files as people have them."""

import bz2
import gzip
import io
import tarfile
import zipfile

import pytest

from spacy_sadp.formats import records
from spacy_sadp.formats.errors import InputError
from spacy_sadp.formats.inputs import Reading, open_input
from spacy_sadp.formats.records import BadRecord, Fields

from ..tiny import TREEBANK

ROWS = [("1", 'Ann said "no", twice.'), ("2", "Café;\nthen tea.")]
CSV = 'id,text\n1,"Ann said ""no"", twice."\n2,"Café;\nthen tea."\n'
SEMICOLONS = 'id;text\n1;"Ann said ""no"", twice."\n2;"Café;\nthen tea."\n'


@pytest.fixture
def opened(tmp_path):
    def open_file(name, content, **reading):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return open_input(tmp_path / name, Reading(**reading), name)

    return open_file


def rows_of(file, *fields):
    found = file.records(Fields(*fields))
    return [each.cause if isinstance(each, BadRecord) else (each.id, each.text) for each in found]


@pytest.mark.parametrize(
    "content",
    [
        CSV,
        SEMICOLONS.replace("\n", "\r\n").encode("utf-8-sig"),
        SEMICOLONS.replace("id;", "id\t").replace(';"', '\t"').encode("utf-16"),
        "sep=;\n" + SEMICOLONS,
        "My articles, 2024\n\n" + CSV + ",\n\n",
        CSV.replace("id,text", " ID , Text ,").replace('"\n', '",\n'),
        CSV.replace("\n2,", "\nid,text\n2,"),
        bz2.compress(CSV.encode()),
    ],
)
def test_a_table_as_spreadsheets_save_it(opened, content):
    assert rows_of(opened("a.csv", content)) == ROWS


def test_tabs_may_leave_quotation_marks_bare(opened):
    assert rows_of(opened("a.tsv", 'id\ttext\n1\t"Yes," she said.\n')) == [("1", '"Yes," she said.')]


def test_a_lone_column_keeps_its_commas(opened):
    assert rows_of(opened("a.csv", "text\nAnn left, and Tom; too\n")) == [(None, "Ann left, and Tom; too")]


def test_named_fields_and_encoding(opened):
    file = opened("a.csv", CSV.replace("id,text", "url,body").encode("cp1252"), encoding="cp1252")
    assert rows_of(file, "body", "url") == ROWS


def test_a_row_with_a_bare_comma_is_not_cut_short(opened):
    (cause,) = rows_of(opened("a.csv", "id,text\n1,Ann left, and Tom too.\n"))
    assert cause.startswith("the row has 3 cells, but the header has 2")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "url;body\nu;Hi\n", 'a.csv: .*no column "text".*"url", "body"'),
        ("a.csv", 'id,text\n1,"Ann\n2,Tom\n', "a.csv:2: a quotation mark"),
        ("a.tsv", 'id\ttext\n1\t"Ann\n2\tTom"\n', "a.tsv:2: a quotation mark"),
        ("a.csv", "text,text\na,b\n", "2 columns are named"),
        ("a.csv", CSV.encode("cp1252"), "a.csv:3: byte 0xE9.*--encoding"),
        ("a.json", '[{"text": "a"},\n{"text"}]', "a.json:2: the file is not JSON"),
    ],
)
def test_a_broken_file_is_refused_with_its_place(opened, name, content, message):
    with pytest.raises(InputError, match=message):
        rows_of(opened(name, content))


def test_a_json_array_past_its_limit_is_refused(opened, monkeypatch):
    monkeypatch.setattr(records, "MAX_JSON_CHARACTERS", 30)
    assert rows_of(opened("a.json", '[\n{"id": 1.0, "text": "a"}]')) == [(1, "a")]
    with pytest.raises(InputError, match="Save it as JSONL"):
        rows_of(opened("a.json", "[" + '{"text": "a"},\n' * 3))


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (TREEBANK.read_text("utf-8"), "conllu"),
        ("1\tAnn\tAnn\tNNP\tNNP\t_\t0\tROOT\t_\t_\n", "conllx"),
        ("#SDP 2015\n", "sdp"),
        (CSV, "csv"),
        ('{"text": "Hi"}\n', "jsonl"),
        ('[\n {"text": "Hi"}]', "json"),
        ("<!DOCTYPE html><p>Hi", "html"),
        ("[1] Smith, text, and {others}.\n", "text"),
        ("<3 you\n", "text"),
        ("# Notes\n1. Buy milk\n", "text"),
    ],
)
def test_a_file_named_txt_is_read_as_what_it_is(opened, content, kind):
    assert opened("a.txt", content).kind == kind
    assert opened("a.txt", content, kind="text").kind == "text"


def archive(kind):
    data = io.BytesIO()
    if kind == "zip":
        with zipfile.ZipFile(data, "w") as file:
            file.writestr(zipfile.ZipInfo("a.txt"), "Ann left.")
    else:
        with tarfile.open(fileobj=data, mode="w") as file:
            file.addfile(tarfile.TarInfo("a.txt"))
    return data.getvalue()


NOT_PROSE = [
    ("a.txt", "Ann left.".encode("utf-16-le"), "--encoding utf-16-le"),
    ("b.txt", "Анна ушла.".encode("utf-16-be"), "--encoding utf-16-be"),
    ("c.txt", archive("zip"), "a zip archive.*Unpack"),
    ("d.docx", archive("zip"), "a .docx document.*Save it as"),
    ("e.xlsx", archive("zip"), "Save it as CSV"),
    ("f.tgz", gzip.compress(archive("tar")), "a tar archive.*Unpack"),
    ("g.txt", b"%PDF-1.7\n1 0 obj\n", "a PDF.*pdftotext"),
    ("h.xml", b'<?xml version="1.0"?>\n<TEI/>', "XML, not prose"),
]


@pytest.mark.parametrize(("name", "content", "message"), NOT_PROSE, ids=[case[0] for case in NOT_PROSE])
def test_a_file_that_is_not_prose_is_refused_with_what_it_is(opened, name, content, message):
    with pytest.raises(InputError, match=f"{name}: .*{message}"):
        opened(name, content)


def test_a_page_gives_the_text_that_a_reader_sees(opened):
    page = """<html><head><title>Site</title><style>p {}</style></head><body>
<nav><ul><li>Home</ul></nav><h1>News</h1>
<p>Ann <b>bou</b>ght
   a caf&eacute; &amp; a&nbsp;bar.<script>alert("<p>")</script><!-- no --><p hidden>Hidden
<ul><li>One<br>line<li>Two</ul><table><tr><td>Left<td>Right</table>End"""
    assert [passage[:2] for passage in opened("a.html", page).passages()] == [
        *(("News", 2), ("Ann bought a café & a\xa0bar.", 3), ("One\nline", 5), ("Two", 5)),
        *(("Left", 5), ("Right", 5), ("End", 5)),
    ]


@pytest.mark.parametrize(
    ("name", "start", "row"),
    [("a.csv", "text\n", "Hi\n"), ("a.jsonl", "", '{"text": "Hi"}\n'), ("a.html", "", "<p>Hi</p>\n")],
)
def test_the_first_record_comes_before_the_rest_is_read(opened, name, start, row):
    file = opened(name, (start + row * 5000).encode() + b"\xff")
    assert next(file.records(Fields())).text == "Hi"
