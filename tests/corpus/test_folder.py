import pytest

from spacy_sadp.corpus.folder import ShardFolder
from spacy_sadp.formats.records import BadRecord

SETTINGS, INPUTS = {"shard_bytes": 5}, [["a.txt", "text", "1"], ["b.txt", "text", "2"]]


@pytest.fixture
def folder(tmp_path):
    folder = ShardFolder(tmp_path / "out", "jsonl")
    folder.claim(SETTINGS, INPUTS)
    return folder


def test_a_shard_is_whole_or_absent(folder):
    with pytest.raises(KeyboardInterrupt), folder.writing(3) as (write, bad):
        write("half")
        bad.append(BadRecord("a.txt", 1, None, "why"))
        assert not folder.has(3)
        raise KeyboardInterrupt
    assert [file.name for file in folder.path.iterdir()] == ["corpus.json"]
    with folder.writing(3) as (write, bad):
        bad += [BadRecord("a.txt", 9, None, "later"), BadRecord("a.txt", 2, "x", "earlier")]
    assert (folder.has(3), folder.bad_records()) == (True, (2, "a.txt:2: earlier."))


@pytest.mark.parametrize(
    ("settings", "inputs", "message"),
    [
        ({"shard_bytes": 6}, INPUTS, "another --shard-bytes"),
        (SETTINGS, [INPUTS[0], ["b.txt", "text", "3"]], "b.txt is new or has changed"),
        (SETTINGS, INPUTS[::-1], "another order"),
    ],
)
def test_another_job_is_refused(folder, settings, inputs, message):
    folder.claim(SETTINGS, INPUTS)
    with pytest.raises(ValueError, match=message):
        folder.claim(settings, inputs)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("notes.txt", "mine", "not an empty folder"),
        ("corpus.json", "[]", "not of this command"),
        ("corpus.json", '{"format": 99}', "Upgrade spacy-sadp"),
    ],
)
def test_a_strange_folder_is_left_alone(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(ValueError, match=message):
        ShardFolder(tmp_path, "jsonl").claim(SETTINGS, INPUTS)
    assert [file.read_text() for file in tmp_path.iterdir()] == [content]


def test_a_worker_that_cannot_see_the_folder_says_so(tmp_path):
    with pytest.raises(ValueError, match="shared file system"), ShardFolder(tmp_path, "jsonl").writing(0):
        pass
