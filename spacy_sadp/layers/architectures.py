"""The registered architectures. They import torch only when a model is built."""

from typing import Any

from spacy import registry
from spacy.tokens import Doc
from thinc.api import Model
from thinc.types import Floats2d

from ..networks.settings import DynGLSettings, ParserSettings, SADPSettings

Tok2Vec = Model[list[Doc], list[Floats2d]]


@registry.architectures("spacy-sadp.WordEncoder.v1")
def build_word_encoder(
    name: str = "sentence-transformers/all-MiniLM-L12-v2",
    window: int = 128,
    margin: int = 16,
    transformer_config: dict[str, Any] | None = None,
) -> Tok2Vec:
    from .encoder import build_encoder

    return build_encoder(name, window, margin, transformer_config or {})


@registry.architectures("spacy-sadp.Transformer.v1")
def build_shared_encoder(encoder: Tok2Vec) -> Model:
    from .transformer import build_transformer

    return build_transformer(encoder)


@registry.architectures("spacy-sadp.UnsharedTransformer.v1")
def build_unshared_encoder(encoder: Tok2Vec, pooling: Model, grad_factor: float = 1.0) -> Tok2Vec:
    from .transformer import build_unshared

    return build_unshared(encoder, pooling, grad_factor)


@registry.architectures("spacy-sadp.SADP.v1")
def build_sadp(
    tok2vec: Tok2Vec,
    width: int = 256,
    depth: int = 2,
    heads: int = 8,
    blend: bool = True,
    dropout: float = 0.2,
) -> Model:
    from .parser import build_parser

    sadp = SADPSettings(width=width, depth=depth, heads=heads)
    dyngl = DynGLSettings(width=width) if blend else None
    return build_parser(tok2vec, ParserSettings(sadp=sadp, dyngl=dyngl, tree_width=width, dropout=dropout))


@registry.architectures("spacy-sadp.DynGL.v1")
def build_dyngl(
    tok2vec: Tok2Vec,
    width: int = 256,
    depth: int = 2,
    gnn: str = "gat",
    structure_weight: float = 0.5,
    edge_weight: float = 1.0,
    label_weight: float = 1.0,
    dropout: float = 0.2,
) -> Model:
    from .parser import build_parser

    dyngl = DynGLSettings(
        width=width,
        depth=depth,
        gnn=gnn,
        structure_weight=structure_weight,
        edge_weight=edge_weight,
        label_weight=label_weight,
    )
    return build_parser(tok2vec, ParserSettings(dyngl=dyngl, tree_width=width, dropout=dropout))
