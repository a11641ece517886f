"""The BiLSTM encoder as a spaCy tok2vec layer."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from spacy.tokens import Doc
from thinc.api import ArgsKwargs, Model, torch2xp, xp2torch
from thinc.types import Floats2d

from ..extensions.words import DocBatch, DocWords
from ..networks.encoders.bilstm import BiLSTMEncoder, WordFeatures
from ..networks.settings import BiLSTMSettings
from .shim import ModuleShim, shims_of

_TAG_ATTRIBUTES = {"xpos": "TAG", "upos": "POS", None: None}


def build_bilstm_layer(settings: BiLSTMSettings, features: Model | None) -> Model[list[Doc], list[Floats2d]]:
    return Model(
        "sadp-bilstm",
        _forward,
        init=_init,
        dims={"nO": settings.width},
        layers=[] if features is None else [features],
        shims=[ModuleShim(BiLSTMEncoder)],
        attrs={"settings": settings},
    )


def _init(model: Model, X: Sequence[Doc] | None = None, Y: object = None) -> None:
    settings = model.attrs["settings"]
    width = sum(layer.initialize(X=X).get_dim("nO") for layer in model.layers)
    if settings.static_vectors:
        if not X or not X[0].vocab.vectors_length:
            raise ValueError(
                "The BiLSTM has static_vectors, but the pipeline has none. Set [initialize] vectors."
            )
        width += X[0].vocab.vectors_length
    shim = next(shims_of(model, BiLSTMEncoder))
    shim.module = BiLSTMEncoder(settings, width)


def _forward(model: Model, docs: Sequence[Doc], is_train: bool) -> tuple[list[Floats2d], Callable]:
    shim = next(shims_of(model, BiLSTMEncoder))
    ops: Any = model.ops
    settings, xp = shim.module.settings, ops.xp
    bounds = np.cumsum([0, *map(len, docs)]).tolist()
    doc_words = DocBatch(docs).words
    rows = [offset + i for offset, words in zip(bounds, doc_words, strict=False) for i in words.tokens]
    vectors = ops.alloc2f(bounds[-1], settings.width)
    if not rows:
        return xp.split(vectors, bounds[1:-1]) if docs else [], lambda d_vectors: []
    index = ops.asarray1i(rows)
    others = [layer(docs, is_train) for layer in model.layers]
    given = [xp.concatenate(output)[index] for output, _ in others]
    if settings.static_vectors:
        given.append(ops.asarray2f(_static_vectors(docs, doc_words)))
    joined = torch.empty(0)
    if given:
        joined = xp2torch(xp.concatenate(given, axis=1), requires_grad=is_train, device=shim.device)
    features = WordFeatures(
        lengths=[part.stop - part.start for words in doc_words for part in words.paragraphs()],
        forms=[form for words in doc_words for form in words.forms],
        lemmas=_column(docs, doc_words, "LEMMA" if settings.lemmas else None),
        tags=_column(docs, doc_words, _TAG_ATTRIBUTES[settings.tags]),
        given=joined,
    )
    output, backward = shim(ArgsKwargs((features,), {}), is_train)
    vectors[index] = torch2xp(output.float().contiguous())

    def backprop(d_vectors: list[Floats2d]) -> list[Doc]:
        d_words = xp2torch(xp.concatenate(d_vectors)[index], device=output.device)
        backward(ArgsKwargs((output,), {"grad_tensors": d_words.to(output)}))
        for other, backprop_other in others:
            assert joined.grad is not None
            d_other = ops.alloc2f(bounds[-1], other[0].shape[1])
            d_other[index] = torch2xp(joined.grad[:, : d_other.shape[1]].contiguous())
            backprop_other(xp.split(d_other, bounds[1:-1]))
        return []

    return xp.split(vectors, bounds[1:-1]), backprop


def _column(docs: Sequence[Doc], doc_words: Sequence[DocWords], attribute: str | None) -> list[str]:
    if attribute is None:
        return []
    values = []
    for doc, words in zip(docs, doc_words, strict=True):
        if words and not doc.has_annotation(attribute):
            raise ValueError(
                f"The encoder reads each word's {attribute}, but the Doc {doc.text[:40]!r} has none. Run a "
                "component that sets it first, give a file that has it, or train with gold_tags = true."
            )
        values += [doc.vocab.strings[key] for key in doc.to_array(attribute)[words.tokens].tolist()]
    return values


def _static_vectors(docs: Sequence[Doc], doc_words: Sequence[DocWords]) -> np.ndarray:
    """GloVe has only lower-case words."""
    vocab = docs[0].vocab
    forms = [form for words in doc_words for form in words.forms]
    known = {form: vocab.get_vector(form if vocab.has_vector(form) else form.lower()) for form in set(forms)}
    on_host: dict[str, Any] = {
        form: vector.get() if hasattr(vector, "get") else vector for form, vector in known.items()
    }
    return np.stack([on_host[form] for form in forms])
