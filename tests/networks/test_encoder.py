from copy import deepcopy

import onnx
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from transformers import AutoConfig, AutoModel

from spacy_sadp.networks.encoders.bert import Bert
from spacy_sadp.networks.encoders.int8 import graph
from spacy_sadp.networks.encoders.int8.graph import int8_model
from spacy_sadp.networks.encoders.int8.outliers import channel_divisors
from spacy_sadp.networks.encoders.pieces import Paragraph
from spacy_sadp.networks.encoders.transformer import WordEncoder
from spacy_sadp.networks.quantization import dequantize, quantize
from spacy_sadp.networks.settings import Tuning


@pytest.fixture(scope="module")
def encoder(tiny_encoder):
    return WordEncoder.from_pretrained(str(tiny_encoder), window=32, margin=6, overrides={}).eval()


def paragraph(words, first=0):
    return Paragraph(words, [True] * len(words), list(range(first, first + len(words))))


@settings(derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from(["sing", "birds", "xyz", "q" * 500, "\u200b", ".", "[SEP]"]), min_size=1, max_size=90
    )
)
def test_every_word_has_its_own_last_piece_in_one_window(encoder, words):
    def picked(words):
        windows = list(encoder.splitter.windows(paragraph(words)))
        assert all(
            len(window.pieces) <= 32 + 2 and (window.pieces[:, 0] == 3).sum() == 1 for window in windows
        )
        assert [row for window in windows for row in window.rows] == list(range(len(words)))
        return [window.pieces[pick, 0] for window in windows for pick in window.picks]

    assert picked(words) == [picked([word])[0] for word in words]


def test_padding_changes_no_vector(encoder):
    short, long = ["Birds", "sing"], ["sleep", "at", "night", "."] * 5
    together = encoder([paragraph(short), paragraph(long, first=3)], 23)
    torch.testing.assert_close(together[:2], encoder([paragraph(short)], 2), atol=1e-5, rtol=1e-4)
    assert not together[2].any()


def test_an_unknown_encoder_is_named(tmp_path):
    with pytest.raises(ValueError, match=r"Cannot load the encoder .*missing"):
        WordEncoder.from_pretrained(str(tmp_path / "missing"), window=32, margin=6, overrides={})


def test_int8_storage_is_within_half_a_step_of_each_row():
    matrix = torch.randn(100, 64) * torch.logspace(-3, 1, 100).unsqueeze(1)
    stored = quantize({"matrix": matrix, "bias": matrix[0]})
    restored = dequantize(stored)
    assert stored["matrix"].dtype == torch.int8
    assert ((restored["matrix"] - matrix).abs() <= matrix.abs().amax(1, keepdim=True) / 253).all()
    assert torch.equal(restored["bias"], matrix[0])


@pytest.fixture(scope="module", params=["bert", "roberta"])
def wide_encoder(request, encoder):
    """Random, but with weights large enough that every layer counts."""
    torch.manual_seed(0)
    shape = {"hidden_size": 64, "intermediate_size": 128, "num_hidden_layers": 2, "num_attention_heads": 4}
    config = AutoConfig.for_model(request.param, vocab_size=200, initializer_range=0.1, **shape)
    wide = WordEncoder(AutoModel.from_config(config), encoder.splitter, Tuning())
    for name, parameter in wide.named_parameters():
        if parameter.dim() == 1 or name.startswith("features"):
            parameter.data += 0.2 * torch.randn_like(parameter)
    return wide.eval().requires_grad_(False)


TEXTS = [["Birds", "sing", "."], ["sleep", "at", "night"], ["xyz", "sing", "."] * 20, ["at"]]


def vectors(encoder, texts, **options):
    firsts = [sum(map(len, texts[:i])) for i in range(len(texts) + 1)]
    return encoder(list(map(paragraph, texts, firsts)), firsts[-1], **options)


def test_int8_is_close_to_fp32(wide_encoder):
    exact, quick = vectors(wide_encoder, TEXTS), vectors(wide_encoder, TEXTS, int8=True)
    assert not torch.equal(exact, quick)
    assert torch.cosine_similarity(exact, quick).min() > 0.999


def test_an_outlying_channel_does_not_take_the_others_precision(wide_encoder, monkeypatch):
    def error():
        skewed = deepcopy(wide_encoder)
        first = skewed.transformer.encoder.layer[0]
        # Only the feed-forward block's first matrix meets the large channel.
        first.attention.output.LayerNorm.bias[7] = 200
        first.intermediate.dense.weight[:, 7] /= 20
        first.output.dense.bias[7] = -200
        return (vectors(skewed, TEXTS) - vectors(skewed, TEXTS, int8=True)).norm()

    smoothed = error()
    monkeypatch.setattr("spacy_sadp.networks.encoders.int8.outliers._TOLERATED", 1e9)
    assert smoothed < error() / 2


