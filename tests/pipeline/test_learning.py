import json

import pytest
import spacy
import torch
from spacy.tokens import Doc
from spacy.training import Example

import spacy_sadp
from spacy_sadp.layers.shim import shims_of
from spacy_sadp.models.bundle import Bundle

from ..tiny import examples_of, initialized, run_python, train, triples

VARIANTS = {
    "sadp": ("sadp", {"blend": False}),
    "sadp-blend": ("sadp", {"blend": True}),
    "dyngl-gat": ("dyngl", {"gnn": "gat"}),
    "dyngl-gcn": ("dyngl", {"gnn": "gcn"}),
}
TEXT = "The café that we liked closed. Birds sing in spring and sleep at night."


@pytest.fixture(scope="module")
def trained(tiny_encoder):
    return {
        name: train(initialized(parser, tiny_encoder, **model), 200)
        for name, (parser, model) in VARIANTS.items()
    }


def graph(nlp, text=TEXT):
    return nlp(text)._.enhanced_deps.to_json()


@pytest.mark.parametrize("name", VARIANTS)
def test_overfits_through_a_listener(trained, name):
    scores = trained[name].evaluate(examples_of(trained[name]))
    for metric in ("elas", "gms", "las", "upos", "xpos", "feats", "lemmas"):
        assert scores[f"enhanced_{metric}"] == 1.0, metric


def test_a_new_process_loads_the_same_graphs(trained, tmp_path):
    for name, nlp in trained.items():
        nlp.to_disk(tmp_path / name)
    program = (
        "import json, spacy, sys\n"
        "docs = [spacy.load(path)(sys.argv[1]) for path in sys.argv[2:]]\n"
        "print(json.dumps([doc._.enhanced_deps.to_json() for doc in docs]))"
    )
    loaded = json.loads(run_python(program, TEXT, *(tmp_path / name for name in trained)))
    assert loaded == [graph(nlp) for nlp in trained.values()]


@pytest.mark.parametrize("parser", ["sadp", "dyngl"])
def test_gradients_reach_every_weight_of_the_encoder(tiny_encoder, parser):
    nlp = train(initialized(parser, tiny_encoder), 3)
    nlp.update(examples_of(nlp), sgd=False)
    for _, pipe in nlp.pipeline:
        for name, weight in next(shims_of(pipe.model)).module.named_parameters():
            assert weight.grad is not None, name
            # Softmax ignores a shift of all keys.
            assert weight.grad.abs().sum() > 0 or name.endswith("key.bias"), name


def test_two_parsers_on_one_transformer_add_their_gradients(tiny_encoder):
    nlp = initialized("sadp", tiny_encoder)
    listener = nlp.get_pipe_config("sadp_parser")["model"]["tok2vec"]
    nlp.add_pipe("dyngl_parser", config={"graph_key": "other", "model": {"tok2vec": listener, "width": 32}})
    nlp.initialize(lambda: examples_of(nlp))
    encoder = next(shims_of(nlp.get_pipe("transformer").model)).module
    for _, pipe in nlp.pipeline:
        for module in next(shims_of(pipe.model)).module.modules():
            if isinstance(module, torch.nn.Dropout):
                module.p = 0.0

    def gradient(*factors):
        for (_, pipe), factor in zip(nlp.pipeline[1:], factors, strict=True):
            pipe.model.get_ref("tok2vec").layers[1].attrs["grad_factor"] = factor
        encoder.zero_grad()
        nlp.update(examples_of(nlp), sgd=False)
        return encoder.layer_mix.grad.clone()

    first, second = gradient(1.0, 0.0), gradient(0.0, 1.0)
    assert first.any()
    assert second.any()
    torch.testing.assert_close(gradient(1.0, 1.0), first + second)
    assert list(nlp(TEXT)._.graphs) == ["enhanced", "other"]


@pytest.mark.parametrize("tok2vec", ["spacy-sadp.WordEncoder.v1", "spacy.HashEmbedCNN.v2"])
def test_learns_from_assigned_edges_with_spacys_own_optimizer(tiny_encoder, tok2vec):
    cnn = {"width": 32, "depth": 1, "embed_size": 100, "window_size": 1, "maxout_pieces": 2}
    cnn |= {"subword_features": True, "pretrained_vectors": None}
    settings = {"name": str(tiny_encoder)} if "sadp" in tok2vec else cnn
    spacy.util.fix_random_seed(0)
    nlp = spacy.blank("en")
    nlp.add_pipe(
        "dyngl_parser", config={"model": {"width": 32, "tok2vec": {"@architectures": tok2vec, **settings}}}
    )
    gold = [(1, 0, "nsubj"), (3, 0, "nsubj"), (None, 1, "root"), (3, 2, "cc"), (1, 3, "conj:and")]
    reference = nlp.make_doc("Birds sing and sleep")
    reference._.enhanced_deps = gold
    examples = [Example(nlp.make_doc(reference.text), reference)]
    optimizer = nlp.initialize(lambda: examples)
    optimizer.learn_rate = 0.005
    for _ in range(80):
        nlp.update(examples, sgd=optimizer)
    doc = nlp(reference.text)
    assert triples(doc._.enhanced_deps) == gold
    assert not doc.has_annotation("TAG")


