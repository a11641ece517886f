"""A BERT-like encoder's weights, under their Hugging Face names but without its code.

The int8 runtime needs no more, and importing that code takes seconds and hundreds of megabytes.
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

_BERT_LIKE = ("bert", "roberta", "xlm-roberta", "camembert")


def is_bert_like(config: Any) -> bool:
    return (
        config.model_type in _BERT_LIKE
        and config.hidden_act == "gelu"
        and getattr(config, "position_embedding_type", None) in (None, "absolute")
        and not getattr(config, "is_decoder", False)
    )


def embed(transformer: Any, pieces: Tensor) -> Tensor:
    """What the first layer reads. pieces: (windows, length, width), with no padding."""
    config, tables = transformer.config, transformer.embeddings
    first = 0 if config.model_type == "bert" else config.pad_token_id + 1
    summed = pieces + tables.token_type_embeddings.weight[0]
    summed += tables.position_embeddings.weight[first : first + pieces.shape[1]]
    norm = tables.LayerNorm
    return functional.layer_norm(summed, norm.weight.shape, norm.weight, norm.bias, norm.eps)


class BertWeights(nn.Module):
    """Its values are still to be loaded."""

    def __init__(self, config: Any) -> None:
        super().__init__()
        self.config = config
        width, inner = config.hidden_size, config.intermediate_size

        def table(rows: int) -> nn.Module:
            return nn.Embedding(rows, width, _weight=torch.empty(rows, width))

        def output(inputs: int) -> nn.Module:
            return _named(dense=_Linear(inputs, width), LayerNorm=nn.LayerNorm(width, config.layer_norm_eps))

        def layer() -> nn.Module:
            roles = {role: _Linear(width, width) for role in ("query", "key", "value")}
            return _named(
                attention=_named(self=_named(**roles), output=output(width)),
                intermediate=_named(dense=_Linear(width, inner)),
                output=output(inner),
            )

        self.embeddings = _named(
            word_embeddings=table(config.vocab_size),
            position_embeddings=table(config.max_position_embeddings),
            token_type_embeddings=table(config.type_vocab_size),
            LayerNorm=nn.LayerNorm(width, config.layer_norm_eps),
        )
        self.encoder = _named(layer=nn.ModuleList(layer() for _ in range(config.num_hidden_layers)))

    def get_input_embeddings(self) -> nn.Module:
        return self.embeddings["word_embeddings"]


class _Linear(nn.Linear):
    def reset_parameters(self) -> None:
        """Memory that is never written is never taken."""


def _named(**modules: nn.Module) -> nn.ModuleDict:
    return nn.ModuleDict(modules)
