"""A tiny model of English and German, made by the workflow itself."""

import shutil

import pytest

from spacy_sadp.models import finding

from ..cli.conftest import cli  # noqa: F401
from ..tiny import ROOT, TREEBANK
from ..training.test_project import run_spacy

GERMAN = TREEBANK.with_name("tiny-de.conllu")
TABLE = "language\ttest\ttraining\nde\tde_toy-test\tde_toy-dev\nen\t-\ten_toy-dev\n"


@pytest.fixture(scope="package")
def built(tmp_path_factory, tiny_encoder):
    """The project's folder, and what the workflow printed."""
    project = tmp_path_factory.mktemp("multilingual") / "my project"
    shutil.copytree(ROOT / "assets", project / "assets", ignore=shutil.ignore_patterns("*.conllu", "UD_*"))
    for name in ("project.yml", "configs"):
        (shutil.copytree if name == "configs" else shutil.copy)(ROOT / name, project / name)
    (project / "table.tsv").write_text(TABLE)
    for name, content in {"de_toy-ud-dev": GERMAN, "en_toy-ud-dev": TREEBANK}.items():
        (project / "assets" / f"{name}.conllu").write_bytes(content.read_bytes() * 8)
    shutil.copy(GERMAN, project / "assets" / "de_toy-ud-test.conllu")
    settings = {"language_table": "table.tsv", "encoder_layers": 2, "frozen_layers": 1, "adapter": 16}
    result = run_spacy(
        project, "project", "run", "multilingual", ".", **settings, encoder=tiny_encoder, steps=100
    )
    assert result.returncode == 0, result.stdout
    return project, result.stdout


@pytest.fixture(scope="package")
def model(built):
    return built[0] / "training" / "weights"


@pytest.fixture
def installed(model, monkeypatch):
    """The tiny model stands in for xx_base."""
    monkeypatch.syspath_prepend(model.parent)
    (model / "__init__.py").touch()
    monkeypatch.setattr(finding, "_installed", lambda: {"xx_base": model.name})


@pytest.fixture
def not_installed(monkeypatch):
    monkeypatch.setattr(finding, "_installed", dict)
