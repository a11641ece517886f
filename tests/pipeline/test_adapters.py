"""Training only an adapter, and weights that hold nothing more of the encoder."""

import json
import shutil

import pytest
import safetensors.torch
import spacy
import torch
from spacy.training.initialize import init_nlp

import spacy_sadp
from spacy_sadp.models.bundle import Bundle
from spacy_sadp.networks.encoders.pieces import Paragraph
from spacy_sadp.networks.encoders.transformer import WordEncoder

from ..tiny import examples_of, tiny_config, train, triples


@pytest.fixture(scope="module")
def trained(tiny_encoder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("adapter")
    shutil.copytree(tiny_encoder, folder / "base")
    config = tiny_config("dyngl", folder / "base")
    config["components"]["transformer"]["model"]["encoder"]["adapter_rank"] = 4
    nlp = train(init_nlp(config), 80)
    Bundle.from_pipeline(nlp).write(folder / "weights")
    return nlp, folder


def graphs(nlp):
    return [triples(nlp(example.predicted)._.enhanced_deps) for example in examples_of(nlp)]


def test_only_the_adapter_changes_and_only_it_is_exported(trained):
    nlp, folder = trained
    weights = Bundle.from_pipeline(nlp).encoder.transformer.state_dict()
    base = safetensors.torch.load_file(folder / "base" / "model.safetensors")
    name = "encoder.layer.0.output.dense"
    assert torch.equal(weights[f"{name}.base_layer.weight"], base[f"{name}.weight"])
    assert weights[f"{name}.lora_B.default.weight"].abs().max() > 0.01
    exported = safetensors.torch.load_file(folder / "weights" / "weights.safetensors")
    assert all("lora_" in name for name in exported if name.startswith("encoder.transformer."))
    assert sorted(path.name for path in (folder / "weights").iterdir()) == [
        "grammar.json",
        "lexicon.json",
        "model.json",
        "weights.safetensors",
    ]


def test_the_merged_encoder_gives_the_adapted_ones_vectors(trained):
    nlp, folder = trained
    merged = spacy_sadp.load(folder / "weights", "dyngl", int8=False)
    docs = [nlp.make_doc("Birds sing at night.")]
    expected = nlp.get_pipe("transformer").model.layers[0].predict(docs)[0]
    found = merged.get_pipe("dyngl_parser").model.get_ref("tok2vec").predict(docs)[0]
    assert torch.cosine_similarity(torch.tensor(found), torch.tensor(expected)).min() > 0.999
    assert graphs(merged) == graphs(nlp)


def test_the_encoder_can_come_from_elsewhere_and_a_saved_pipeline_includes_it(trained, tmp_path):
    nlp, folder = trained
    shutil.copytree(folder / "weights", tmp_path / "weights")
    description = json.loads((folder / "weights" / "model.json").read_text())
    description["encoder"]["base"] = str(tmp_path / "gone")
    (tmp_path / "weights" / "model.json").write_text(json.dumps(description))
    with pytest.raises(ValueError, match=r"Cannot load the encoder .*gone.*as `encoder`"):
        spacy_sadp.load(tmp_path / "weights", "dyngl")
    shutil.copytree(folder / "base", tmp_path / "copy")
    spacy_sadp.load(tmp_path / "weights", "dyngl", encoder=tmp_path / "copy").to_disk(tmp_path / "saved")
    shutil.rmtree(tmp_path / "copy")
    assert graphs(spacy.load(tmp_path / "saved")) == graphs(nlp)


def test_another_encoder_of_the_same_shape_is_refused(trained, tmp_path):
    _, folder = trained
    shutil.copytree(folder / "base", tmp_path / "other")
    weights = safetensors.torch.load_file(folder / "base" / "model.safetensors")
    safetensors.torch.save_file(
        {name: w + 1 for name, w in weights.items()}, tmp_path / "other" / "model.safetensors"
    )
    with pytest.raises(ValueError, match="other has other weights"):
        spacy_sadp.load(folder / "weights", "dyngl", encoder=tmp_path / "other")


def test_a_pipeline_with_an_adapter_saves_and_loads(trained, tmp_path):
    nlp, _ = trained
    nlp.to_disk(tmp_path)
    assert graphs(spacy.load(tmp_path)) == graphs(nlp)


def test_frozen_layers_give_in_training_what_they_give_in_parsing_and_learn_nothing(tiny_encoder):
    settings = {"window": 64, "margin": 8, "overrides": {"hidden_dropout_prob": 0.0}}
    encoder = WordEncoder.from_pretrained(str(tiny_encoder), **settings, adapter_rank=4, frozen_layers=1)
    paragraphs = [
        Paragraph(["birds", "sing", "at", "night"], [True] * 4, [0, 1, 2, 3]),
        Paragraph(["ben", "ordered", "soup"], [True] * 3, [4, 5, 6]),
    ]
    expected = encoder.eval()(paragraphs, 7)
    encoder.train().read_ahead(paragraphs[:1])
    vectors = encoder(paragraphs, 7)
    assert torch.allclose(vectors, expected, atol=0.05)
    vectors.square().sum().backward()
    learning = {name for name, weight in encoder.named_parameters() if weight.grad is not None}
    assert "layer_mix" in learning and {".layer.1." in name for name in learning - {"layer_mix"}} == {True}
