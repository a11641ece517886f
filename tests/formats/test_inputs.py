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


@pytest.mark.parametrize("text", ["One.\n\tAn indent.\n\n\tAnother.", 'Ann:\t"Yes," she said.'])
def test_a_quoted_cell_between_tabs_may_hold_tabs(opened, text):
    quoted = text.replace('"', '""')
    assert rows_of(opened("a.tsv", f'id\ttext\n1\t"{quoted}"\n')) == [("1", text)]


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
        ("a.tsv", 'text\tid\n"Ann\t1\nTom"\t2\n', "a.tsv:2: a quotation mark"),
        ("a.csv", "id,type,body\n1,image,\n2,text,Hi\n3,text,Bye\n", 'no column "text".*"type", "body"'),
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
        ("<div>\n<p>Hi</p>\n\n<p>Bye</p>\n", "html"),
        ("url,body\nu,Hi\n", "csv"),
        (",Title,Body\n0,A,Hi\n", "csv"),
        ('text,id\n"' + "A long text.\n" * 20, "csv"),
        ("Title\tDate\tBody\nA\t2024\tHi\n", "tsv"),
        ("1 Ann Ann PROPN NNP _ 0 root _ _\n", "conllx"),
    ],
)
def test_a_file_named_txt_is_read_as_what_it_is(opened, content, kind):
    assert opened("a.txt", content).kind == kind
    assert opened("a.txt", content, kind="text").kind == "text"


@pytest.mark.parametrize(
    "prose",
    [
        "[1] Smith, text, and {others}.\n",
        "<3 you\n",
        "# Notes\n1. Buy milk\n",
        "1 in 5 people paid over 100 dollars.\n",
        "1-0 was the score after just 20 minutes.\n",
        "call,text,email\n",
        "Call,text,or write\nWe answer within a day.\n",
        "Hi,Tom\nThanks,see you\n",
        "1.\t(a)\tThe buyer pays.\n2.\t(b)\tThe seller ships.\n3.\t(c)\tBoth sign.\n",
        "ANN\tHello\nTOM\tWho is there?\nANN\tIt is me.\n",
        "\t\tAn indented line.\n" * 3,
        '{"error": 404} is all that I get back.\nWhy?\n',
        "[{{date}}] Ann left.\n",
        "<p> starts a paragraph.\n",
        "<html> is the root element.\n",
        '<p align="center"><img src="logo.png"></p>\n\n# Tool\n\nIt parses.\n',
        "BZh is how such a file starts.\n",
        "GIF89a is the later version.\n",
        "%PDF-1.7 stands in the first line.\n",
        "\x16\x16\x01\nAnn left.\n",
        "\x02Ann\x02 left.\n",
        "N\bNA\bAM\bME\bE\nls lists files.\n",
    ],
)
def test_prose_that_starts_like_something_else_is_read_whole_as_prose(opened, prose):
    file = opened("a.txt", prose)
    assert (file.kind, "".join(file.chunks)) == ("text", prose)


def test_markdown_may_open_with_html(opened):
    assert opened("a.md", "<div>\n" + "<p>Badge</p>\n" * 20).kind == "text"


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
    ("blank.txt", "\r\nAnn left.".encode("utf-16-le"), "--encoding utf-16-le"),
    ("blank-be.txt", "\nAnn left.".encode("utf-16-be"), "--encoding utf-16-be"),
    ("quote.txt", "“Ann left.”".encode("utf-16-le"), "--encoding utf-16-le"),
    ("chapter.txt", "1\nAnn left.".encode("utf-16-le"), "--encoding utf-16-le"),
    ("c.txt", archive("zip"), "a zip archive.*Unpack"),
    ("d.docx", archive("zip"), "a .docx document.*Save it as"),
    ("e.xlsx", archive("zip"), "Save it as CSV"),
    ("f.tgz", gzip.compress(archive("tar")), "a tar archive.*Unpack"),
    ("g.txt", b"%PDF-1.7\n1 0 obj\n", "a PDF.*pdftotext"),
    ("i.txt", b"GIF89a\x40\x01\xf0\x00", "a picture"),
    ("j.txt", b"{\\rtf1\\ansi Ann left.}", "an RTF document"),
    ("k.txt", b"\x28\xb5\x2f\xfd\x04", "zstdcat"),
    ("l.txt", "Ann left.".encode("utf-32-le"), "UTF-32 with no BOM"),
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
