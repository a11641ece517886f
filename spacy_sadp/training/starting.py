"""Starting a run from the weights of an earlier one."""

from typing import NamedTuple

from torch import Tensor

from ..models.bundle import Bundle
from ..models.classes import class_rows
from ..models.finding import open_model
from ..models.inventory import Inventory


class Start(NamedTuple):
    name: str
    weights: dict[str, Tensor]
    inventory: Inventory


def read_start(name: str) -> Start:
    model = open_model(name)
    return Start(name, model.weights(), model.inventory())


def adopt_weights(bundle: Bundle, start: Start) -> str:
    """Copy the weights into initialized networks, and say how many fitted.

    The treebank may have other labels and tags. Those that the start knows keep their rows.
    """
    weights, taken = bundle.modules().state_dict(), 0
    for name, stored in start.weights.items():
        if name.startswith("encoder.") and (name not in weights or weights[name].shape != stored.shape):
            raise ValueError(
                f"{start.name} does not fit this run's encoder, at {name}. "
                "Give the `encoder` and `adapter` that it was trained with."
            )
        if name not in weights:
            continue
        ours, theirs = class_rows(name, bundle.inventory), class_rows(name, start.inventory) or {}
        if ours and weights[name].shape[1:] == stored.shape[1:]:
            shared = [key for key in ours if key in theirs]
            rows = stored[[theirs[key] for key in shared]]
            weights[name][[ours[key] for key in shared]] = rows.to(weights[name])
        elif weights[name].shape == stored.shape:
            weights[name].copy_(stored)
        else:
            continue
        taken += 1
    return f"Starting from {start.name}: {taken} of its {len(start.weights)} tensors fit."