def test_a_parser_can_be_sourced_renamed_and_given_its_own_encoder(trained, tmp_path):
    trained["sadp-blend"].to_disk(tmp_path / "source")
    source = spacy.load(tmp_path / "source")
    source.replace_listeners("transformer", "sadp_parser", ["model.tok2vec"])
    nlp = spacy.blank("en")
    nlp.add_pipe("sadp_parser", name="graphs", source=source)
    nlp.rename_pipe("graphs", "renamed")
    nlp.to_disk(tmp_path / "target")
    assert graph(spacy.load(tmp_path / "target")) == graph(nlp) == graph(trained["sadp-blend"])


def test_exported_weights_and_pipeline_folders_serve_both_parsers(trained, tmp_path):
    nlp = trained["sadp-blend"]
    nlp.to_disk(tmp_path / "pipeline")
    Bundle.from_pipeline(nlp).write(tmp_path / "weights")
    for folder in ("pipeline", "weights"):
        for parser in ("sadp", "dyngl"):
            loaded = spacy_sadp.load(tmp_path / folder, parser)
            assert loaded.pipe_names[-1] == f"{parser}_parser"
            assert loaded.evaluate(examples_of(loaded))["enhanced_elas"] == 1.0


def test_a_parser_that_was_not_trained_is_named(trained, tmp_path):
    trained["dyngl-gat"].to_disk(tmp_path)
    with pytest.raises(ValueError, match=r"no weights for sadp\. Use dyngl"):
        spacy_sadp.load(tmp_path)


def test_a_listener_without_a_transformer_is_an_error(trained):
    message = (
        r'sadp_parser listens to a transformer, but none runs before it. Add one: nlp.add_pipe\("transformer"'
    )
    nlp = trained["sadp"]
    with nlp.select_pipes(disable=["transformer"]), pytest.raises(ValueError, match=message):
        nlp(TEXT)
    alone = spacy.blank("en")
    alone.add_pipe(
        "sadp_parser", config={"model": nlp.config.interpolate()["components"]["sadp_parser"]["model"]}
    )
    with pytest.raises(ValueError, match=message):
        alone.initialize(lambda: examples_of(alone))
    with pytest.raises(ValueError, match=message):
        alone(TEXT)


def test_examples_that_cannot_be_learned_from_are_refused(trained):
    nlp = trained["sadp"]
    parser, reference = nlp.get_pipe("sadp_parser"), nlp.make_doc("Birds sing")
    with pytest.raises(ValueError, match="'Birds sing' has no graph to learn from"):
        parser.update([Example(reference.copy(), reference)])
    reference._.enhanced_deps = [(None, 1, "root")]
    with pytest.raises(ValueError, match="cannot be learned from"):
        parser.update([Example(reference.copy(), reference)])
    reference._.enhanced_deps = [(None, 1, "root"), (1, 0, "nsubj")]
    with pytest.raises(ValueError, match="other words than its reference"):
        parser.update([Example(Doc(nlp.vocab, words=["Bird", "s", "sing"]), reference)])


@pytest.mark.parametrize("parser", ["sadp", "dyngl"])
def test_trains_under_bf16_and_loads_in_fp32(tiny_encoder, parser, monkeypatch, tmp_path):
    """The GPU's mixed precision, by the same autocast on the CPU."""
    with monkeypatch.context() as patch:
        patch.setattr(
            "spacy_sadp.layers.shim.autocast", lambda device, training: torch.autocast("cpu", torch.bfloat16)
        )
        nlp = train(initialized(parser, tiny_encoder), 100)
        assert nlp.evaluate(examples_of(nlp))["enhanced_elas"] > 0.9
    nlp.to_disk(tmp_path)
    loaded = spacy.load(tmp_path)
    assert loaded.evaluate(examples_of(loaded))["enhanced_elas"] > 0.9
