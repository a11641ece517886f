"""The word encoder as the model of spacy-transformers' `transformer` component.

Listeners get one vector for each token, so every pooling gives the same result, and their gradients pass
through the layer mix.
"""

from collections.abc import Callable, Sequence
from typing import Any

from spacy.tokens import Doc
from spacy_transformers.data_classes import FullTransformerBatch, TransformerData, WordpieceBatch
from thinc.api import Model
from thinc.types import Floats2d, Ragged
from transformers.utils.generic import ModelOutput


class WordVectorBatch(FullTransformerBatch):
    def unsplit_by_doc(self, arrays: Any) -> Any:
        """The gradient for each Doc. Listeners send none for a Doc without tokens."""
        return [tensors[0][0] for tensors in arrays]


def build_transformer(encoder: Model[list[Doc], list[Floats2d]]) -> Model[list[Doc], FullTransformerBatch]:
    return Model(
        "sadp-transformer",
        _forward,
        init=_init,
        layers=[encoder],
        dims={"nO": None},
        attrs={"replace_listener": _own_encoder, "replace_listener_cfg": _own_encoder_config},
    )


def _own_encoder(model: Model) -> Model:
    return model.layers[0]


def _own_encoder_config(
    transformer_config: dict[str, Any], listener_config: dict[str, Any]
) -> dict[str, Any]:
    return dict(transformer_config["encoder"])


def _init(model: Model, X: object = None, Y: object = None) -> None:
    model.set_dim("nO", model.layers[0].initialize().get_dim("nO"))


def _forward(model: Model, docs: Sequence[Doc], is_train: bool) -> tuple[FullTransformerBatch, Callable]:
    vectors, backprop = model.layers[0](docs, is_train)
    batch = WordVectorBatch.empty(len(docs))
    batch.cached_doc_data = [_doc_data(model, doc_vectors) for doc_vectors in vectors]
    return batch, backprop


def _doc_data(model: Model, vectors: Floats2d) -> TransformerData:
    if not len(vectors):
        return TransformerData.empty()
    xp = model.ops.xp
    align = Ragged(xp.arange(len(vectors), dtype="i"), xp.ones(len(vectors), dtype="i"))
    # A copy, so that one Doc does not keep its whole batch alive.
    return TransformerData(WordpieceBatch.empty(), ModelOutput(last_hidden_state=vectors[None].copy()), align)
