"""What earlier releases stored must open. The fixtures are a tiny model, trained on fixtures/tiny.conllu.

In format-2, the Docs have records of that format, and the model has a lexicon and a grammar.
"""

import json
import shutil
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

import spacy_sadp

FOLDERS = sorted((Path(__file__).parent / "fixtures").glob("format-*"))


@pytest.fixture(params=FOLDERS, ids=lambda folder: folder.name)
def stored(request):
    return request.param, json.loads((request.param / "expected.json").read_text())


def assert_same(graph, expected, tolerance):
    found = graph.to_json()
    assert found["sentences"] == expected["sentences"]
    for part in ("edges", "tree"):
        assert found[part] == [
            {**edge, "score": pytest.approx(edge["score"], abs=tolerance)} for edge in expected[part]
        ]


def test_a_saved_pipeline_gives_the_same_graphs(stored):
    folder, expected = stored
    doc = spacy.load(folder / "pipeline")(expected["text"])
    assert [token.lemma_ for token in doc] == expected["lemmas"]
    for key in ("enhanced", "dyngl"):
        assert_same(doc._.graphs[key], expected["graphs"][key], 0.02)


@pytest.mark.parametrize(("parser", "key"), [("sadp", "enhanced"), ("dyngl", "dyngl")])
def test_exported_weights_give_the_same_graphs(stored, parser, key):
    folder, expected = stored
    doc = spacy_sadp.load(folder / "weights", parser)(expected["text"])
    assert_same(doc._.enhanced_deps, expected["graphs"][key], 0.05)


def test_a_docbin_and_json_hold_their_graphs(stored):
    folder, expected = stored
    (doc,) = DocBin().from_disk(folder / "docs.spacy").get_docs(spacy.blank("en").vocab)
    for key, graph in expected["graphs"].items():
        doc._.graphs["assigned"] = graph
        assert_same(doc._.graphs[key], graph, 0)
        assert_same(doc._.graphs["assigned"], graph, 0)


@pytest.mark.parametrize(
    "file",
    [
        *("weights/weights.safetensors", "weights/model.json", "weights/tokenizer.json"),
        *("pipeline/sadp_parser/model", "pipeline/sadp_parser/cfg", "pipeline/transformer/model"),
    ],
)
def test_a_cut_off_file_is_refused_with_its_place(tmp_path, file):
    folder = file.partition("/")[0]
    shutil.copytree(FOLDERS[-1] / folder, tmp_path / folder)
    content = (tmp_path / file).read_bytes()
    (tmp_path / file).write_bytes(content[: len(content) // 2])
    with pytest.raises(ValueError, match="damaged or cut off") as error:
        spacy_sadp.load(tmp_path / folder)
    assert str(tmp_path / folder) in str(error.value) or "transformer" in str(error.value)


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("weights/model.json", b'{"format": 1', b'{"format": 99'),
        ("pipeline/sadp_parser/model", b"\xa6format\x01", b"\xa6format\x63"),
        ("pipeline/transformer/model", b"\xa6format\x01", b"\xa6format\x63"),
    ],
)
def test_a_newer_format_asks_for_an_upgrade(tmp_path, file, old, new):
    folder = file.partition("/")[0]
    shutil.copytree(FOLDERS[-1] / folder, tmp_path / folder)
    (tmp_path / file).write_bytes((tmp_path / file).read_bytes().replace(old, new, 1))
    with pytest.raises(ValueError, match=r"format 99.*Upgrade spacy-sadp"):
        spacy_sadp.load(tmp_path / folder)


@pytest.mark.parametrize("lang", ["de", "en"])
def test_a_model_of_several_languages_gives_the_same_graphs(lang):
    folder = Path(__file__).parent / "fixtures" / "multilingual-format-1"
    expected = json.loads((folder / "expected.json").read_bytes())[lang]
    doc = spacy_sadp.load(folder / "weights", lang=lang, encoder=folder / "encoder")(expected["text"])
    assert [token.lemma_ for token in doc] == expected["lemmas"]
    assert_same(doc._.enhanced_deps, expected["graph"], 0.05)
