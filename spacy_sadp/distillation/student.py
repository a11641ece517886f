"""A smaller encoder, cut out of a trained one."""

from copy import deepcopy

import torch

from ..networks.encoders.bert import Bert
from ..networks.encoders.transformer import WordEncoder
from ..networks.settings import Tuning


@torch.no_grad()
def shrunk(encoder: WordEncoder, layers: int, units: int) -> WordEncoder:
    """Evenly spaced layers, each with the feed-forward units that matter most. 0 keeps all of either."""
    config = deepcopy(encoder.transformer.config)
    if not isinstance(encoder.transformer, Bert):
        raise ValueError(f"A student needs a BERT-like encoder to start from, not {config.model_type}.")
    depth, inner = config.num_hidden_layers, config.intermediate_size
    if not (0 <= layers <= depth and 0 <= units <= inner):
        raise ValueError(
            f"`layers` is {layers} and `units` {units}, but the start has {depth} layers of {inner} units. "
            "Give no more than that, or 0 for all."
        )
    # A whole encoder's embeddings are right already, and they are a third of it.
    tuning = Tuning(base=encoder.tuning.base, trainable="all" if layers or units else "layers")
    config.num_hidden_layers, config.intermediate_size = layers, units = layers or depth, units or inner
    # With so much text, nothing is learned by heart.
    config.hidden_dropout_prob = config.attention_probs_dropout_prob = 0.0
    student = WordEncoder(Bert(config), encoder.splitter, tuning)
    if layers == depth:
        student.layer_mix.copy_(encoder.layer_mix)
    student.features.load_state_dict(encoder.features.state_dict())
    student.transformer.embeddings.load_state_dict(encoder.transformer.embeddings.state_dict())
    for place, layer in enumerate(student.transformer.encoder.layer):
        weights = encoder.transformer.encoder.layer[place * depth // layers].state_dict()
        worth = weights["intermediate.dense.weight"].norm(dim=1) * weights["output.dense.weight"].norm(dim=0)
        kept = worth.topk(units).indices.sort().values
        for name, axis in {
            "intermediate.dense.weight": 0,
            "intermediate.dense.bias": 0,
            "output.dense.weight": 1,
        }.items():
            weights[name] = weights[name].index_select(axis, kept)
        layer.load_state_dict(weights)
    return student
