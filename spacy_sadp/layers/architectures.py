"""The registered architectures. They import torch only when a model is built."""

from typing import Any

from spacy import registry
from spacy.tokens import Doc
from thinc.api import Model
from thinc.types import Floats2d

from ..networks.settings import BiLSTMSettings, DynGLSettings, ParserSettings, SADPSettings

Tok2Vec = Model[list[Doc], list[Floats2d]]
WORD_ENCODER = "spacy-sadp.WordEncoder.v1"


@registry.architectures(WORD_ENCODER)
def build_word_encoder(
    name: str = "sentence-transformers/all-MiniLM-L12-v2",
    window: int = 128,
    margin: int = 16,
    transformer_config: dict[str, Any] | None = None,
    trainable: str = "all",
    adapter_rank: int = 0,
    int8: bool = True,
    frozen_layers: int = 0,
    skip_spaces: bool = False,
) -> Tok2Vec:
    from .encoder import build_encoder

    source = {"name": name, "window": window, "margin": margin, "overrides": transformer_config or {}}
    tuning = {"trainable": trainable, "adapter_rank": adapter_rank, "frozen_layers": frozen_layers}
    return build_encoder({**source, **tuning, "skip_spaces": skip_spaces}, int8)


@registry.architectures("spacy-sadp.BiLSTM.v1")
def build_bilstm(
    width: int = 800,
    depth: int = 3,
    feature_width: int = 100,
    rows: int = 100_000,
    words: bool = True,
    static_vectors: bool = False,
    characters: bool = True,
    tags: str | None = None,
    lemmas: bool = False,
    features: Tok2Vec | None = None,
    dropout: float = 0.33,
) -> Tok2Vec:
    from .bilstm import build_bilstm_layer

    settings = BiLSTMSettings(
        width=width,
        depth=depth,
        feature_width=feature_width,
        rows=rows,
        words=words,
        static_vectors=static_vectors,
        characters=characters,
        tags=tags,
        lemmas=lemmas,
        dropout=dropout,
    )
    return build_bilstm_layer(settings, features)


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
    task: str = "enhanced",
    width: int = 256,
    depth: int = 2,
    heads: int = 8,
    blend: bool = True,
    order: str = "hierarchy",
    random_steps: int = 0,
    implicit_edges: str = "all",
    explicit_edges: bool = True,
    positions: bool = True,
    label_messages: str = "scaled",
    back_edges: str = "learned",
    dropout: float = 0.2,
    layer_dropout: float = 0.0,
    output_dropout: float = 0.0,
) -> Model:
    from .parser import build_parser

    sadp = SADPSettings(
        width=width,
        depth=depth,
        heads=heads,
        order=order,
        random_steps=random_steps,
        implicit_edges=implicit_edges,
        explicit_edges=explicit_edges,
        positions=positions,
        label_messages=label_messages,
        back_edges=back_edges,
        layer_dropout=layer_dropout,
        output_dropout=output_dropout,
    )
    dyngl = DynGLSettings(width=width) if blend else None
    settings = ParserSettings(sadp=sadp, dyngl=dyngl, task=task, tree_width=width, dropout=dropout)
    return build_parser(tok2vec, settings)


@registry.architectures("spacy-sadp.DynGL.v1")
def build_dyngl(
    tok2vec: Tok2Vec,
    task: str = "enhanced",
    width: int = 256,
    depth: int = 2,
    gnn: str = "gat",
    adjacency: str = "soft",
    second_order: int = 0,
    spanning_tree: bool = False,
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
        adjacency=adjacency,
        second_order=second_order,
        spanning_tree=spanning_tree,
        structure_weight=structure_weight,
        edge_weight=edge_weight,
        label_weight=label_weight,
    )
    return build_parser(tok2vec, ParserSettings(dyngl=dyngl, task=task, tree_width=width, dropout=dropout))
