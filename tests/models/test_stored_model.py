"""Every way of storing a model opens through one class, and writing one loses nothing of the user's."""

import json
import shutil
from pathlib import Path

import pytest
import spacy

from spacy_sadp.models import bundle as bundle_module
from spacy_sadp.models import files, finding
from spacy_sadp.models.finding import open_model
from spacy_sadp.models.saved import save_pipeline

STORED = Path(__file__).parents[1] / "fixtures" / "format-1"


def content(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("kind", ["weights", "pipeline"])
def test_both_kinds_answer_alike(kind):
    model = open_model(STORED / kind)
    assert (model.languages, model.parsers, model.learned_tokenizer()) == (["en"], ["sadp", "dyngl"], None)
    assert model.inventory().to_json() == model.bundle("dyngl").inventory.to_json()
    assert model.weights().keys() == model.bundle("sadp").modules().state_dict().keys()


@pytest.mark.filterwarnings("ignore:The model .* is for English")
def test_each_language_has_its_own_inventory(tmp_path):
    shutil.copytree(STORED / "weights", tmp_path, dirs_exist_ok=True)
    (home := tmp_path / "languages" / "nl").mkdir(parents=True)
    curves = {"dyngl/found": [0.0, 0.0, 0.0]}
    inventory = open_model(tmp_path).inventory().with_calibration(curves)
    files.write_inventory(home, inventory, {"format": 1, "lang": "nl"})
    model = open_model(tmp_path)
    assert model.languages == ["en", "nl"]
    for lang, is_flat in [("nl", True), ("en", False), ("de", False)]:
        doc = model.load("dyngl", lang=lang)("Birds sing.")
        assert (doc.lang_, {edge.score for edge in doc._.enhanced_deps} == {0.5}) == (lang, is_flat)


def test_a_package_is_found_by_its_entry_point(tmp_path, monkeypatch):
    shutil.copytree(STORED / "weights", tmp_path / "my_model")
    (tmp_path / "my_model" / "__init__.py").touch()
    (info := tmp_path / "my_model-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: my-model\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[spacy_sadp_models]\nen_mine = my_model\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert open_model("en_mine").folder == tmp_path / "my_model"
    with pytest.raises(ValueError, match=r"en_small.*en_mine"):
        open_model("en_other")


def test_a_package_that_is_not_installed_gives_the_line_that_installs_it(monkeypatch):
    monkeypatch.setattr(finding, "ENTRY_POINTS", "nothing_is_here")
    with pytest.raises(ValueError, match=r"pip install \./models/en_large$"):
        open_model("en_large")


@pytest.mark.parametrize("name", ["tokenizer.json", "model.json", "weights.safetensors"])
def test_an_export_keeps_a_strangers_file(tmp_path, name):
    (tmp_path / name).write_text('{"format": "layers-model"}')
    before = content(tmp_path)
    with pytest.raises(ValueError, match=f"{name} is in the way"):
        open_model(STORED / "weights").bundle("sadp").write(tmp_path)
    assert content(tmp_path) == before


def test_an_export_replaces_an_older_one_whole_or_not_at_all(tmp_path, monkeypatch):
    shutil.copytree(STORED / "weights", tmp_path, dirs_exist_ok=True)
    (tmp_path / "README.md").write_text("mine")
    bundle, before = open_model(tmp_path).bundle("dyngl"), content(tmp_path)
    with monkeypatch.context() as patch, pytest.raises(MemoryError):
        patch.setattr(bundle_module, "quantize", lambda weights: bytearray(2**62))
        bundle.write(tmp_path)
    assert content(tmp_path) == before
    bundle.write(tmp_path)
    assert open_model(tmp_path).parsers == ["dyngl"]
    assert (tmp_path / "README.md").read_text() == "mine"


def test_a_pipeline_replaces_only_the_files_of_the_older_one(tmp_path):
    shutil.copytree(STORED / "pipeline", output := tmp_path / "old")
    (output / ".git").mkdir()
    theirs = {Path(name): b"mine" for name in ("notes.txt", ".git/HEAD", "vocab/notes", "dyngl_parser/notes")}
    for name, text in {**theirs, "scores.json": b"[]"}.items():
        (output / name).write_bytes(text)
    nlp = spacy.load(output, exclude=["dyngl_parser"])
    save_pipeline(nlp, output)
    save_pipeline(nlp, tmp_path / "new")
    assert content(output) == content(tmp_path / "new") | theirs


def test_a_pipeline_without_a_graph_parser_is_a_strangers(tmp_path):
    spacy.blank("de").to_disk(tmp_path)
    with pytest.raises(ValueError, match="is in the way"):
        save_pipeline(spacy.load(STORED / "pipeline"), tmp_path)
    assert json.loads((tmp_path / "meta.json").read_bytes())["lang"] == "de"
