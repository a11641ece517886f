"""Getting the files of UD treebanks, each at one revision and without its history."""

import filecmp
import re
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ..steps import report
from ..writing import writing_folder

_RELEASE = "r2.16"
_REVISION_FILE = "revision.txt"


class Pin(NamedTuple):
    revision: str
    code: str  # with which its files' names start, or empty


def read_pins(pins: Path) -> dict[str, Pin]:
    rows = (line.split("\t") for line in pins.read_text(encoding="utf-8").splitlines()[1:])
    return {
        name: Pin(commit if commit != "-" else release, "".join(code))
        for name, release, commit, *code in rows
    }


def fetch(*, treebanks: str, ud: str, pins: Path, data: Path) -> None:
    """treebanks: names such as Tamil-TTB, or `all` that are pinned. Any other is taken at `_RELEASE`."""
    revisions = {name: pin.revision for name, pin in read_pins(pins).items()}
    names = list(revisions) if treebanks == "all" else treebanks.replace(",", " ").split()
    if not names or not all(re.fullmatch(r"\w+-\w+", name) for name in names):
        raise ValueError(f'Name treebanks as {pins} does: --vars.treebanks "Czech-CAC Tamil-TTB", or all.')
    for name in names:
        folder, revision = data / name, revisions.get(name, _RELEASE)
        if (mark := folder / _REVISION_FILE).is_file() and mark.read_text(encoding="utf-8") == revision:
            report(f"{folder} is there already.")
        else:
            report(f"Getting {name} at {revision}.")
            _check_out(f"{ud}/UD_{name}", revision, folder)


def _check_out(repository: str, revision: str, folder: Path) -> None:
    """Git checks each file against its hash, which a commit fixes."""

    def git(*arguments: str) -> str:
        places = [f"--git-dir={store}", f"--work-tree={new}", "-c", "core.autocrlf=false"]
        result = subprocess.run(["git", *places, *arguments], capture_output=True, encoding="utf-8")
        if result.returncode:
            raise ValueError(
                f"Cannot get {revision} of {repository}. Check the name and `ud`.\n{result.stderr.strip()}"
            )
        return result.stdout

    def unchanged(old: Path) -> list[str]:
        return filecmp.cmpfiles(old, new, names, shallow=False)[0]

    with TemporaryDirectory() as store, writing_folder(folder, unchanged) as new:
        git("init")
        git("remote", "add", "origin", repository)
        git("fetch", "--depth=1", "--filter=blob:none", "origin", revision)
        listed = git("ls-tree", "--name-only", "FETCH_HEAD").splitlines()
        names = [name for name in listed if name.endswith(".conllu") or name.startswith("LICENSE")]
        git("checkout", "FETCH_HEAD", "--", *names)
        (new / _REVISION_FILE).write_text(revision, encoding="utf-8")
