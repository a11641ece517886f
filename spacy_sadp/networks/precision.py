"""Mixed precision."""

from functools import cache

import torch


@cache
def has_bf16(device_type: str) -> bool:
    """Whether the hardware multiplies in bf16 itself. Emulating it is slower than fp32."""
    if device_type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    probe = getattr(torch.cpu, "_is_avx512_bf16_supported", None)
    return device_type == "cpu" and probe is not None and bool(probe())


def autocast(device: torch.device, *, training: bool) -> torch.autocast:
    """bf16 where the hardware has it, on a CPU for training only.

    It needs no loss scaler, and weights stay fp32, so they load anywhere.
    """
    enabled = has_bf16(device.type) and (training or device.type == "cuda")
    return torch.autocast(device.type if enabled else "cpu", dtype=torch.bfloat16, enabled=enabled)
