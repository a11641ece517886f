"""The steps that write a model lose nothing of the user's."""

import errno
import shutil

import pytest
import spacy
import torch

from spacy_sadp.models import files, saved
from spacy_sadp.models.finding import open_model
from spacy_sadp.training import run
from spacy_sadp.training.__main__ import main

from ..models.test_stored_model import STORED, content
from ..tiny import ROOT, TREEBANK


@pytest.fixture
def output(tmp_path):
    """An older pipeline, with the user's treebank and notes in it."""
    shutil.copytree(STORED / "pipeline", folder := tmp_path / "pipeline")
    shutil.copy(TREEBANK, folder)
    (folder / "notes.txt").write_text("mine")
    return folder


@pytest.fixture
def fit(output, tiny_encoder):
    def fit(**changes):
        options = {
            "task": "enhanced",
            "train": output / TREEBANK.name,
            "dev": "",
            "configs": ROOT / "configs",
        }
        options |= {"lang": "en", "encoder": tiny_encoder, "parser": "dyngl", "adapter": 0, "encoder-rate": 0}
        options |= {"start": "", "output": output, "minutes": 0, "steps": 3, "epochs": 1, **changes}
        main(["fit", *(f"--{name}={value}" for name, value in options.items())])

    return fit


def test_training_replaces_the_pipeline_and_keeps_all_else(fit, output, monkeypatch):
    monkeypatch.setattr(run, "choose_device", lambda report: (output / "meanwhile").touch())
    fit()
    nlp = spacy.load(output)
    assert nlp.pipe_names == ["transformer", "dyngl_parser"] and not (output / "sadp_parser").exists()
    assert nlp.config["nlp"]["tokenizer"] == {"@tokenizers": "spacy-sadp.EnglishTokenizer.v1"}
    assert all((output / name).is_file() for name in ("notes.txt", "meanwhile", TREEBANK.name))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[("encoder-rate", rate) for rate in ("2e4", "-1", "nan")],
        *[("minutes", minutes) for minutes in ("-1", "inf", "nan", "soon")],
        *[("adapter", -1), ("epochs", 0), ("steps", -5), ("parser", "all")],
    ],
)
def test_a_setting_out_of_range_is_refused_before_any_work(fit, monkeypatch, capsys, name, value):
    monkeypatch.setattr(run, "train", None)
    with pytest.raises(SystemExit, match="2"):
        fit(**{name: value})
    assert name in capsys.readouterr().err.splitlines()[-1].replace("_", "-")


def test_a_run_that_diverges_leaves_the_older_pipeline(fit, output, monkeypatch, capsys):
    def spoiled(config, use_gpu, initialize=run.init_nlp):
        nlp = initialize(config, use_gpu=use_gpu)
        nlp.get_pipe("dyngl_parser").network.root.data.fill_(torch.nan)
        return nlp

    monkeypatch.setattr(run, "init_nlp", spoiled)
    before = content(output)
    with pytest.raises(SystemExit, match="2"):
        fit()
    assert "Training diverged" in capsys.readouterr().err
    assert content(output) == before


@pytest.mark.parametrize("kind", ["weights", "pipeline"])
def test_calibration_on_a_full_disk_leaves_the_model_as_it_was(tmp_path, monkeypatch, kind):
    def cut_off(path, content):
        path.write_text("{")
        raise OSError(errno.ENOSPC, "No space left on device")

    shutil.copytree(STORED / kind, tmp_path, dirs_exist_ok=True)
    before, model = content(tmp_path), open_model(tmp_path)
    for module in (files, saved):
        monkeypatch.setattr(module, "write_json", cut_off)
    with pytest.raises(OSError, match="cannot write"):
        model.save_inventories({"sadp_parser": model.inventory()})
    assert content(tmp_path) == before
