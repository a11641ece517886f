"""`corpus` with its workers' job done in this process. tests/corpus/test_cluster.py runs it on Ray."""

import json
from contextlib import nullcontext

import pytest

from spacy_sadp.cli.commands import corpus
from spacy_sadp.corpus import cluster
from spacy_sadp.english.tokenizer import EnglishTokenizer
from spacy_sadp.extensions import conllu_text
from spacy_sadp.formats.conllu import read_conllu

from ..formats.official import assert_valid
from ..tiny import run_python
from .conftest import TINY_MODEL

pytest.importorskip("ray")

TEXTS = {"a": " Tom doesn't sing.\n\nWe do. ", 7: "Ann left.", "empty": "", "x\ny": "Thanks"}


@pytest.fixture
def run(cli, monkeypatch, tmp_path):
    monkeypatch.setattr(cluster, "connected", lambda address, cpus: nullcontext())
    monkeypatch.setattr(cluster, "map_on_actors", lambda make, tasks, workers, gpu: map(make(), tasks))
    monkeypatch.chdir(tmp_path)
    lines = [json.dumps({"id": identifier, "text": text}) + "\n" for identifier, text in TEXTS.items()]
    (tmp_path / "in.jsonl").write_text("".join(lines))
    return lambda *arguments: cli("corpus", "in.jsonl", "--output", "out", "--model", TINY_MODEL, *arguments)


def joined(folder, suffix):
    return "".join(file.read_text("utf-8") for file in sorted(folder.glob(f"*.{suffix}")))


def json_lines(text):
    return list(map(json.loads, text.splitlines()))


def test_a_record_gives_one_line_with_its_id_and_what_parse_gives(run, cli, tmp_path):
    assert run("--shard-bytes", 60)[:2] == (0, "")
    lines = json_lines(joined(tmp_path / "out", "jsonl"))
    assert [(line["id"], line["text"]) for line in lines] == list(TEXTS.items())
    assert all(
        line["text"][word["start"] : word["end"]] == word["text"] for line in lines for word in line["words"]
    )
    (alone,) = json_lines(cli("parse", "--model", TINY_MODEL, "--format", "jsonl", "--text", TEXTS[7])[1])
    assert lines[1] == {**alone, "id": 7, "source": "in.jsonl", "line": 2}


def test_conllu_shards_join_into_one_valid_file_of_documents(run, tmp_path):
    assert run("--shard-bytes", 1, "--format", "conllu")[0] == 0
    (tmp_path / "all.conllu").write_text(joined(tmp_path / "out", "conllu"), "utf-8")
    assert_valid(tmp_path / "all.conllu")
    starts = [sentence for sentence in read_conllu(tmp_path / "all.conllu") if sentence.starts_paragraph]
    assert [sentence.comment("newdoc id") for sentence in starts] == ["a", None, "7", "x\\ny"]


def test_a_table_gives_compressed_shards_by_the_name_of_the_output(run, cli, tmp_path):
    (tmp_path / "in.csv").write_text('id;text\na;"Tom sings;\nwe do."\nb;Ann left.\n')
    assert (
        cli("corpus", "in.csv", "--output", "o.conllu.gz", "--model", TINY_MODEL, "--shard-bytes", 1)[0] == 0
    )
    shards = sorted((tmp_path / "o.conllu.gz").glob("*.conllu.gz"))
    assert [next(read_conllu(shard)).comment("newdoc id") for shard in shards] == ["a", "b"]


def test_a_rerun_writes_only_what_is_missing_and_refuses_another_job(run, tmp_path):
    assert run("--shard-bytes", 1)[0] == 0
    whole = joined(tmp_path / "out", "jsonl")
    first, second, *_ = sorted((tmp_path / "out").glob("*.jsonl"))
    second.unlink()
    inode = first.stat().st_ino
    assert run("--shard-bytes", 1, "--workers", 3)[2] == "Shards: 1 written (3 words), 3 finished before.\n"
    assert (joined(tmp_path / "out", "jsonl"), first.stat().st_ino) == (whole, inode)
    assert "another --parser" in run("--shard-bytes", 1, "--parser", "dyngl")[2]
    (tmp_path / "in.jsonl").write_text((tmp_path / "in.jsonl").read_text().replace("Ann", "Sue"))
    status, _, errors = run("--shard-bytes", 1)
    assert (status, "in.jsonl is new or has changed" in errors) == (2, True)


