"""Every workflow, at toy size."""

import json
from xml.etree import ElementTree

import pytest

from spacy_sadp.experiments import study
from spacy_sadp.experiments.__main__ import main

from ..formats.official import assert_valid
from ..tiny import ROOT, TREEBANK


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    return tmp_path_factory.mktemp("results")


@pytest.fixture
def run(data, results, tiny_encoder):
    def run(workflow, **variables):
        variables = {
            "configs": ROOT / "configs",
            "data": data,
            "results": results,
            "scale": "toy",
            **variables,
        }
        main(
            [
                workflow,
                f"--encoder={tiny_encoder}",
                *(f"--{name}={value}" for name, value in variables.items()),
            ]
        )
        page = results / "bootstrap.json" if "gold" in variables else results / "toy" / f"{workflow}.json"
        return list(json.loads(page.read_text()).values())

    return run


def figures(results, workflow):
    paths = sorted((results / "toy").glob(f"{workflow}-*.svg"))
    assert all(ElementTree.parse(path).getroot().tag.endswith("svg") for path in paths)
    return [path.stem.removeprefix(f"{workflow}-") for path in paths]


def test_paper_has_its_baselines_and_never_repeats_a_run(run, results, monkeypatch):
    elas, gms, speeds = run("paper")
    assert [row["System"] for row in elas] == [
        "Biaffine",
        "Tree-graph",
        "Second-order",
        "UDify-style",
        "SADP",
    ]
    assert all(0 <= row["en"] <= 100 for row in elas + gms)
    assert all(row["Sentences a second"] > 0 for row in speeds)
    assert figures(results, "paper") == [
        f"en-test-{name}" for name in ("edge-length", "enhancement", "label", "sentence-length")
    ]
    monkeypatch.setattr(study, "fit", None)
    assert run("paper")[:2] == [elas, gms]


def test_ablations_cover_variants_hierarchies_and_layers(run, results):
    variants, hierarchies, layers = run("ablations")
    assert [row["System"][0] for row in variants] == list("SABCDEFG")
    assert [row["System"] for row in layers] == ["L = 1", "L = 2", "L = 3", "L = 4", "Biaffine"]
    assert hierarchies[1]["en"] == variants[0]["en"] == layers[1]["en"]
    assert figures(results, "ablations") == ["hierarchies", "layers", "oracle", "variants"]


def test_languages_give_valid_conllu_from_raw_text(run, results, capsys):
    ((row,),) = run("languages", languages="it ru")
    assert row["Language"] == "it" and row["Words"] > 90
    page = capsys.readouterr().out
    assert "found in: ru" in page and "nine tenths of dev" in page
    (parsed,) = results.glob("toy/runs/enhanced-it/*/test-found.conllu")
    assert_valid(parsed)


def test_trees_are_scored_with_and_without_punctuation(run):
    rows, speeds = run("trees", languages="ptb")
    assert len(rows) == len(speeds) == 5
    assert all(row["UAS"] >= row["LAS"] and row["UAS, no punctuation"] is not None for row in rows)


def test_semantic_graphs_are_scored_in_and_out_of_domain(run, results):
    rows, _ = run("semantic", languages="en")
    assert [row["Test"] for row in rows] == ["id"] * 5 + ["ood"] * 5
    assert "en_dm-adjacency" in figures(results, "semantic")


def test_significance_has_seeds_and_a_bootstrap(run):
    by_seed, by_sentence = run("significance", languages="ptb zh", features="xpos pretrained")
    assert [row["Metric"] for row in by_seed] == ["LAS", "LF"]
    assert all("±" in row["DynGL (GAT)"] for row in by_seed) and len(by_sentence) == 2


def test_two_files_can_be_compared_alone(run):
    ((row,),) = run("significance", gold=TREEBANK, first=TREEBANK, second=TREEBANK)
    assert (row["First"], row["Difference"], row["p"]) == ("100.00", "0.00", "1")


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        ({"scale": "huge"}, "Unknown scale"),
        ({"languages": "ru"}, "--vars.data"),
        ({"data": "none"}, "not a folder"),
    ],
)
def test_a_wrong_variable_is_named(run, capsys, variables, message):
    with pytest.raises(SystemExit) as stop:
        run("paper", **variables)
    assert stop.value.code == 2 and message in capsys.readouterr().err
