"""The word encoder as the model of spacy-transformers' `transformer` component.

Listeners get one vector for each token, so every pooling gives the same result, and their gradients pass
through the layer mix.
"""

from collections.abc import Callable, Sequence
from typing import Any

from spacy.tokens import Doc
from spacy_transformers.data_classes import FullTransformerBatch, TransformerData, WordpieceBatch
from spacy_transformers.layers import split_trf_batch, trfs2arrays
from thinc.api import Model, chain
from thinc.types import Floats2d, Ragged
from transformers.utils.generic import ModelOutput

from ..versions import reading_weights


class WordVectorBatch(FullTransformerBatch):
    def unsplit_by_doc(self, arrays: Any) -> Any:
        """The gradient for each Doc. Listeners send none for a Doc without tokens."""
        return [tensors[0][0] for tensors in arrays]


class _EncoderModel(Model):
    def from_bytes(self, bytes_data: bytes) -> Model:
        with reading_weights("The transformer component"):
            return super().from_bytes(bytes_data)


def build_transformer(encoder: Model[list[Doc], list[Floats2d]]) -> Model[list[Doc], FullTransformerBatch]:
    return _EncoderModel(
        "sadp-transformer",
        _forward,
        init=_init,
        layers=[encoder],
        dims={"nO": None},
        attrs={"replace_listener": _replace_listener, "replace_listener_cfg": _replace_listener_config},
    )


def build_unshared(encoder: Model, pooling: Model, grad_factor: float) -> Model[list[Doc], list[Floats2d]]:
    """The layers that `nlp.replace_listeners` leaves in a listener's place."""
    return chain(_replace_listener(build_transformer(encoder)), trfs2arrays(pooling, grad_factor))


def _replace_listener(model: Model) -> Model:
    return chain(model, split_trf_batch())


def _replace_listener_config(transformer: dict[str, Any], listener: dict[str, Any]) -> dict[str, Any]:
    return {
        "@architectures": "spacy-sadp.UnsharedTransformer.v1",
        "encoder": transformer["encoder"],
        **{key: listener[key] for key in ("pooling", "grad_factor") if key in listener},
    }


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
    return TransformerData(
        WordpieceBatch.empty(), ModelOutput(last_hidden_state=xp.expand_dims(vectors, 0).copy()), align
    )
