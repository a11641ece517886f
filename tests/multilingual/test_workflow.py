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

from ..tiny import TREEBANK
from ..training.test_project import run_spacy


def test_it_learns_each_language_and_says_whose_graphs_they_are(built):
    _, printed = built
    assert "de: 132 words, with graphs from the enhancer." in printed
    assert re.search(r"en: \d+ words, with its treebanks' graphs", printed)
    rows = {
        lang: list(map(float, row.split())) for lang, row in re.findall(r"(?m)^(de|en)( [ \d.]+)$", printed)
    }
    assert (len(rows["de"]), len(rows["en"])) == (5, 6), "ELAS is only for graphs by a treebank's authors"
    assert min(rows["de"][4], rows["en"][4]) > 80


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


def test_a_new_language_goes_on_from_it_with_new_labels(built, model):
    project, _ = built
    (project / "new.conllu").write_text(TREEBANK.read_text("utf-8").replace("advmod", "advmod:new"), "utf-8")
    data = {"train": "new.conllu", "dev": "new.conllu", "output": "tamil"}
    result = run_spacy(project, "project", "run", "fit", ".", **data, lang="ta", start=model, steps=2)
    assert result.returncode == 0, result.stdout
    taken, all_tensors = re.search(r"(\d+) of its (\d+) tensors fit", result.stdout).groups()
    assert taken == all_tensors
    nlp = spacy.load(project / "tamil")
    assert nlp.lang == "ta" and "advmod:new" in nlp.get_pipe("sadp_parser").inventory.tree_labels


def test_a_stopped_run_goes_on_and_a_later_stage_starts_from_the_weights(
    built, model, tiny_encoder, tmp_path
):
    languages = [Prepared(built[0] / "training" / "languages" / lang) for lang in ("de", "en")]
    recipe = Recipe(encoder=str(tiny_encoder), layers=2, frozen=1, adapter=16, start=str(model))
    first, second, printed = (
        *(Training(languages, recipe, lambda line: printed.append(line)) for _ in "12"),
        [],
    )
    first.fit(Budget(steps=2), checkpoint := first.checkpoint_in(tmp_path))
    second.fit(Budget(steps=2), checkpoint)
    assert printed[-1] == "Resuming from step 2, at 100%."
    first.export(tmp_path / "first")
    second.export(tmp_path / "second")
    assert len({(tmp_path / name / "weights.safetensors").read_bytes() for name in ("first", "second")}) == 1
    doc = spacy_sadp.load(tmp_path / "second", lang="de")("Otto singt und tanzt.")
    assert [token.dep_ for token in doc] == ["nsubj", "ROOT", "cc", "conj", "punct"]


def test_dev_and_test_sentences_are_not_learned(built):
    folder = built[0] / "training" / "languages" / "en"
    assert [len(list(read_conllu(folder / f"{split}.conllu"))) for split in ("train", "dev")] == [20, 10]


@pytest.mark.parametrize("file", ["model.json", "lexicon.json", "words.json"])
def test_a_languages_cut_off_file_is_refused_with_its_place(model, tmp_path, file):
    shutil.copytree(model, tmp_path / "model")
    path = tmp_path / "model" / "languages" / "de" / file
    path.write_text(json.dumps(json.loads(path.read_bytes()))[:40])
    with pytest.raises(ValueError, match=r"languages.de.*damaged or cut off"):
        spacy_sadp.load(tmp_path / "model", lang="de")
