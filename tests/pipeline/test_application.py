"""The parser inside larger programs: threads, processes, saved pipelines and other components."""

import json
import multiprocessing
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy

from spacy_sadp.pipeline import parser as parser_module

from ..tiny import run_python, triples

TEXTS = [
    f"The girl who won race {n} wants to thank her coach and her parents." + " It rained." * n
    for n in range(8)
]


def cold(name="sadp_parser"):
    nlp = spacy.blank("en")
    nlp.add_pipe(name)
    return nlp


def graphs(docs):
    return [triples(doc._.enhanced_deps) for doc in docs]


@pytest.fixture
def core():
    if not spacy.util.is_package("en_core_web_sm"):
        pytest.skip("en_core_web_sm is not installed")
    return spacy.load("en_core_web_sm")


def test_eight_threads_on_a_cold_pipeline_get_the_serial_results(bundled):
    nlp = cold()
    with ThreadPoolExecutor(8) as pool:
        assert graphs(pool.map(nlp, TEXTS * 2)) == graphs(map(bundled["sadp"], TEXTS)) * 2


@pytest.mark.parametrize("method", sorted({"fork", "spawn"} & set(multiprocessing.get_all_start_methods())))
def test_two_processes_after_torch_has_used_two_threads(bundled, method):
    program = f"""
import json, multiprocessing, sys, torch, spacy_sadp
multiprocessing.set_start_method({method!r})
torch.set_num_threads(2)
nlp = spacy_sadp.load()
nlp(" ".join(sys.argv[1:]))
docs = nlp.pipe(sys.argv[1:], n_process=2, batch_size=2)
graphs = [doc._.enhanced_deps for doc in docs]
print(json.dumps([[[e.head and e.head.i, e.dependent.i, e.label] for e in graph] for graph in graphs]))
"""
    expected = json.loads(json.dumps(graphs(map(bundled["sadp"], TEXTS))))
    assert json.loads(run_python(program, *TEXTS)) == expected


def test_a_pipeline_saved_before_any_parse_holds_its_weights(bundled, tmp_path, monkeypatch):
    cold("dyngl_parser").to_disk(tmp_path)
    monkeypatch.delattr(parser_module, "model_for_component")
    assert graphs(map(spacy.load(tmp_path), TEXTS)) == graphs(map(bundled["dyngl"], TEXTS))
    shutil.rmtree(tmp_path)


def test_after_a_core_pipeline_it_leaves_its_results_alone(core):
    text = "Apple hired  two cooks in Paris.\n\nThey didn't stay. Weather\n\nIt rained."
    before = core(text).to_json()
    core.add_pipe("sadp_parser")
    core.add_pipe("merge_entities")
    with core.select_pipes(disable=["merge_entities"]):
        assert core(text).to_json() == before
    doc = core("The New York office hired and trained two cooks.")
    assert "New York" in [token.text for token in doc]
    subjects = {edge.head.text for edge in doc._.enhanced_deps if edge.dependent.text == "office"}
    assert subjects == {"hired", "trained"}


def test_before_a_core_pipeline_the_two_schemes_are_not_mixed(core):
    text = "She put the book on the table. Then she left."
    expected = [(token.head.i, token.dep_) for token in core(text)]
    core.add_pipe("sadp_parser", first=True)
    doc = core(text)
    assert [(token.head.i, token.dep_) for token in doc] == expected
    assert (1, 6, "obl:on") in triples(doc._.enhanced_deps)


def test_a_sourced_parser_goes_by_the_pipeline_that_runs_it(core):
    text, maker = "She put the book on the table.", cold("dyngl_parser")
    expected = [token.dep_ for token in core(text)]
    core.add_pipe("dyngl_parser", source=maker, first=True)
    for doc in (core(text), *core.pipe([text])):
        assert [token.dep_ for token in doc] == expected
    assert maker(text)[6].dep_ == "obl"
    with core.select_pipes(disable="parser"):
        assert core(text)[6].dep_ == "obl"
