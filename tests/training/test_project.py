"""project.yml and the configs, run as a user runs them."""

import json
import lzma
import shutil
import subprocess
import sys

import pytest
import spacy
import srsly

import spacy_sadp

from ..tiny import ROOT, TREEBANK, triples
from ..treebanks import treebank_path


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "my project"
    shutil.copytree(ROOT / "configs", folder / "configs")
    shutil.copy(ROOT / "project.yml", folder)
    return folder


def run_spacy(project, *arguments, **variables):
    options = [part for name, value in variables.items() for part in (f"--vars.{name}", value)]
    command = [sys.executable, "-m", "spacy", *map(str, [*arguments, *options])]
    return subprocess.run(
        command, cwd=project, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
    )


def test_train_leaves_a_pipeline_to_load_package_and_export(project, tiny_encoder):
    shutil.copy(TREEBANK, project / "my treebank.conllu")
    data = {"train": "my treebank.conllu", "dev": TREEBANK, "output": "out/both"}
    result = run_spacy(project, "project", "run", "train", ".", **data, encoder=tiny_encoder, minutes=0.05)
    assert result.returncode == 0, result.stdout
    assert "has 5 sentences" in result.stdout
    assert "on the CPU" in result.stdout or "on the GPU" in result.stdout
    output = project / "out" / "both"
    assert list(output.parent.iterdir()) == [output]
    rows = json.loads((output / "scores.json").read_text())
    assert [(row["input"], row["parser"]) for row in rows] == [
        (kind, parser) for kind in ("gold words", "raw text") for parser in ("sadp", "dyngl")
    ]
    doc = spacy.load(output)("Birds sing at night.")
    assert list(doc._.graphs) == ["enhanced", "dyngl"]
    assert triples(spacy_sadp.load(output, "dyngl")(doc.text)._.enhanced_deps) == triples(
        doc._.graphs["dyngl"]
    )

    result = run_spacy(project, "package", output, project, "--build", "none")
    assert result.returncode == 0, result.stdout
    (meta,) = project.glob("en_enhanced_ud-*/meta.json")
    assert any(
        name.replace("_", "-").startswith("spacy-sadp")
        for name in json.loads(meta.read_text())["requirements"]
    )

    result = run_spacy(project, "project", "run", "export", ".", **data)
    assert result.returncode == 0, result.stdout
    assert spacy_sadp.load(project / "training" / "weights")("Birds sing.")._.enhanced_deps


def test_spacy_train_accepts_the_config(project, tiny_encoder):
    overrides = {"paths.train": TREEBANK, "paths.dev": TREEBANK, "training.optimizer.total_steps": 3}
    overrides["components.transformer.model.encoder.name"] = tiny_encoder
    options = [part for name, value in overrides.items() for part in (f"--{name}", value)]
    result = run_spacy(project, "train", "configs/dyngl.cfg", "--output", "out", *options)
    assert result.returncode == 0, result.stdout
    assert "enhanced_elas" in spacy.load(project / "out" / "model-last").meta["performance"]


def test_missing_data_says_how_to_get_it(project):
    result = run_spacy(project, "project", "run", "train")
    assert result.returncode == 2
    assert "en_ewt-ud-train.conllu is missing. Run `spacy project assets`" in result.stdout
    assert "Traceback" not in result.stdout


def test_assets_come_from_a_local_copy_and_match_their_checksums(project, tmp_path):
    for split in ("train", "dev", "test"):
        packed = treebank_path("en_ewt", split)
        (tmp_path / packed.stem).write_bytes(lzma.decompress(packed.read_bytes()))
    result = run_spacy(project, "project", "assets", ".", ewt=tmp_path)
    assert result.stdout.count("Downloaded asset") == 3, result.stdout
    assert "hecksum" not in result.stdout


def test_extra_assets_are_git_checkouts_of_a_release(project, tmp_path):
    source = tmp_path / "UD_Tamil-TTB"
    source.mkdir()
    shutil.copy(TREEBANK, source / "ta_ttb-ud-dev.conllu")
    git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for arguments in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"], ["tag", "r2.16"]):
        subprocess.run([*git, *arguments], check=True, capture_output=True)
    settings = srsly.read_yaml(project / "project.yml")
    settings["assets"] = [asset for asset in settings["assets"] if "Tamil" in asset["dest"]]
    srsly.write_yaml(project / "project.yml", settings)
    result = run_spacy(project, "project", "assets", ".", "--extra", ud=tmp_path.as_uri())
    assert result.returncode == 0, result.stdout
    assert (project / "assets/Tamil-TTB/ta_ttb-ud-dev.conllu").read_bytes() == TREEBANK.read_bytes()
