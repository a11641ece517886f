import errno
import os
from pathlib import Path

import pytest

from spacy_sadp.writing import writing_file, writing_folder, writing_text


def content(folder):
    files = filter(Path.is_file, folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def fill(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def test_a_file_keeps_its_mode_and_its_link(tmp_path):
    fill(tmp_path, {"real": "old"})
    (tmp_path / "real").chmod(0o600)
    (tmp_path / "link").symlink_to("real")
    with writing_text(tmp_path / "link") as stream:
        stream.write("né\r\n")
        assert (tmp_path / "real").read_text() == "old"
    assert (tmp_path / "real").read_bytes() == "né\r\n".encode()
    assert (tmp_path / "real").stat().st_mode & 0o777 == 0o600
    assert sorted(os.listdir(tmp_path)) == ["link", "real"]


@pytest.mark.parametrize("writing", [writing_file, writing_text])
def test_a_full_disk_is_named_and_leaves_the_old_file(tmp_path, writing):
    fill(tmp_path, {"out": "old"})
    with pytest.raises(OSError, match=r"out: cannot write \(No space"), writing(tmp_path / "out"):
        raise OSError(errno.ENOSPC, "No space left on device")
    assert content(tmp_path) == {"out": "old"}


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(ValueError, match=r"no folder .*nowhere\."), writing_file(tmp_path / "nowhere/out"):
        pass


def test_a_folder_loses_only_our_own_files(tmp_path):
    fill(tmp_path, {"a/ours": "old", "a/notes": "kept", "stale/ours": "old", ".git/HEAD": "kept"})
    with writing_folder(tmp_path, lambda _: ["a/ours", "stale/ours", "gone"]) as new:
        fill(new, {"a/ours": "new", "b/ours": "new"})
        fill(tmp_path, {"meanwhile": "kept"})
    kept = dict.fromkeys(["a/notes", ".git/HEAD", "meanwhile"], "kept")
    assert content(tmp_path) == {"a/ours": "new", "b/ours": "new", **kept}
    assert not (tmp_path / "stale").exists()


@pytest.mark.parametrize("theirs, error", [("b/two", "two is in the way"), ("b", "cannot write")])
def test_a_strangers_file_in_the_way_changes_nothing(tmp_path, theirs, error):
    fill(tmp_path, before := {"one": "old", theirs: "theirs"})
    with (
        pytest.raises((ValueError, OSError), match=error),
        writing_folder(tmp_path, lambda _: ["one"]) as new,
    ):
        fill(new, {"one": "new", "b/two": "new"})
    assert content(tmp_path) == before


def test_a_new_folder_appears_whole_or_not_at_all(tmp_path):
    with pytest.raises(KeyboardInterrupt), writing_folder(tmp_path / "out", lambda _: []) as new:
        fill(new, {"one": "new"})
        raise KeyboardInterrupt
    assert os.listdir(tmp_path) == []
    with writing_folder(tmp_path / "deep/out", lambda _: []) as new:
        fill(new, {"one": "new"})
    assert content(tmp_path) == {"deep/out/one": "new"}
