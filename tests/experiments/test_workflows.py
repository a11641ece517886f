"""Every workflow, at toy size."""

import json
from xml.etree import ElementTree

import pytest

from spacy_sadp.experiments import study
from spacy_sadp.experiments.__main__ import main
from spacy_sadp.formats.conllu import read_conllu
from spacy_sadp.metrics.scores import evaluate

from ..formats.official import assert_valid
from ..tiny import ROOT, TREEBANK

RUNS = ("biaffine-*", "tree-graph-*", "second-order-*", "udify-*/enhanced", "sadp-*")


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
    gold = list(read_conllu(results / "toy/data/enhanced-en-test.conllu"))
    for pattern, edges, graphs in zip(RUNS, elas, gms, strict=True):
        (parsed,) = results.glob(f"toy/runs/enhanced-en/{pattern}/test-given.conllu")
        scores = evaluate(gold, read_conllu(parsed))
        assert [edges["en"], graphs["en"]] == pytest.approx([scores["elas"], scores["gms"]], abs=0.01)
    assert len({row["en"] for row in elas}) > 1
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


def test_trees_are_scored_with_and_without_punctuation(run, results):
    rows, speeds = run("trees", languages="ptb")
    assert len(rows) == len(speeds) == 5
    (parsed,) = results.glob("toy/runs/tree-ptb/biaffine-k-0-seed-0-*/test-given.conllu")
    gold = read_conllu(results / "toy/data/tree-ptb-test.conllu")
    sentences = zip(gold, read_conllu(parsed), strict=True)
    words = [pair for ours, theirs in sentences for pair in zip(ours.words, theirs.words, strict=True)]
    for column, left_out in {"UAS": None, "UAS, no punctuation": "punct"}.items():
        right = [ours.head == theirs.head for ours, theirs in words if ours.deprel != left_out]
        assert rows[0][column] == pytest.approx(100 * sum(right) / len(right), abs=0.01)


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
