"""The word encoder as a spaCy tok2vec layer."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from spacy.tokens import Doc
from thinc.api import ArgsKwargs, Model, torch2xp, xp2torch
from thinc.types import Floats2d

from ..extensions.words import DocBatch
from ..networks.encoders.pieces import Paragraph
from ..networks.encoders.transformer import WordEncoder
from .shim import ModuleShim, shims_of


def build_encoder(source: dict[str, Any], int8: bool) -> Model[list[Doc], list[Floats2d]]:
    """source: the arguments of `WordEncoder.from_pretrained`."""
    return Model(
        "sadp-encoder",
        # Not an attribute, since Thinc would save it, and loading would then overrule the config.
        partial(_forward, int8=int8),
        init=_init,
        dims={"nO": None},
        shims=[ModuleShim(WordEncoder)],
        attrs={"source": source},
    )


def _init(model: Model, X: object = None, Y: object = None) -> None:
    shim = next(shims_of(model, WordEncoder))
    if not shim.is_ready:
        shim.module = WordEncoder.from_pretrained(**model.attrs["source"])
    model.set_dim("nO", shim.module.width)


def paragraphs_of(docs: Sequence[Doc]) -> list[Paragraph]:
    """Rows count the tokens of all the Docs."""
    paragraphs, offset = [], 0
    for doc, words in zip(docs, DocBatch(docs).words, strict=True):
        for part in words.paragraphs():
            rows = [offset + i for i in words.tokens[part]]
            paragraphs.append(Paragraph(words.forms[part], words.spaced[part], rows))
        offset += len(doc)
    return paragraphs


def _forward(
    model: Model, docs: Sequence[Doc], is_train: bool, *, int8: bool
) -> tuple[list[Floats2d], Callable]:
    bounds, paragraphs = np.cumsum([0, *map(len, docs)]).tolist(), paragraphs_of(docs)
    vectors, backward = model.shims[0](ArgsKwargs((paragraphs, bounds[-1], int8), {}), is_train)

    def backprop(d_vectors: list[Floats2d]) -> list[Doc]:
        if paragraphs:
            flat = model.ops.xp.concatenate([d_doc for d_doc in d_vectors if len(d_doc)])
            backward(ArgsKwargs((vectors,), {"grad_tensors": xp2torch(flat, device=vectors.device)}))
        return []

    return model.ops.xp.split(torch2xp(vectors), bounds[1:-1]) if docs else [], backprop
