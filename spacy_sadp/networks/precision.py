"""Mixed precision. It needs no loss scaler, and weights stay fp32, so they load anywhere."""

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
    """bf16 on a GPU that has it. An older GPU parses in fp16, and trains in fp32."""
    if device.type != "cuda":
        return torch.autocast("cpu", enabled=False)
    if has_bf16("cuda"):
        return torch.autocast("cuda", dtype=torch.bfloat16)
    return torch.autocast("cuda", dtype=torch.float16, enabled=not training)
