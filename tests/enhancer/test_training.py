import shutil
from dataclasses import replace

import pytest

from spacy_sadp.enhancer import recipes
from spacy_sadp.enhancer.storage import load_enhancer, to_files
from spacy_sadp.enhancer.training import train_enhancer
from spacy_sadp.formats.conllu import format_sentence

from ..tiny import ROOT
from ..training.test_project import run_spacy
from ..treebanks import DATA
from .samples import CONTROL, ENGLISH, GAPPED, GERMAN, RELATIVE, without_graph


def respelled(gold, *changes):
    words = gold.words
    for old, new in changes:
        words = [replace(word, deps=word.deps.replace(old, new)) for word in words]
    return replace(gold, words=words)


def reproduces(enhancer, gold):
    return list(enhancer.enhance(map(without_graph, gold))) == gold


@pytest.mark.parametrize("lexical", [True, False])
def test_it_learns_what_it_is_shown(lexical):
    assert reproduces(train_enhancer([*ENGLISH, GERMAN] * 5, lexical=lexical), [*ENGLISH, GERMAN])


def test_parallel_edges_and_further_roots_are_learned():
    gold = [respelled(GERMAN, ("2:det", "2:det|2:nmod")), respelled(CONTROL, ("4:obl:in|", "0:root|"))]
    assert reproduces(train_enhancer(gold * 5), gold)


def test_a_treebank_that_keeps_orphans_gets_no_empty_nodes():
    gold = [GAPPED.with_parse(GAPPED.tree(), GAPPED.tree())]
    assert reproduces(train_enhancer(gold), gold)


def test_the_seed_decides_the_weights():
    first, again, other = (to_files(train_enhancer(ENGLISH * 3, seed=seed, epochs=2)) for seed in (0, 0, 1))
    assert first == again != other


def test_a_sample_changes_the_conventions_that_it_shows_and_no_others(enhancer):
    corrected = respelled(CONTROL, (":xsubj", ""), ("obl:in", "obl"))
    before = to_files(enhancer)
    assert reproduces(train_enhancer([corrected] * 10, start=enhancer), [corrected, RELATIVE])
    assert to_files(enhancer) == before


def test_nothing_to_learn_from_is_refused():
    with pytest.raises(ValueError, match="at least one sentence"):
        train_enhancer([])


def test_shipped_weights_come_from_treebanks_that_allow_commercial_use():
    if not DATA.is_dir():
        pytest.skip(f"{DATA} is not here")
    for name in recipes.OPEN_TREEBANKS:
        assert "Licence: CC BY-SA 4.0\n" in (DATA / "ud" / name / "SOURCE.txt").read_text(encoding="utf-8")


def test_recipes_find_nested_files_and_never_read_test(tmp_path):
    (tmp_path / "UD_English").mkdir()
    for split, gold in zip(("dev", "train", "test"), ENGLISH, strict=True):
        (tmp_path / "UD_English" / f"en_ewt-ud-{split}.conllu").write_text(format_sentence(gold))
    assert recipes.english_sentences(tmp_path) == [RELATIVE]
    assert recipes.any_language_sentences(tmp_path, ["en_ewt"]) == [CONTROL, RELATIVE]
    with pytest.raises(ValueError, match=r"holds no cs_cltt-ud-dev\.conllu"):
        recipes.any_language_sentences(tmp_path)


def test_the_workflow(tmp_path):
    shutil.copy(ROOT / "project.yml", tmp_path)
    gold = [respelled(GERMAN, (":bei:dat", ":bei"))]
    (tmp_path / "my sample.conllu").write_text(format_sentence(gold[0]))
    data = {"train": "my sample.conllu", "dev": "my sample.conllu"}
    result = run_spacy(tmp_path, "project", "run", "enhancer", ".", **data, start="any")
    assert result.returncode == 0, result.stdout
    assert "dev: ELAS 100.00" in result.stdout
    assert reproduces(load_enhancer(tmp_path / "training" / "enhancer"), gold)
