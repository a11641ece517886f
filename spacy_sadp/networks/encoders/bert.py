"""A BERT-like encoder, with Hugging Face's names for its weights but without its code.

Importing that code takes seconds and hundreds of megabytes, and the int8 runtime needs the layers themselves.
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


class _Linear(nn.Linear):
    def reset_parameters(self) -> None:
        """Memory that is never written is never taken."""


class Join(nn.Module):
    """A block's projection, added to its input and normalized."""

    def __init__(self, inputs: int, config: Any) -> None:
        super().__init__()
        self.dense = _Linear(inputs, config.hidden_size)
        self.dropout = nn.Dropout(config.hidden_dropout_prob)
        self.LayerNorm = nn.LayerNorm(config.hidden_size, config.layer_norm_eps)

    def forward(self, states: Tensor, residual: Tensor) -> Tensor:
        return self.LayerNorm(self.dropout(self.dense(states)) + residual)


class BertLayer(nn.Module):
    def __init__(self, config: Any) -> None:
        super().__init__()
        width, inner = config.hidden_size, config.intermediate_size
        self.heads, self._dropout = config.num_attention_heads, config.attention_probs_dropout_prob
        roles = _named(**{role: _Linear(width, width) for role in ("query", "key", "value")})
        self.attention = _named(self=roles, output=Join(width, config))
        self.intermediate = _named(dense=_Linear(width, inner))
        self.output = Join(inner, config)

    def attend(self, states: Tensor, mask: Tensor | None = None) -> Tensor:
        """states: (windows, length, width). mask: (windows, 1, 1, length), the pieces that are no padding."""
        query, key, value = (
            role(states).unflatten(2, (self.heads, -1)).transpose(1, 2)
            for role in self.attention.self.values()
        )
        if query.is_cpu:
            # There the fused kernel's bf16 gradient takes four times as long.
            query, key, value = query.float(), key.float(), value.float()
        with torch.autocast("cpu", enabled=False):
            received = functional.scaled_dot_product_attention(
                query, key, value, mask, self._dropout * self.training
            )
        return self.attention.output(received.transpose(1, 2).flatten(2), states)

    def feed_forward(self, states: Tensor) -> Tensor:
        return self.output(functional.gelu(self.intermediate.dense(states)), states)


class Bert(nn.Module):
    """Its weights are still to be loaded."""

    def __init__(self, config: Any) -> None:
        super().__init__()
        self.config = config

        def table(rows: int) -> nn.Module:
            return nn.Embedding(rows, config.hidden_size, _weight=torch.empty(rows, config.hidden_size))

        self.embeddings = _named(
            word_embeddings=table(config.vocab_size),
            position_embeddings=table(config.max_position_embeddings),
            token_type_embeddings=table(config.type_vocab_size),
            LayerNorm=nn.LayerNorm(config.hidden_size, config.layer_norm_eps),
            dropout=nn.Dropout(config.hidden_dropout_prob),
        )
        self.encoder = _named(layer=nn.ModuleList(BertLayer(config) for _ in range(config.num_hidden_layers)))

    def get_input_embeddings(self) -> nn.Embedding:
        return self.embeddings.word_embeddings

    def embed(self, pieces: Tensor) -> Tensor:
        """What the first layer reads. pieces: (windows, length, width)."""
        tables, first = (
            self.embeddings,
            0 if self.config.model_type == "bert" else self.config.pad_token_id + 1,
        )
        summed = pieces + tables.token_type_embeddings.weight[0]
        summed += tables.position_embeddings.weight[first : first + pieces.shape[1]]
        return tables.dropout(tables.LayerNorm(summed))

    def forward(self, pieces: Tensor, mask: Tensor) -> list[Tensor]:
        """The states before each layer and after the last. mask: (windows, length)."""
        return self.states_from(0, self.embed(pieces), mask)

    def states_from(self, first: int, inputs: Tensor, mask: Tensor) -> list[Tensor]:
        """The same, from the input of the layer `first` on."""
        states, real = [inputs], mask.bool()[:, None, None]
        for layer in self.encoder.layer[first:]:
            states.append(layer.feed_forward(layer.attend(states[-1], real)))
        return states


def _named(**modules: nn.Module) -> Any:
    return nn.ModuleDict(modules)