def test_int8_vectors_are_the_same_to_the_last_bit_in_any_batch(wide_encoder):
    alone = torch.cat([vectors(wide_encoder, [text], int8=True) for text in TEXTS])
    assert torch.equal(vectors(wide_encoder, TEXTS * 40, int8=True), alone.repeat(40, 1))


def test_no_two_products_can_overflow_sixteen_bits(wide_encoder):
    """As they would on a processor with AVX2 but no VNNI."""
    model = onnx.load_from_string(int8_model(wide_encoder.transformer, wide_encoder.layer_mix))
    matrices = [
        onnx.numpy_helper.to_array(c) for c in model.graph.initializer if c.data_type == onnx.TensorProto.INT8
    ]
    assert len(matrices) == 12
    assert 2**14 < 2 * 255 * max(int(abs(matrix).max()) for matrix in matrices) < 2**15


def test_the_runtime_follows_torchs_threads_and_new_weights(wide_encoder):
    threads, changed = torch.get_num_threads(), deepcopy(wide_encoder)
    try:
        torch.set_num_threads(2)
        session = changed._runtime.session(changed.transformer, changed.layer_mix)
        assert session.get_session_options().intra_op_num_threads == 2
    finally:
        torch.set_num_threads(threads)
    before = vectors(changed, TEXTS, int8=True)
    changed.load_state_dict({**changed.state_dict(), "layer_mix": torch.tensor([9.0, 0, 0])})
    after = vectors(changed, TEXTS, int8=True)
    assert (
        torch.cosine_similarity(after, vectors(changed, TEXTS)).min()
        > 0.999
        > torch.cosine_similarity(after, before).min()
    )


def test_a_batch_that_runs_out_of_memory_is_split(encoder, monkeypatch):
    expected, encode = vectors(encoder, TEXTS), encoder._encode

    def fits(most):
        def limited(windows):
            if len(windows) > most:
                raise torch.cuda.OutOfMemoryError
            return encode(windows)

        monkeypatch.setattr(encoder, "_encode", limited)

    fits(1)
    torch.testing.assert_close(vectors(encoder, TEXTS), expected, atol=1e-5, rtol=1e-4)
    fits(0)
    with pytest.raises(torch.cuda.OutOfMemoryError):
        vectors(encoder, TEXTS)


@pytest.mark.parametrize("kind", ["bert", "roberta"])
def test_the_layers_are_those_of_hugging_face(kind, encoder):
    shape = {"hidden_size": 32, "intermediate_size": 48, "num_hidden_layers": 2, "num_attention_heads": 4}
    theirs = AutoModel.from_config(AutoConfig.for_model(kind, vocab_size=50, initializer_range=0.3, **shape))
    ours = WordEncoder(theirs.eval(), encoder.splitter, Tuning()).eval().transformer
    pieces, mask = torch.randn(2, 7, 32), torch.tensor([[1] * 7, [1] * 4 + [0] * 3])
    expected = theirs(inputs_embeds=pieces, attention_mask=mask, output_hidden_states=True).hidden_states
    assert isinstance(ours, Bert)
    torch.testing.assert_close(ours(pieces, mask), list(expected), atol=1e-4, rtol=1e-4)


def test_an_encoder_keeps_its_modules_and_types_however_it_is_run(wide_encoder):
    loaded = WordEncoder.from_json(wide_encoder.to_json()).eval()
    loaded.load_state_dict(wide_encoder.state_dict())
    modules = list(loaded.modules())
    assert torch.equal(vectors(loaded, TEXTS, int8=True), vectors(wide_encoder, TEXTS, int8=True))
    torch.testing.assert_close(vectors(loaded, TEXTS), vectors(wide_encoder, TEXTS))
    vectors(loaded.train(), TEXTS)
    assert list(loaded.modules()) == modules
    assert {parameter.dtype for parameter in loaded.parameters()} == {torch.float32}


def test_an_encoder_without_outliers_is_not_probed_until_it_has_been_trained(wide_encoder, monkeypatch):
    noted, probes = deepcopy(wide_encoder), []
    noted.note_outliers()
    loaded = WordEncoder.from_json(noted.to_json()).eval()
    loaded.load_state_dict(noted.state_dict())
    monkeypatch.setattr(graph, "channel_divisors", lambda bert: probes.append(1) or channel_divisors(bert))
    assert torch.equal(vectors(loaded, TEXTS, int8=True), vectors(noted, TEXTS, int8=True))
    assert not probes
    vectors(loaded.train().eval(), TEXTS, int8=True)
    assert probes
