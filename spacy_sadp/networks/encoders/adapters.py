"""Low-rank adapters (LoRA) on every linear layer of an encoder."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn

_SCALE = 2
_DOWN, _UP = ".lora_A.default.weight", ".lora_B.default.weight"


def add_adapter(transformer: nn.Module, rank: int) -> None:
    """Everything but the adapter is frozen."""
    from peft import LoraConfig, inject_adapter_in_model

    names = [name for name, module in transformer.named_modules() if isinstance(module, nn.Linear)]
    inject_adapter_in_model(LoraConfig(r=rank, lora_alpha=_SCALE * rank, target_modules=names), transformer)
    for name in names:
        # Under autocast this would turn every input into fp32 and back.
        transformer.get_submodule(name).cast_input_dtype_enabled = False  # type: ignore[assignment]


def is_adapter_weight(name: str) -> bool:
    return name.endswith((_DOWN, _UP))


def merged_weight(linear: Any) -> Tensor:
    weight = linear.weight.detach().float()
    return weight + linear.get_delta_weight("default").detach() if hasattr(linear, "lora_A") else weight


@torch.no_grad()
def merge_adapter(module: nn.Module, weights: Mapping[str, Tensor]) -> None:
    """Add stored adapter weights into the plain layers that they name."""
    for name in (name.removesuffix(_DOWN) for name in weights if name.endswith(_DOWN)):
        module.get_parameter(f"{name}.weight").addmm_(
            weights[name + _UP], weights[name + _DOWN], alpha=_SCALE
        )
