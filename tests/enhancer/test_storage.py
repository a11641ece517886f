import json
import shutil
from pathlib import Path

import pytest

import spacy_sadp.enhancer
from spacy_sadp.enhancer.storage import load_enhancer, shipped_for, write_enhancer
from spacy_sadp.formats.conllu import read_conllu

from .samples import RELATIVE

FIXTURES = Path(__file__).parents[1] / "fixtures"
STORED = sorted(path.parent for path in FIXTURES.glob("enhancer-format-*/*/enhancer.json"))


@pytest.mark.parametrize("folder", STORED, ids=lambda folder: f"{folder.parent.name}/{folder.name}")
def test_what_earlier_releases_stored_gives_the_same_graphs(folder):
    enhancer, expected = load_enhancer(folder), list(read_conllu(folder.parent / "expected.conllu"))
    assert list(enhancer.enhance(expected)) == expected
    scores = [score for sentence in expected for _, score in sorted(enhancer.predict(sentence).items())]
    assert scores == pytest.approx(json.loads((folder / "scores.json").read_text()), abs=1e-3)


def test_saving_changes_nothing(enhancer, tmp_path):
    write_enhancer(enhancer, tmp_path / "new")
    assert load_enhancer(tmp_path / "new").predict(RELATIVE) == enhancer.predict(RELATIVE)


@pytest.mark.parametrize("name", ["en", "any"])
def test_a_shipped_enhancer_is_small_and_has_a_card(name):
    folder = Path(spacy_sadp.enhancer.__file__).parent / "models" / name
    assert sum(path.stat().st_size for path in folder.iterdir()) < 3_000_000
    assert "CC BY-SA 4.0" in (folder / "README.md").read_text(encoding="utf-8")


def test_only_english_codes_pick_the_english_enhancer():
    assert [shipped_for(code) for code in ("en", "EN-gb", "en_ewt", "enm", "fr")] == ["en"] * 3 + ["any"] * 2


@pytest.mark.parametrize(
    ("file", "change", "message"),
    [
        ("weights.safetensors", lambda data: data[:-9], "damaged or cut off"),
        ("enhancer.json", lambda data: data[:-9], "damaged or cut off"),
        (
            "enhancer.json",
            lambda data: data.replace(b'"templates": [', b'"templates": ["x", '),
            "does not fit",
        ),
        ("enhancer.json", lambda data: data.replace(b'"format": 1', b'"format": 99'), "Upgrade spacy-sadp"),
    ],
)
def test_an_unreadable_enhancer_is_explained(tmp_path, file, change, message):
    folder = shutil.copytree(STORED[0], tmp_path / "copy")
    (folder / file).write_bytes(change((folder / file).read_bytes()))
    with pytest.raises(ValueError, match=f"copy: .*{message}"):
        load_enhancer(folder)
