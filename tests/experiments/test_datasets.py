import shutil
from dataclasses import replace

import pytest

from spacy_sadp.experiments.datasets import Library
from spacy_sadp.experiments.scales import SCALES
from spacy_sadp.training.treebank import read_treebank

from ..tiny import TREEBANK


def sizes(dataset):
    return [
        len(read_treebank(path, dataset.task))
        for path in (dataset.train, dataset.dev, *dataset.tests.values())
    ]


@pytest.fixture
def library(data, tmp_path):
    return Library(data, tmp_path, SCALES["paper"])


def test_a_languages_treebanks_are_joined_for_graphs_and_apart_for_trees(library):
    assert [sizes(dataset) for dataset in library.datasets("enhanced", "en")] == [[10, 10, 10]]
    assert [dataset.name for dataset in library.datasets("tree", "en")] == ["en_one", "en_two"]
    assert library.datasets("enhanced", "ru") == []


def test_without_a_train_file_dev_is_split_and_the_table_says_so(library):
    (dataset,) = library.datasets("enhanced", "it")
    assert (sizes(dataset), dataset.note) == ([4, 1, 5], "trained on nine tenths of dev")


def test_semeval_files_keep_section_20_for_dev_and_have_two_tests(library):
    (english,), (chinese,) = (library.datasets("semantic", lang) for lang in ("en", "zh"))
    assert (sizes(english), list(english.tests)) == ([4, 1, 3, 3], ["id", "ood"])
    assert (chinese.lang, sizes(chinese)) == ("zh", [3, 1, 1])


def test_conllx_is_read_as_trees(library):
    (dataset,) = library.datasets("tree", "ptb")
    assert dataset.lang == "en"
    assert all(sentence.graph() == sentence.tree() != [] for sentence in dataset.gold("test"))


def test_a_scale_takes_a_sample(data, tmp_path):
    scale = replace(SCALES["paper"], train_sentences=7, test_sentences=3)
    assert sizes(Library(data, tmp_path, scale).datasets("enhanced", "en")[0]) == [7, 3, 3]


def test_two_copies_of_a_treebank_are_refused(data, tmp_path):
    for release in ("old", "new"):
        shutil.copytree(data, tmp_path / release)
    with pytest.raises(ValueError, match="same split"):
        Library(tmp_path, tmp_path / "prepared", SCALES["toy"]).datasets("enhanced", "en")


def test_a_split_in_parts_is_joined(tmp_path):
    for name in ("train-a", "train-b", "dev", "test"):
        shutil.copy(TREEBANK, tmp_path / f"ru_large-ud-{name}.conllu")
    library = Library(tmp_path, tmp_path / "prepared", SCALES["paper"])
    assert [sizes(library.datasets(task, "ru")[0]) for task in ("enhanced", "tree")] == [[10, 5, 5]] * 2
