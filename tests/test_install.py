"""The package as users get it: built, installed somewhere else, and run without a network."""

import filecmp
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import spacy

from .tiny import ROOT, run_python

LARGE = ROOT / "models" / "en_large"
OFFLINE = """
import socket, sys

def refuse(*arguments, **options):
    raise AssertionError("the network was used")

socket.socket.connect = socket.getaddrinfo = refuse
import spacy
"""
PROGRAM = """
nlp = spacy.blank("en")
nlp.add_pipe("sadp_parser")
print(sys.modules["spacy_sadp"].__file__, nlp("Mary wants to buy a book.")._.enhanced_deps)
"""
PIP = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--no-build-isolation"]


def run(*command, cwd):
    result = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout + result.stderr


def as_git_url(folder):
    settings = ["-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Test"]):
        run("git", *settings, *arguments, cwd=folder)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_an_installed_package_parses_offline(tmp_path, route):
    source, site = tmp_path / "source", tmp_path / "site"
    shutil.copytree(ROOT / "spacy_sadp", source / "spacy_sadp", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("setup.cfg", "pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, source)
    if route == "wheel":
        run(sys.executable, "-m", "build", "--no-isolation", cwd=source)
        (requirement,) = source.glob("dist/*.whl")
    else:
        requirement = as_git_url(source)
    run(*PIP, "--target", site, requirement, cwd=tmp_path)
    shutil.rmtree(source, ignore_errors=True)
    environment = {**os.environ, "PYTHONPATH": str(site), "HF_HOME": str(tmp_path / "no-cache")}
    output = run_python(OFFLINE + PROGRAM, cwd=tmp_path, env=environment)
    assert output.startswith(str(site))
    assert "nsubj:xsubj(buy, Mary)" in output


@pytest.mark.parametrize("route", ["clone", "git"])
def test_en_large_installs_whole_and_is_found_by_its_name(tmp_path, route):
    source, site = tmp_path / "source", tmp_path / "site"
    shutil.copytree(LARGE, source / "models/en_large", ignore=shutil.ignore_patterns("build", "*.egg-info"))
    from_git = route == "git" and f"{as_git_url(source)}#subdirectory=models/en_large"
    run(*PIP, "--target", site, from_git or "./models/en_large", cwd=source)
    shutil.rmtree(source, ignore_errors=True)
    program = f"""
import sys
sys.path.insert(0, {str(site)!r})
from spacy_sadp.models.finding import open_model
print(open_model("en_large").folder)
"""
    folder = Path(run_python(program, cwd=tmp_path).strip())
    assert folder == site / "spacy_sadp_en_large"
    names = [path.name for path in (LARGE / folder.name).iterdir() if path.name != "__pycache__"]
    assert filecmp.cmpfiles(folder, LARGE / folder.name, names, shallow=False)[0] == names


@pytest.mark.parametrize("core", ["en_core_web_sm", "en_core_web_trf"])
def test_a_core_pipeline_with_a_parser_can_be_packaged_before_any_parse(tmp_path, core):
    if not spacy.util.is_package(core):
        pytest.skip(f"{core} is not installed")
    nlp = spacy.load(core)
    nlp.add_pipe("sadp_parser")
    nlp.to_disk(tmp_path / "saved")
    run(
        sys.executable,
        "-m",
        "spacy",
        "package",
        "saved",
        ".",
        "--name",
        "mine",
        "--build",
        "none",
        cwd=tmp_path,
    )
    run(*PIP, "--target", "site", *tmp_path.glob("en_mine-*"), cwd=tmp_path)
    for folder in (tmp_path / "saved", *tmp_path.glob("en_mine-*")):
        shutil.rmtree(folder)
    program = """
sys.path.insert(0, "site")
doc = spacy.load("en_mine")("Mary wants to buy a book in Paris.")
print(doc.ents, doc._.enhanced_deps)
"""
    output = run_python(
        OFFLINE + program, cwd=tmp_path, env={**os.environ, "HF_HOME": str(tmp_path / "none")}
    )
    assert "Paris" in output.partition("EnhancedGraph")[0]
    assert "nsubj:xsubj(buy, Mary)" in output
    shutil.rmtree(tmp_path / "site")
