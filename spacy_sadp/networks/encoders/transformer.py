"""Word vectors from a pretrained transformer."""

import json
from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from typing import Any, Self

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel

from ..batch import FORBIDDEN, length_groups
from ..precision import has_bf16
from ..retrying import in_halves
from ..settings import Tuning
from .adapters import add_adapter
from .bert import Bert, is_bert_like
from .hub import fetch
from .int8.frozen import FrozenLayers
from .int8.outliers import channel_divisors
from .int8.runtime import Int8Runtime
from .pieces import FEATURES, PADDING, Paragraph, Window, WordSplitter

_GROUP_PIECES = 2048
_GPU_GROUP_PIECES = 32768
# Few enough that the activations stay in the processor's cache.
_INT8_GROUP_PIECES = 256
# Pretrained embeddings are small, and the features learn at the heads' higher rate.
_FEATURE_SCALE = 0.25


class WordEncoder(nn.Module):
    """A learned mix of all layers at each word's last wordpiece."""

    def __init__(self, transformer: Any, splitter: WordSplitter, tuning: Tuning) -> None:
        super().__init__()
        if getattr(transformer, "pooler", None) is not None:
            transformer.pooler = None
        if not isinstance(transformer, Bert) and is_bert_like(transformer.config):
            weights, transformer = transformer.state_dict(), Bert(transformer.config)
            transformer.load_state_dict(weights, assign=True)
        self.transformer, self.splitter, self.tuning = transformer, splitter, tuning
        self.width: int = transformer.config.hidden_size
        self.features = nn.Embedding(FEATURES, transformer.get_input_embeddings().embedding_dim, PADDING)
        nn.init.zeros_(self.features.weight)
        self.layer_mix = nn.Parameter(torch.zeros(transformer.config.num_hidden_layers + 1))
        frozen = {
            "all": [],
            "layers": [transformer.get_input_embeddings()],
            "none": [transformer, self.features],
        }
        for part in frozen[tuning.trainable]:
            part.requires_grad_(False)
        learning = self._freeze_lower_layers() if tuning.frozen_layers else transformer
        if tuning.adapter_rank:
            transformer.requires_grad_(False)
            add_adapter(learning, tuning.adapter_rank)
        self._runtime, self._frozen = Int8Runtime(), FrozenLayers(tuning.frozen_layers)

    def _freeze_lower_layers(self) -> nn.Module:
        """Returns the others. Only what those read and give is mixed."""
        frozen, layers = self.tuning.frozen_layers, len(self.layer_mix) - 1
        if not isinstance(self.transformer, Bert) or frozen > layers:
            raise ValueError(
                f"frozen_layers is {frozen}. It needs a BERT-like encoder with that many layers."
            )
        for part in (self.features, self.transformer.embeddings, self.transformer.encoder.layer[:frozen]):
            part.requires_grad_(False)
        self.layer_mix.data[:frozen] = FORBIDDEN
        return self.transformer.encoder.layer[frozen:]

    @classmethod
    def from_pretrained(
        cls,
        name: str,
        *,
        window: int,
        margin: int,
        overrides: dict[str, Any],
        skip_spaces: bool = False,
        **tuning: Any,
    ) -> Self:
        """Start from a Hugging Face model, by its name on the hub or its folder."""
        settings = Tuning(base=name, **tuning)
        transformer, tokenizer = fetch(name, overrides)
        return cls(transformer, WordSplitter(tokenizer, window, margin, skip_spaces), settings)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        """The module that `to_json` describes, with its weights still to be loaded."""
        config, tuning = AutoConfig.for_model(**data["transformer"]), Tuning(**data.get("tuning", {}))
        transformer = Bert(config) if is_bert_like(config) else AutoModel.from_config(config)
        splitter = WordSplitter(
            json.dumps(data["tokenizer"]), data["window"], data["margin"], data.get("skip_spaces", False)
        )
        return cls(transformer, splitter, tuning)

    def to_json(self) -> dict[str, Any]:
        config = json.loads(self.transformer.config.to_json_string(use_diff=False))
        return {
            "transformer": {key: value for key, value in config.items() if not key.startswith("_")},
            "window": self.splitter.window,
            "margin": self.splitter.margin,
            "skip_spaces": self.splitter.skip_spaces,
            "tuning": vars(self.tuning),
            "tokenizer": json.loads(self.splitter.tokenizer_json),
        }

    def load_state_dict(self, *args: Any, **kwargs: Any) -> Any:
        self._runtime, self._frozen = Int8Runtime(), FrozenLayers(self.tuning.frozen_layers)
        return super().load_state_dict(*args, **kwargs)

    def train(self, mode: bool = True) -> Self:
        self._runtime = Int8Runtime()
        self.transformer.config.has_outliers = mode or getattr(self.transformer.config, "has_outliers", True)
        return super().train(mode)

    def note_outliers(self) -> None:
        """Record in the config whether int8 must divide any channel, so that loading need not find out."""
        if isinstance(self.eval().transformer, Bert):
            divisors = chain.from_iterable(channel_divisors(self.transformer))
            self.transformer.config.has_outliers = any(found is not None for found in divisors)

    def forward(self, paragraphs: Sequence[Paragraph], rows: int, int8: bool = False) -> Tensor:
        """Returns (rows, width). A row that no word names is zero. `int8` counts when parsing on a CPU."""
        vectors = self.layer_mix.new_zeros(rows, self.width)
        windows = [window for paragraph in paragraphs for window in self.splitter.windows(paragraph)]
        if int8 and vectors.is_cpu and not self.training and isinstance(self.transformer, Bert):
            encode, groups = self._encode_in_int8, _equal_length_groups(windows)
        else:
            budget = _GROUP_PIECES if vectors.is_cpu else _GPU_GROUP_PIECES
            places = length_groups([len(window.pieces) for window in windows], budget, slack=budget // 20)
            encode, groups = self._encode, ([windows[i] for i in group] for group in places)
        for group in groups:
            index = torch.tensor([row for window in group for row in window.rows], device=vectors.device)
            vectors.index_copy_(0, index, torch.cat(list(in_halves(encode, group))).float())
        return vectors

    def read_ahead(self, paragraphs: Sequence[Paragraph]) -> None:
        """Run the frozen layers for a batch that training will come to. Another thread may do that."""
        if self._is_frozen_in_int8:
            for window in chain.from_iterable(map(self.splitter.windows, paragraphs)):
                self._frozen.keep(window, self._frozen_states(window))

    @property
    def _is_frozen_in_int8(self) -> bool:
        return bool(self.tuning.frozen_layers) and self.training and self.layer_mix.is_cpu

    def _frozen_states(self, window: Window) -> Tensor:
        return self._frozen.run(self.transformer, self._embed([window], len(window.pieces))[0])

    def _embed(self, windows: Sequence[Window], length: int) -> tuple[Tensor, Tensor, Tensor]:
        """The pieces' vectors (windows, length, width), their mask, and the words' places among them."""
        # The last axis holds the mask, the id and the three features.
        table = np.zeros((len(windows), length, 5), dtype=np.int64)
        for row, window in zip(table, windows, strict=True):
            size = len(window.pieces)
            row[:size, 0], row[:size, 1:] = 1, window.pieces
        inputs = torch.from_numpy(table).to(self.layer_mix.device)
        picks = [i * length + pick for i, window in enumerate(windows) for pick in window.picks]
        embedded = self.transformer.get_input_embeddings()(inputs[..., 1])
        embedded = embedded + _FEATURE_SCALE * self.features(inputs[..., 2:]).sum(2)
        return embedded, inputs[..., 0], torch.tensor(picks, device=inputs.device)

    def _encode(self, windows: Sequence[Window]) -> Tensor:
        length = max(len(window.pieces) for window in windows)
        if in_bf16 := self.training and self.layer_mix.is_cpu and has_bf16("cpu"):
            # Its kernels are compiled for each shape, so shapes should recur.
            length = min(length + -length % 4, max(length, self.splitter.window))
        embedded, mask, picks = self._embed(windows, length)
        with torch.autocast("cpu", torch.bfloat16, enabled=in_bf16):
            if self._is_frozen_in_int8:
                for row, window in zip(embedded, windows, strict=True):
                    row[: len(window.pieces)] = self._frozen.take(window, self._frozen_states)
                states = self.transformer.states_from(self.tuning.frozen_layers, embedded, mask)
            elif isinstance(self.transformer, Bert):
                states = self.transformer(embedded, mask)
            else:
                inputs = {"inputs_embeds": embedded, "attention_mask": mask}
                states = self.transformer(**inputs, output_hidden_states=True).hidden_states
        layers = torch.stack([layer.flatten(0, 1).index_select(0, picks) for layer in states])
        return torch.tensordot(self.layer_mix[-len(states) :].softmax(0), layers.float(), dims=1)

    def _encode_in_int8(self, windows: Sequence[Window]) -> Tensor:
        embedded, _, picks = self._embed(windows, len(windows[0].pieces))
        inputs = {"embedded": self.transformer.embed(embedded), "picks": picks}
        session = self._runtime.session(self.transformer, self.layer_mix)
        (mixed,) = session.run(None, {name: tensor.detach().numpy() for name, tensor in inputs.items()})
        return torch.from_numpy(mixed)


def _equal_length_groups(windows: Sequence[Window]) -> Iterator[list[Window]]:
    """Padding would change the last bits of a window's sums, and rounding to int8 would magnify that."""
    for length, alike in groupby(sorted(windows, key=lambda w: len(w.pieces)), key=lambda w: len(w.pieces)):
        group = list(alike)
        count = -(-len(group) * length // _INT8_GROUP_PIECES)
        yield from (group[first::count] for first in range(min(count, len(group))))