def test_bad_records_are_reported_and_the_rest_is_parsed(run, tmp_path, monkeypatch):
    tokenize = EnglishTokenizer.__call__

    def fussy(self, text):
        if "Ann" in text:
            raise ValueError("no Ann")
        return tokenize(self, text)

    monkeypatch.setattr(EnglishTokenizer, "__call__", fussy)
    (tmp_path / "in.jsonl").write_text((tmp_path / "in.jsonl").read_text() + "{\n")
    for _ in range(2):
        status, _, errors = run()
        assert status == 0
        assert "Bad records: 2," in errors
        assert errors.endswith("in.jsonl:2: the pipeline refused the text: no Ann.\n")
    assert [(bad["line"], bad["id"]) for bad in json_lines(joined(tmp_path / "out", "errors"))] == [
        (2, 7),
        (5, None),
    ]
    assert [line["id"] for line in json_lines(joined(tmp_path / "out", "jsonl"))] == ["a", "empty", "x\ny"]


def test_a_shard_that_kills_every_worker_ends_the_job_with_its_place(run, monkeypatch, tmp_path):
    def after_deaths(make, tasks, workers, gpu):
        for attempt in range(5):
            (tmp_path / "out" / f".shard-0000001.jsonl.{attempt}.sadp-part").touch()
        return map(make(), tasks)

    monkeypatch.setattr(cluster, "map_on_actors", after_deaths)
    status, _, errors = run("--shard-bytes", 1)
    assert (status, errors.startswith("in.jsonl:2: 5 workers died")) == (2, True)
    assert sorted(file.name for file in (tmp_path / "out").iterdir()) == [
        "corpus.json",
        "shard-0000000.jsonl",
    ]


def test_gpu_and_workers_reach_ray_and_each_worker_asks_for_the_gpu(run, monkeypatch):
    asked = []

    def recording(make, tasks, workers, gpu):
        asked.append((workers, gpu))
        return map(make(), tasks)

    monkeypatch.setattr(cluster, "map_on_actors", recording)
    monkeypatch.setattr("spacy.require_gpu", lambda: asked.append("GPU"))
    assert run("--gpu", "--workers", 8)[0] == 0
    assert asked == [(8, True), "GPU"]


def test_a_corpus_with_no_good_record_is_an_error(run):
    status, _, errors = run("--text-field", "body")
    assert (status, 'in.jsonl:1: the record has no "body"' in errors) == (2, True)


def test_without_ray_it_names_the_extra(run, monkeypatch, tmp_path):
    monkeypatch.setattr(corpus, "find_spec", lambda name: None)
    status, _, errors = run()
    assert (status, "spacy-sadp[ray]" in errors, (tmp_path / "out").exists()) == (2, True, False)


def test_help_imports_nothing_heavy():
    program = """
import contextlib, sys
from spacy_sadp.cli.main import main
with contextlib.suppress(SystemExit):
    main(["corpus", "--help"])
print({"ray", "pyarrow", "spacy", "torch"} & set(sys.modules))
"""
    output = run_python(program)
    assert "--address" in output
    assert output.endswith("set()\n")


@pytest.mark.parametrize("name", ["in.jsonl", "in.txt"])
def test_parse_and_corpus_write_conllu_from_the_arrays(run, cli, tmp_path, monkeypatch, name):
    """Only a sentence with an empty node needs an object for each word, and one word cannot have one."""
    monkeypatch.delattr(conllu_text, "conllu_sentences")
    (tmp_path / name).write_text('{"id": "a", "text": "Thanks"}\n' if name == "in.jsonl" else "Thanks\n")
    status, output, _ = cli("parse", name, "--model", TINY_MODEL)
    assert (status, "\n1\tThanks\t" in output) == (0, True)
    assert cli("corpus", name, "--output", "out.conllu", "--model", TINY_MODEL)[0] == 0
    assert joined(tmp_path / "out.conllu", "conllu") == output.replace("sent_id = ", "sent_id = 0-")
