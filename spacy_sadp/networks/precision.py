"""Mixed precision."""

import torch


def autocast(device: torch.device) -> torch.autocast:
    """bf16 on a GPU that has it. It needs no loss scaler, and weights stay fp32, so they load anywhere."""
    enabled = device.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.autocast("cuda" if enabled else "cpu", dtype=torch.bfloat16, enabled=enabled)
