"""Low-rank adapters (LoRA) on every linear layer of an encoder."""

import re
from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn

_SCALE = 2
_DOWN, _UP = ".lora_A.default.weight", ".lora_B.default.weight"


class Adapted(nn.Module):
    """A frozen linear layer and its adapter. The weights have the names that the peft library gives them."""

    def __init__(self, base: nn.Linear, rank: int) -> None:
        super().__init__()
        self.base_layer = base
        self.lora_A: Any = nn.ModuleDict({"default": nn.Linear(base.in_features, rank, bias=False)})
        up = nn.Linear(rank, base.out_features, bias=False)
        nn.init.zeros_(up.weight)
        self.lora_B: Any = nn.ModuleDict({"default": up})

    @property
    def weight(self) -> Tensor:
        return self.base_layer.weight + _SCALE * self.lora_B.default.weight @ self.lora_A.default.weight

    @property
    def bias(self) -> Tensor:
        return self.base_layer.bias

    def forward(self, inputs: Tensor) -> Tensor:
        return self.base_layer(inputs) + self.lora_B.default(_SCALE * self.lora_A.default(inputs))


def add_adapter(transformer: nn.Module, rank: int) -> None:
    """Everything but the adapter is frozen."""
    for module in list(transformer.requires_grad_(False).modules()):
        for name, child in list(module.named_children()):
            if isinstance(child, nn.Linear):
                setattr(module, name, Adapted(child, rank))


def is_adapter_weight(name: str) -> bool:
    return name.endswith((_DOWN, _UP))


def layer_of(name: str) -> int:
    """The layer of a BERT-like encoder that a weight belongs to. For any other weight it is 0."""
    found = re.search(r"\.encoder\.layer\.(\d+)\.", name)
    return int(found[1]) if found else 0


@torch.no_grad()
def merge_adapter(module: nn.Module, weights: Mapping[str, Tensor]) -> None:
    """Add stored adapter weights into the plain layers that they name."""
    for name in (name.removesuffix(_DOWN) for name in weights if name.endswith(_DOWN)):
        module.get_parameter(f"{name}.weight").addmm_(
            weights[name + _UP], weights[name + _DOWN], alpha=_SCALE
        )
