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


def installed_model(name, route, tmp_path):
    """Returns the folder that pip has put it in."""
    source, site, litter = (
        tmp_path / "source",
        tmp_path / "site",
        shutil.ignore_patterns("build", "*.egg-info"),
    )
    shutil.copytree(ROOT / "models" / name, source / "models" / name, ignore=litter)
    from_git = route == "git" and f"{as_git_url(source)}#subdirectory=models/{name}"
    run(*PIP, "--target", site, from_git or f"./models/{name}", cwd=source)
    shutil.rmtree(source, ignore_errors=True)
    return site


@pytest.mark.parametrize("name", ["en_large", "xx_base"])
@pytest.mark.parametrize("route", ["clone", "git"])
def test_a_models_package_installs_whole_and_is_found_by_its_name(tmp_path, name, route):
    site = installed_model(name, route, tmp_path)
    program = f"""
import sys
sys.path.insert(0, {str(site)!r})
from spacy_sadp.models.finding import open_model
print(open_model({name!r}).folder)
"""
    folder = Path(run_python(program, cwd=tmp_path).strip())
    assert folder == site / f"spacy_sadp_{name}"
    own = ROOT / "models" / name / folder.name
    names = [path.relative_to(own) for path in own.rglob("*.*") if path.suffix != ".pyc"]
    assert filecmp.cmpfiles(folder, own, names, shallow=False)[0] == names


def test_an_installed_xx_base_parses_outside_the_checkout(tmp_path, xx_base):
    program = f"""
import sys
sys.path.insert(0, {str(installed_model("xx_base", "clone", tmp_path))!r})
import spacy_sadp
print(spacy_sadp.load(lang="no")("Kari synger og danser.")._.enhanced_deps)
"""
    assert "nsubj(danser, Kari)" in run_python(program, cwd=tmp_path)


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
