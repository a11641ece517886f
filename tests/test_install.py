"""The package as users get it: built, installed somewhere else, and run without a network."""

import os
import shutil
import subprocess
import sys

import pytest

from .tiny import ROOT, run_python

PROGRAM = """
import socket, sys

def refuse(*arguments, **options):
    raise AssertionError("the network was used")

socket.socket.connect = socket.getaddrinfo = refuse
import spacy

nlp = spacy.blank("en")
nlp.add_pipe("sadp_parser")
print(sys.modules["spacy_sadp"].__file__, nlp("Mary wants to buy a book.")._.enhanced_deps)
"""


def run(*command, cwd):
    result = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout + result.stderr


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
        git = [
            "git",
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@example.org",
            "-c",
            "commit.gpgsign=false",
        ]
        for arguments in (["init"], ["add", "."], ["commit", "-m", "Test"]):
            run(*git, *arguments, cwd=source)
        requirement = f"git+{source.as_uri()}"
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--no-build-isolation"]
    run(*pip, "--target", site, requirement, cwd=tmp_path)
    shutil.rmtree(source, ignore_errors=True)
    environment = {**os.environ, "PYTHONPATH": str(site), "HF_HOME": str(tmp_path / "no-cache")}
    output = run_python(PROGRAM, cwd=tmp_path, env=environment)
    assert output.startswith(str(site))
    assert "nsubj:xsubj(buy, Mary)" in output
