"""Everything that a stopped run needs in order to go on: weights, optimizer and its place in the data."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, cast

import torch
from spacy.language import Language
from thinc.api import Model, torch2xp, xp2torch

from ..layers.shim import shims_of
from ..writing import writing_file
from .optimizer import TwoRateAdamW

_MOMENTS = ("mom1", "mom2")


@dataclass
class Position:
    progress: float = 0.0  # through the schedule, from 0 to 1
    step: int = 0
    epoch: int = 0
    batch: int = 0  # batches done in this epoch
    seconds: float = 0.0
    words: int = 0  # read so far, if the run counts them
    best: float = -1.0  # the best score on dev, if the run keeps the weights that had it


def save_checkpoint(path: Path, nlp: Language, optimizer: TwoRateAdamW, position: Position) -> None:
    check_finite(nlp)
    modules = _modules(nlp)
    state = {
        "position": asdict(position),
        "weights": [module.state_dict() for module in modules],
        "optimizers": [optimizer.for_module(module).state_dict() for module in modules],
        "thinc": [_thinc_state(node, name, optimizer) for node, name in _thinc_parameters(nlp)],
        "random": torch.get_rng_state(),
    }
    write_checkpoint(path, state)


def write_checkpoint(path: Path, state: dict[str, Any]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with writing_file(path) as stream:
        try:
            torch.save(state, stream)
        except RuntimeError as error:
            # After a write has failed, torch fails again at closing, with a message that says nothing.
            raise (error.__context__ or error) from None


def check_finite(nlp: Language) -> None:
    """A gradient can overflow while the loss is still a number."""
    if not all(weight.isfinite().all() for module in _modules(nlp) for weight in module.parameters()):
        raise FloatingPointError("some weights are no longer numbers. Lower the learning rates")


@contextmanager
def reading_checkpoint(path: Path) -> Iterator[dict[str, Any]]:
    try:
        yield torch.load(path, map_location="cpu", weights_only=True)
    except Exception as error:
        cause = str(error).splitlines()[0] if str(error) else type(error).__name__
        raise ValueError(
            f"{path}: cannot resume from this checkpoint ({cause}). Delete it to start anew."
        ) from None


def load_checkpoint(path: Path, nlp: Language, optimizer: TwoRateAdamW) -> Position:
    with reading_checkpoint(path) as state:
        for module, weights, moments in zip(
            _modules(nlp), state["weights"], state["optimizers"], strict=True
        ):
            module.train().load_state_dict(weights)
            optimizer.for_module(module).load_state_dict(moments)
        for (node, name), saved in zip(_thinc_parameters(nlp), state["thinc"], strict=True):
            node.set_param(name, node.ops.asarray_f(cast(Any, torch2xp(saved["value"]))))
            optimizer.nr_update[node.id, name] = saved["updates"]
            for moment in filter(saved.__contains__, _MOMENTS):
                getattr(optimizer, moment)[node.id, name] = node.ops.asarray(torch2xp(saved[moment]))
    torch.set_rng_state(state["random"])
    return Position(**state["position"])


def _models(nlp: Language) -> list[Model]:
    return [pipe.model for _, pipe in nlp.pipeline if hasattr(pipe, "model")]


def _modules(nlp: Language) -> list[torch.nn.Module]:
    return [shim.module for model in _models(nlp) for shim in shims_of(model)]


def _thinc_parameters(nlp: Language) -> Iterator[tuple[Model, str]]:
    """Those of Thinc's own layers, such as spaCy's tok2vec."""
    for node in (node for model in _models(nlp) for node in model.walk()):
        yield from ((node, name) for name in node.param_names if node.has_param(name))


def _thinc_state(node: Model, name: str, optimizer: TwoRateAdamW) -> dict[str, Any]:
    key = node.id, name
    arrays = {moment: getattr(optimizer, moment).get(key) for moment in _MOMENTS} | {
        "value": node.get_param(name)
    }
    tensors = {part: xp2torch(array.copy()) for part, array in arrays.items() if array is not None}
    return {**tensors, "updates": optimizer.nr_update.get(key, 0)}
