import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_sadp.networks.encoder import WordEncoder
from spacy_sadp.networks.pieces import Paragraph
from spacy_sadp.networks.quantization import dequantize, quantize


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
        assert all(len(window.ids) <= 32 + 2 and window.ids.count(3) == 1 for window in windows)
        assert [row for window in windows for row in window.rows] == list(range(len(words)))
        return [window.ids[pick] for window in windows for pick in window.picks]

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
