"""Everything that a stopped run needs in order to go on: weights, optimizer and its place in the data."""

from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from spacy.language import Language

from ..layers.shim import shims_of
from .optimizer import TwoRateAdamW


@dataclass
class Position:
    progress: float = 0.0  # through the schedule, from 0 to 1
    step: int = 0
    epoch: int = 0
    batch: int = 0  # batches done in this epoch
    seconds: float = 0.0


def save_checkpoint(path: Path, nlp: Language, optimizer: TwoRateAdamW, position: Position) -> None:
    modules = _modules(nlp)
    state = {
        "position": asdict(position),
        "weights": [module.state_dict() for module in modules],
        "optimizers": [optimizer.for_module(module).state_dict() for module in modules],
        "random": torch.get_rng_state(),
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    # The old checkpoint stays whole until the new one is.
    unfinished = path.with_suffix(".part")
    torch.save(state, unfinished)
    unfinished.replace(path)


def load_checkpoint(path: Path, nlp: Language, optimizer: TwoRateAdamW) -> Position:
    try:
        state = torch.load(path, map_location="cpu", weights_only=True)
        for module, weights, moments in zip(
            _modules(nlp), state["weights"], state["optimizers"], strict=True
        ):
            module.load_state_dict(weights)
            optimizer.for_module(module).load_state_dict(moments)
    except Exception as error:
        cause = str(error).splitlines()[0] if str(error) else type(error).__name__
        raise ValueError(
            f"{path}: cannot resume from this checkpoint ({cause}). Delete it to start anew."
        ) from None
    torch.set_rng_state(state["random"])
    return Position(**state["position"])


def _modules(nlp: Language) -> list[torch.nn.Module]:
    return [
        shim.module for _, pipe in nlp.pipeline if hasattr(pipe, "model") for shim in shims_of(pipe.model)
    ]
