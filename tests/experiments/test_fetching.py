import shutil
import subprocess

import pytest

from spacy_sadp.experiments.fetching import fetch


@pytest.fixture
def get(tmp_path):
    """From a repository whose pinned commit is not its last, and whose tag is."""

    def git(*arguments):
        settings = ["-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
        return subprocess.check_output(["git", "-C", source, *settings, *arguments], text=True).strip()

    (source := tmp_path / "ud" / "UD_Tamil-TTB").mkdir(parents=True)
    git("init")
    for text in ("pinned\n", "tagged\n"):
        for name in ("ta_ttb-ud-dev.conllu", "LICENSE.txt", "stats.xml"):
            (source / name).write_text(text)
        git("add", ".")
        git("commit", "-m", text)
    git("tag", "r2.16")
    shutil.copytree(source, source.with_name("UD_Tamil-MWTT"))
    (pins := tmp_path / "pins").write_text(
        f"treebank\trelease\tcommit\nTamil-TTB\tr2.15\t{git('rev-parse', 'HEAD~')}\n"
    )
    return lambda names: fetch(treebanks=names, ud=source.parent.as_uri(), pins=pins, data=tmp_path / "data")


def test_only_the_named_treebanks_files_are_taken_and_only_once(get, tmp_path):
    get("all")
    (folder,) = (tmp_path / "data").iterdir()
    assert {path.name for path in folder.iterdir()} == {"ta_ttb-ud-dev.conllu", "LICENSE.txt", "revision.txt"}
    assert (folder / "ta_ttb-ud-dev.conllu").read_text() == "pinned\n"
    (tmp_path / "ud/UD_Tamil-TTB").rename(tmp_path / "gone")
    get("Tamil-TTB Tamil-MWTT")
    assert (tmp_path / "data/Tamil-MWTT/ta_ttb-ud-dev.conllu").read_text() == "tagged\n"


def test_a_file_that_the_user_changed_is_kept(get, tmp_path):
    (folder := tmp_path / "data/Tamil-TTB").mkdir(parents=True)
    (folder / "ta_ttb-ud-dev.conllu").write_text("corrected\n")
    with pytest.raises(ValueError, match="is in the way"):
        get("Tamil-TTB")
    assert [path.read_text() for path in folder.iterdir()] == ["corrected\n"]
    (folder / "ta_ttb-ud-dev.conllu").write_text("pinned\n")
    get("Tamil-TTB")
    assert (folder / "LICENSE.txt").exists()


@pytest.mark.parametrize(
    ("names", "error"), [("", "Name treebanks"), ("../x", "Name"), ("No-Such", "Cannot get")]
)
def test_a_wrong_name_is_explained_and_leaves_nothing(get, tmp_path, names, error):
    with pytest.raises(ValueError, match=error):
        get(names)
    assert not list(tmp_path.glob("data/*"))
