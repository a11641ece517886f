"""The other tasks and encoders, through whole pipelines."""

from unittest.mock import Mock

import numpy as np
import pytest
import spacy

import spacy_sadp
from spacy_sadp.cli.main import main
from spacy_sadp.formats.conllu import read_conllu
from spacy_sadp.formats.sdp import read_sdp
from spacy_sadp.metrics.semantic import evaluate_semantic
from spacy_sadp.networks.sadp.beam import beam_search

from ..experiments.conftest import as_sdp
from ..tiny import TREEBANK, examples_of, initialized, triples

BILSTM = {"@architectures": "spacy-sadp.BiLSTM.v1", "width": 32, "depth": 1, "feature_width": 16, "rows": 500}
CNN = {
    "@architectures": "spacy.HashEmbedCNN.v2",
    "width": 32,
    "depth": 2,
    "embed_size": 300,
    "window_size": 1,
}
CNN |= {"maxout_pieces": 2, "subword_features": True, "pretrained_vectors": None}


def read(nlp, path=TREEBANK, **options):
    return list(spacy.registry.readers.get("spacy-sadp.Treebank.v1")(path, **options)(nlp))


def with_parser(parser, tok2vec, nlp=None, **model):
    spacy.util.fix_random_seed(0)
    nlp = nlp or spacy.blank("en")
    nlp.add_pipe(
        f"{parser}_parser", config={"model": {"tok2vec": tok2vec, "width": 32, "dropout": 0.0, **model}}
    )
    return nlp


def fitted(nlp, examples, steps=120):
    nlp.initialize(lambda: examples)
    optimizer = spacy.registry.optimizers.get("spacy-sadp.AdamW.v1")(steps, 0.015)
    for _ in range(steps):
        nlp.update(examples, sgd=optimizer)
        optimizer.step_schedules()
    return nlp


@pytest.mark.parametrize("parser", ["sadp", "dyngl"])
def test_the_tree_task_gives_trees_on_spacys_tok2vec(parser):
    nlp = with_parser(parser, CNN, task="tree")
    fitted(nlp, read(nlp, task="tree"))
    assert nlp.evaluate(read(nlp, task="tree"))["enhanced_las"] == 1
    graph = nlp("words that it never saw , in no order at all")._.enhanced_deps
    assert triples(graph) == triples(graph.tree)
    assert sum(edge.head is None for edge in graph) == len(graph.sentences)


def test_a_semantic_parser_reads_tags_and_leaves_words_unattached(tmp_path):
    gold, output = tmp_path / "gold.sdp", tmp_path / "output.sdp"
    gold.write_text(as_sdp(range(5)), encoding="utf-8")
    nlp = with_parser("dyngl", {**BILSTM, "tags": "xpos", "lemmas": True, "dropout": 0.0}, task="semantic")
    fitted(nlp, read(nlp, gold, task="semantic", gold_tags=True)).to_disk(tmp_path / "model")
    assert main(["parse", str(gold), "--model", str(tmp_path / "model"), "--output", str(output)]) == 0
    assert evaluate_semantic(read_sdp(gold), read_sdp(output))["exact"] == 100
    with pytest.raises(ValueError, match="reads each word's LEMMA, but the Doc 'Birds sing' has none"):
        nlp("Birds sing")


def test_sadp_refuses_semantic_graphs():
    with pytest.raises(ValueError, match="Use dyngl_parser"):
        with_parser("sadp", CNN, task="semantic")


@pytest.mark.parametrize("feature", ["words", "characters", "static_vectors", "features"])
def test_each_of_the_bilstms_inputs_is_enough_alone(tiny_encoder, tmp_path, feature):
    nlp, chance = spacy.blank("en"), np.random.default_rng(0)
    for word in {word.form.lower(): 0 for sentence in read_conllu(TREEBANK) for word in sentence.words}:
        nlp.vocab.set_vector(word, chance.normal(size=16).astype("f"))
    pretrained = {
        "@architectures": "spacy-sadp.WordEncoder.v1",
        "name": str(tiny_encoder),
        "trainable": "none",
    }
    inputs = {"words": False, "characters": False, feature: pretrained if feature == "features" else True}
    with_parser("dyngl", {**BILSTM, **inputs, "dropout": 0.0}, nlp, depth=0)
    fitted(nlp, examples_of(nlp)).to_disk(tmp_path)
    assert spacy.load(tmp_path).evaluate(examples_of(nlp))["enhanced_elas"] > 0.9


def test_a_static_graph_parser_needs_the_first_parsers_graph():
    nlp = with_parser("dyngl", CNN, adjacency="static")
    examples = examples_of(nlp)
    for example in examples:
        example.predicted._.enhanced_deps = example.reference._.enhanced_deps.to_json()
    fitted(nlp, examples, steps=5)
    with pytest.raises(ValueError, match="has a static adjacency, but the Doc has no graph 'enhanced'"):
        nlp("Birds sing and sleep")

    def scores(edges):
        doc = nlp.make_doc("Birds sing and sleep")
        doc._.enhanced_deps = edges
        return [edge.score for edge in nlp(doc)._.enhanced_deps]

    first = [(None, 1, "root"), (1, 0, "nsubj")]
    assert scores(first) == scores(first) != scores([*first, (3, 0, "nsubj"), (1, 3, "conj")])


def test_beam_is_a_setting_of_the_component(tiny_encoder, tmp_path, monkeypatch):
    initialized("sadp", tiny_encoder).to_disk(tmp_path)
    search = Mock(wraps=beam_search)
    monkeypatch.setattr("spacy_sadp.networks.decoding.beam_search", search)
    for beam in (1, 3):
        assert spacy_sadp.load(tmp_path, beam=beam)("Birds sing")._.enhanced_deps
    assert [call.args[-1] for call in search.call_args_list] == [3]
    with pytest.raises(ValueError, match="DynGL has no search"):
        spacy_sadp.load(tmp_path, "dyngl", beam=2)
