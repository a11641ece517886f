import gzip
import json
import lzma
import os

import pytest

from spacy_sadp.corpus.shards import ShardReader, corpus_files, plan_shards
from spacy_sadp.formats.inputs import Reading
from spacy_sadp.formats.records import BadRecord, Fields
from spacy_sadp.formats.text import paragraphs

SIZES = [1, 7, 50, 10_000]


def shards_of(path, size, *fields):
    reading = Reading(fields=Fields(*fields))
    return plan_shards(corpus_files([str(path)], reading, path / "out"), size, reading)


def records_of(path, size, *fields):
    reader = ShardReader(Reading(fields=Fields(*fields)))
    return [record for shard in shards_of(path, size, *fields) for record in reader.read(shard)]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("pack", [bytes, gzip.compress, lzma.compress])
def test_text_gives_its_paragraphs_wherever_it_is_cut(tmp_path, size, pack):
    text = "".join(
        f"Café {n}\nline two{' and more' * n}\n{' ' * (n % 2)}\n" + "\n" * (n % 3) for n in range(9)
    )
    (tmp_path / "in").write_bytes(pack((text + "End").replace("\n", "\r\n").encode("utf-8-sig")))
    found = [(record.text, record.line) for record in records_of(tmp_path / "in", size)]
    assert found == [passage[:2] for passage in paragraphs([text + "End"])]
    assert (len(shards_of(tmp_path / "in", size)) > 1) == (size < len(text))


@pytest.mark.parametrize("size", SIZES)
def test_json_lines_keep_ids_and_each_bad_record_has_its_line_and_cause(tmp_path, size):
    lines = {
        b'{"id": "a", "text": "One\xe2\x80\xa8line"}': ("a", "One\u2028line"),
        b'{"id": 18446744073709551617, "text": ""}': (2**64 + 1, ""),
        b'{"text": "No id"}': (None, "No id"),
        b'{"id": 4, "text": "cut': (None, "not JSON"),
        b"[" * 100_000: (None, "not JSON"),
        b"[1]": (None, "not a JSON object"),
        b'{"id": 7}': (7, 'no "text"'),
        b'{"id": 8, "text": 5}': (8, "not a string"),
        b'{"id": 9, "text": "caf\xe9"}': (9, "not valid UTF-8"),
        b'{"id": 10, "text": "\\ud800"}': (10, "not valid UTF-8"),
        b'{"id": [], "text": "Hi"}': (None, "the id is neither"),
        json.dumps({"id": 12, "text": "a" * 1_000_001}).encode(): (12, "over 1,000,000 characters"),
    }
    (tmp_path / "in.jsonl").write_bytes(b"\n" + b"\n".join(lines))
    records = records_of(tmp_path / "in.jsonl", size)
    for line, (record, (identifier, said)) in enumerate(zip(records, lines.values(), strict=True), 2):
        assert (record.line, record.id, isinstance(record, BadRecord)) == (line, identifier, line > 4)
        assert said in record.cause if line > 4 else said == record.text


def test_a_named_id_field_is_required(tmp_path):
    (tmp_path / "in.jsonl").write_text('{"url": "u", "body": "Hi"}\n{"id": 1, "body": "Hi"}\n')
    good, bad = records_of(tmp_path / "in.jsonl", 100, "body", "url")
    assert (good.id, good.text, bad.cause) == (
        "u",
        "Hi",
        'the record has no "url" (--id-field), only "id", "body"',
    )


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("encoded", [False, True])
def test_parquet_gives_every_row_once_across_row_groups(tmp_path, monkeypatch, size, encoded):
    pa, pq = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    monkeypatch.setattr("spacy_sadp.formats.parquet._BATCH_ROWS", 3)
    texts = pa.array([*(f"Row {n}".encode() for n in range(18)), None, b"caf\xe9"]).view(pa.string())
    table = pa.table({"id": range(100, 120), "text": texts.dictionary_encode() if encoded else texts})
    pq.write_table(table, tmp_path / "in.parquet", row_group_size=7)
    *good, missing, garbled = records_of(tmp_path / "in.parquet", size)
    assert [record[1:4] for record in good] == [(n + 1, n + 100, f"Row {n}") for n in range(18)]
    assert (missing.id, missing.line, garbled.cause) == (118, 19, "the record is not valid UTF-8")
    for fields, message in [(["body"], 'no column "body".*"id", "text"'), (["id"], "holds int64, not text")]:
        with pytest.raises(ValueError, match=message):
            shards_of(tmp_path / "in.parquet", size, *fields)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("in.txt", "Hi there".encode("utf-16-le"), "UTF-16"),
        ("in.txt.gz", gzip.compress(b"Hi" * 99, mtime=0)[:-9], "cut off"),
        ("in.parquet", b"Hi", "cannot be read as Parquet"),
    ],
)
def test_an_unreadable_file_is_refused_before_any_work(tmp_path, name, content, message):
    pytest.importorskip("pyarrow")
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ValueError, match=f"{name}:.*{message}"):
        shards_of(tmp_path / name, 10)


@pytest.mark.parametrize("name", ["in", "in.csv"])
def test_a_file_that_changes_in_mid_job_is_noticed(tmp_path, name):
    (tmp_path / name).write_text("text\nOne")
    (shard,) = shards_of(tmp_path / name, 10)
    (tmp_path / name).write_text("text\nTwo")
    with pytest.raises(ValueError, match="has changed"):
        ShardReader(Reading()).read(shard)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_table_gives_every_row_once_in_any_order_of_shards(tmp_path, size, encoding):
    rows = "".join(f'{n};"Row {n},\nand more"\n' for n in range(12))
    (tmp_path / "in.csv").write_text(f"id;text\n{rows}too;many;cells\n", encoding)
    shards, reader = shards_of(tmp_path / "in.csv", size), ShardReader(Reading())
    read = {shard.number: reader.read(shard) for shard in shards[1::2] + shards[::2]}
    *good, bad = (record for number in sorted(read) for record in read[number])
    assert [record[1:4] for record in good] == [(2 + 2 * n, str(n), f"Row {n},\nand more") for n in range(12)]
    assert (bad.line, "has 3 cells" in bad.cause) == (26, True)


def test_a_folder_gives_its_files_in_order_without_hidden_ones_or_the_output(tmp_path):
    for name in ("b.jsonl.gz", "a/c.parquet", "d", "_SUCCESS", ".git/e", "out/shard.jsonl"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    files = corpus_files([str(tmp_path)], Reading(), tmp_path / "out")
    assert [(file.path.name, file.kind) for file in files] == [
        ("c.parquet", "parquet"),
        ("b.jsonl.gz", "jsonl"),
        ("d", "text"),
    ]
    for name, message in [
        ("-", "a stream"),
        (os.devnull, "a stream"),
        (str(tmp_path / "none"), "no such file"),
    ]:
        with pytest.raises(ValueError, match=message):
            corpus_files([name], Reading(), tmp_path / "out")
