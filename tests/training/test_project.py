"""project.yml and the configs, run as a user runs them."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from spacy.cli.debug_config import debug_config
from spacy.cli.debug_data import debug_data
from weasel.util import load_project_config

import spacy_sadp
from spacy_sadp.enhancer.recipes import OPEN_TREEBANKS, require_split

from ..tiny import ROOT, TREEBANK, triples
from ..treebanks import treebank_bytes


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
    result = run_spacy(project, "project", "run", "train", ".", **data, encoder=tiny_encoder, steps=60)
    assert result.returncode == 0, result.stdout
    assert "has 5 sentences" in result.stdout
    assert "on the CPU" in result.stdout or "on the GPU" in result.stdout
    output = project / "out" / "both"
    assert list(output.parent.iterdir()) == [output]
    rows = json.loads((output / "scores.json").read_text())
    assert [(row["input"], row["parser"]) for row in rows] == [
        (kind, parser) for kind in ("gold words", "raw text") for parser in ("sadp", "dyngl")
    ]
    assert all(row["elas"] > 60 for row in rows), rows
    result = run_spacy(project, "project", "run", "fit", ".", **data, encoder=tiny_encoder, steps=60)
    assert "Skipping 'fit': nothing changed" in result.stdout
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


def test_a_variable_that_the_project_lacks_is_refused(project):
    result = run_spacy(project, "project", "run", "train", ".", train=TREEBANK, minute=1)
    assert result.returncode == 2
    assert "has no variable `minute`. Did you mean `minutes`?" in result.stdout
    assert "sentences" not in result.stdout


def test_assets_come_from_a_local_copy_once_and_match_their_checksums(project, tmp_path):
    places = {"ewt": str(tmp_path), "ud_files": str(tmp_path)}
    assets = load_project_config(project, overrides={f"vars.{key}": places[key] for key in places})["assets"]
    for source in (Path(asset["url"]) for asset in assets):
        source.parent.mkdir(parents=True, exist_ok=True)
        source.write_bytes(treebank_bytes(*source.stem.split("-ud-")))
    for flags, downloads in [([], 3), (["--extra"], 7)]:
        result = run_spacy(project, "project", "assets", ".", *flags, **places)
        assert result.stdout.count("Downloaded asset") == downloads, result.stdout
        assert "doesn't match" not in result.stdout
    assert all(require_split(project / "assets", name, "dev") for name in OPEN_TREEBANKS)


def test_the_assets_are_of_the_commits_that_fetch_takes(project):
    pins = dict(line.split("\t")[::2] for line in (ROOT / "assets/treebanks.tsv").read_text().splitlines())
    extra = [asset for asset in load_project_config(project)["assets"] if asset.get("extra")]
    assert extra and all(f"/{pins[asset['dest'].split('/')[1]]}/" in asset["url"] for asset in extra)


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("configs/**/*.cfg")), ids=lambda path: "/".join(path.parts[-2:])
)
def test_spacys_debug_commands_accept_the_config(path, tiny_encoder, capsys):
    debug_config(path)
    assert "Config is valid" in capsys.readouterr().out
    overrides = {"paths.train": str(TREEBANK), "paths.dev": str(TREEBANK)}
    for name, value in spacy.util.dict_to_dot(spacy.util.load_config(path)).items():
        if value == "spacy-sadp.WordEncoder.v1":
            encoder = name.removesuffix(".@architectures")
            overrides |= {f"{encoder}.name": str(tiny_encoder), f"{encoder}.window": 128}
        elif name.endswith(".width"):
            overrides[name] = 32
    # It ends with a complaint that five sentences are few.
    with pytest.raises(SystemExit):
        debug_data(path, config_overrides=overrides, silent=False)
    output = capsys.readouterr().out
    assert "Corpus is loadable" in output and "Low number of examples" in output and "1 error" in output
