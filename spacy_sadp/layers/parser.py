"""The parser network as a Thinc model on top of any tok2vec layer."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import torch
from spacy.tokens import Doc
from spacy.vocab import Vocab
from thinc.api import ArgsKwargs, Model, torch2xp, xp2torch
from thinc.types import Floats2d

from ..networks.parser import ParserNetwork
from ..networks.settings import ParserSettings
from ..networks.words import Analysis, Gold, Words
from .shim import ModuleShim, shims_of


class ParserInput(NamedTuple):
    docs: Sequence[Doc]
    words: Words
    gold: Gold | None = None
    beam: int = 1


def build_parser(tok2vec: Model[list[Doc], list[Floats2d]], settings: ParserSettings) -> Model:
    """In training the model gives its loss, and otherwise an `Analysis`. `initialize` takes as Y the
    numbers of tags and labels, as arguments of `ParserNetwork`.
    """
    return Model(
        "sadp-parser",
        _forward,
        init=_init,
        layers=[tok2vec],
        refs={"tok2vec": tok2vec},
        shims=[ModuleShim(ParserNetwork)],
        attrs={"settings": settings},
    )


def sample_doc(vocab: Vocab) -> Doc:
    """It has everything that an encoder may read."""
    return Doc(vocab, words=["word"], lemmas=["word"], tags=["X"], pos=["X"])


def _init(model: Model, X: Sequence[Doc] | None = None, Y: Any = None) -> None:
    tok2vec = model.get_ref("tok2vec")
    docs = X or [sample_doc(Vocab())]
    width = tok2vec.initialize(X=docs).predict(docs)[0].shape[1]
    shim = next(shims_of(model, ParserNetwork))
    shim.module = ParserNetwork(model.attrs["settings"], input_width=width, **Y)


def _forward(model: Model, batch: ParserInput, is_train: bool) -> tuple[torch.Tensor | Analysis, Callable]:
    shim = next(shims_of(model, ParserNetwork))
    doc_vectors, backprop_tok2vec = model.get_ref("tok2vec")(batch.docs, is_train)
    filled = [vectors for vectors in doc_vectors if len(vectors)]
    flat = filled[0] if len(filled) == 1 else model.ops.xp.concatenate(filled)
    if not flat.flags.c_contiguous or not getattr(flat.flags, "writeable", True):
        # Arrays of a deserialized Doc are read-only, which torch does not support.
        flat = flat.copy()
    tokens = xp2torch(flat, requires_grad=is_train, device=shim.device)
    words, gold = on_device(batch.words, shim.device), on_device(batch.gold, shim.device)
    output, backward = shim(ArgsKwargs((tokens, words, gold, batch.beam), {}), is_train)

    def backprop(d_loss: float) -> list[Doc]:
        backward(ArgsKwargs((output * d_loss,), {}))
        assert tokens.grad is not None
        d_tokens = torch2xp(tokens.grad)
        d_docs, start = [], 0
        for vectors in doc_vectors:
            d_docs.append(d_tokens[start : start + len(vectors)])
            start += len(vectors)
        return backprop_tok2vec(d_docs)

    return output, backprop


def on_device(value: Any, device: torch.device) -> Any:
    """A tensor, or named tuples and dicts of them."""
    if isinstance(value, torch.Tensor):
        return value.to(device)
    if isinstance(value, dict):
        return {key: on_device(item, device) for key, item in value.items()}
    if isinstance(value, tuple):
        return type(value)(*(on_device(item, device) for item in value))
    return value
