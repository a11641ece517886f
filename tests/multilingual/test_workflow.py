import json
import re
import shutil

import pytest
import spacy

import spacy_sadp
from spacy_sadp.formats.conllu import read_conllu
from spacy_sadp.models.finding import open_model
from spacy_sadp.multilingual.learning import Recipe, Training
from spacy_sadp.multilingual.preparing import Prepared
from spacy_sadp.training.loop import Budget

from ..tiny import ROOT, TREEBANK
from ..training.test_project import run_spacy
from .small import narrow, write_data


def test_one_command_makes_a_model_that_a_new_language_goes_on_from(tmp_path, encoder):
    project = tmp_path / "my project"
    shutil.copytree(ROOT / "configs", project / "configs")
    (project / "assets").mkdir()
    for name in ("project.yml", "assets/treebanks.tsv", "assets/word_lists.tsv"):
        shutil.copy(ROOT / name, project / name)
    settings = {"language_table": write_data(project / "assets"), "encoder_layers": 2, "frozen_layers": 1}
    result = run_spacy(project, "project", "run", "multilingual", ".", **settings, encoder=encoder, steps=2)
    assert result.returncode == 0, result.stdout
    assert "de: 132 words, with graphs from the enhancer." in result.stdout
    assert "en: 144 words, with its treebanks' graphs." in result.stdout
    columns = {lang: len(row.split()) for lang, row in re.findall(r"(?m)^(de|en)( [ \d.]+)$", result.stdout)}
    assert columns == {"de": 5, "en": 6}, "ELAS is only for graphs by a treebank's authors"

    (project / "new.conllu").write_text(TREEBANK.read_text("utf-8").replace("advmod", "advmod:new"), "utf-8")
    data = {"train": "new.conllu", "dev": "new.conllu", "output": "tamil", "start": "training/weights"}
    result = run_spacy(project, "project", "run", "fit", ".", **data, lang="ta", steps=2)
    assert result.returncode == 0, result.stdout
    taken, tensors = re.search(r"(\d+) of its (\d+) tensors fit", result.stdout).groups()
    assert taken == tensors
    nlp = spacy.load(project / "tamil")
    assert nlp.lang == "ta" and "advmod:new" in nlp.get_pipe("sadp_parser").inventory.tree_labels


def test_each_language_has_only_its_own_classes_and_curves(model):
    stored = open_model(model)
    assert stored.languages == ["xx", "de", "en"]
    shared, german, english = map(stored.inventory, stored.languages)
    assert "expl:pv" in set(german.tree_labels) - set(english.tree_labels)
    assert set(shared.tree_labels) == {*german.tree_labels, *english.tree_labels}
    assert german.calibration and german.calibration != english.calibration


def test_the_export_holds_no_adapter_for_a_frozen_layer(model):
    layers = {
        found[1] for name in open_model(model).weights() if (found := re.search(r"\.layer\.(\d)", name))
    }
    assert layers == {"1"}


def test_a_stopped_run_goes_on_and_a_later_stage_starts_from_the_weights(prepared, model, encoder, tmp_path):
    languages, printed = [Prepared(prepared / lang) for lang in ("de", "en")], []
    recipe = Recipe(encoder=str(encoder), layers=2, frozen=1, adapter=16, start=str(model))
    with narrow():
        first, second = (Training(languages, recipe, printed.append) for _ in range(2))
    first.fit(Budget(steps=2), checkpoint := first.checkpoint_in(tmp_path))
    second.fit(Budget(steps=2), checkpoint)
    assert printed[-1] == "Resuming from step 2, at 100%."
    first.export(tmp_path / "first")
    second.export(tmp_path / "second")
    assert len({(tmp_path / name / "weights.safetensors").read_bytes() for name in ("first", "second")}) == 1
    doc = spacy_sadp.load(tmp_path / "second", lang="de")("Otto singt und tanzt.")
    assert [token.dep_ for token in doc] == ["nsubj", "ROOT", "cc", "conj", "punct"]


def test_dev_and_test_sentences_are_not_learned(prepared):
    folder = prepared / "en"
    assert [len(list(read_conllu(folder / f"{split}.conllu"))) for split in ("train", "dev")] == [20, 10]


@pytest.mark.parametrize("file", ["model.json", "lexicon.json", "words.json"])
def test_a_languages_cut_off_file_is_refused_with_its_place(model, tmp_path, file):
    shutil.copytree(model, tmp_path / "model")
    path = tmp_path / "model" / "languages" / "de" / file
    path.write_text(json.dumps(json.loads(path.read_bytes()))[:40])
    with pytest.raises(ValueError, match=r"languages.de.*damaged or cut off"):
        spacy_sadp.load(tmp_path / "model", lang="de")
