"""Word vectors from a pretrained transformer."""

import json
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel, AutoTokenizer

from .batch import length_groups
from .pieces import FEATURES, PADDING, Paragraph, Window, WordSplitter
from .precision import has_bf16

_GROUP_PIECES = {"cpu": 2048}
_GPU_GROUP_PIECES = 32768
# Pretrained embeddings are small, and the features learn at the heads' higher rate.
_FEATURE_SCALE = 0.25


class WordEncoder(nn.Module):
    """A learned mix of all layers at each word's last wordpiece."""

    def __init__(self, transformer: Any, splitter: WordSplitter) -> None:
        super().__init__()
        if getattr(transformer, "pooler", None) is not None:
            transformer.pooler = None
        self.transformer = transformer
        self._attention = transformer.config._attn_implementation
        self.splitter = splitter
        self.width: int = transformer.config.hidden_size
        self.features = nn.Embedding(FEATURES, transformer.get_input_embeddings().embedding_dim, PADDING)
        nn.init.zeros_(self.features.weight)
        self.layer_mix = nn.Parameter(torch.zeros(transformer.config.num_hidden_layers + 1))

    @classmethod
    def from_pretrained(cls, name: str, *, window: int, margin: int, overrides: dict[str, Any]) -> Self:
        """Start from a Hugging Face model, by its name on the hub or its folder."""
        try:
            config = AutoConfig.from_pretrained(name)
            config.update({key: value for key, value in overrides.items() if hasattr(config, key)})
            transformer = AutoModel.from_pretrained(name, config=config, dtype=torch.float32)
            tokenizer = AutoTokenizer.from_pretrained(name, add_prefix_space=True)
        except (OSError, ValueError) as error:
            raise ValueError(
                f"Cannot load the encoder {name!r}: {str(error).splitlines()[0]} Give the name of a model on "
                "the Hugging Face hub, or a folder that holds one."
            ) from None
        return cls(transformer, WordSplitter(tokenizer.backend_tokenizer.to_str(), window, margin))

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        """The module that `to_json` describes, with its weights still to be loaded."""
        transformer = AutoModel.from_config(AutoConfig.for_model(**data["transformer"]))
        return cls(transformer, WordSplitter(json.dumps(data["tokenizer"]), data["window"], data["margin"]))

    def to_json(self) -> dict[str, Any]:
        config = json.loads(self.transformer.config.to_json_string(use_diff=False))
        return {
            "transformer": {key: value for key, value in config.items() if not key.startswith("_")},
            "window": self.splitter.window,
            "margin": self.splitter.margin,
            "tokenizer": json.loads(self.splitter.tokenizer_json),
        }

    def train(self, mode: bool = True) -> Self:
        # On a CPU, the fused attention kernel's bf16 gradient takes four times as long as the plain one.
        if self._attention == "sdpa":
            plain = mode and self.layer_mix.is_cpu and has_bf16("cpu")
            self.transformer.set_attn_implementation("eager" if plain else "sdpa")
        return super().train(mode)

    def forward(self, paragraphs: Sequence[Paragraph], rows: int) -> Tensor:
        """Returns (rows, width). A row that no word names is zero."""
        vectors = self.layer_mix.new_zeros(rows, self.width)
        windows = [window for paragraph in paragraphs for window in self.splitter.windows(paragraph)]
        budget = _GROUP_PIECES.get(vectors.device.type, _GPU_GROUP_PIECES)
        for group in length_groups([len(window.ids) for window in windows], budget, slack=budget // 20):
            batch = [windows[i] for i in group]
            index = torch.tensor([row for window in batch for row in window.rows], device=vectors.device)
            vectors.index_copy_(0, index, self._encode(batch).float())
        return vectors

    def _encode(self, windows: Sequence[Window]) -> Tensor:
        length = max(len(window.ids) for window in windows)
        # The last axis holds the mask, the id and the three features.
        table = np.zeros((len(windows), length, 5), dtype=np.int64)
        for row, window in zip(table, windows, strict=True):
            row[: len(window.ids)] = np.column_stack([[1] * len(window.ids), window.ids, window.features])
        inputs = torch.from_numpy(table).to(self.layer_mix.device)
        picks = [i * length + pick for i, window in enumerate(windows) for pick in window.picks]
        index = torch.tensor(picks, device=inputs.device)
        embedded = self.transformer.get_input_embeddings()(inputs[..., 1])
        embedded = embedded + _FEATURE_SCALE * self.features(inputs[..., 2:]).sum(2)
        output = self.transformer(
            inputs_embeds=embedded, attention_mask=inputs[..., 0], output_hidden_states=True
        )
        layers = torch.stack([layer.flatten(0, 1).index_select(0, index) for layer in output.hidden_states])
        return torch.tensordot(self.layer_mix.softmax(0), layers, dims=1)
