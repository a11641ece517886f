"""AdamW with one rate for the pretrained encoder and another for the rest. They warm up, and then fall."""

from typing import TYPE_CHECKING, Any

from spacy import registry
from thinc.api import Optimizer

if TYPE_CHECKING:
    import torch

_PRETRAINED = "transformer."


class TwoRateAdamW(Optimizer):
    """Steps whole torch modules with torch's fused kernel. Thinc's own layers get Thinc's Adam."""

    def __init__(
        self,
        learn_rate: float,
        encoder_learn_rate: float,
        total_steps: int,
        warmup: float,
        decay: float,
        decay_times: int,
        **adam: Any,
    ) -> None:
        super().__init__(learn_rate, use_averages=False, **adam)
        self.peak_rate = learn_rate
        self.encoder_ratio = encoder_learn_rate / learn_rate
        self.total_steps = total_steps
        self.warmup, self.decay, self.decay_times = warmup, decay, decay_times
        self.steps = 0
        self._optimizers: dict[torch.nn.Module, torch.optim.AdamW] = {}
        self.step_schedules()

    def set_progress(self, progress: float) -> None:
        """Set the rates for a point in the run, from 0 to 1."""
        rising = progress / self.warmup if self.warmup else 1.0
        falling = (1 - progress) / (1 - self.warmup)
        if self.decay_times:
            falling = self.decay ** int(progress * self.decay_times)
        self.learn_rate = self.peak_rate * max(0.0, min(rising, falling))

    def step_schedules(self) -> None:
        self.steps += 1
        self.set_progress(self.steps / (self.total_steps + 1))

    def for_module(self, module: "torch.nn.Module") -> "torch.optim.AdamW":
        import torch

        if module not in self._optimizers:
            groups: dict[tuple[bool, bool], list[torch.Tensor]] = {}
            for name, parameter in module.named_parameters():
                if parameter.requires_grad:
                    groups.setdefault((name.startswith(_PRETRAINED), parameter.dim() > 1), []).append(
                        parameter
                    )
            self._optimizers[module] = torch.optim.AdamW(
                [
                    {
                        "params": parameters,
                        "pretrained": pretrained,
                        "weight_decay": self.L2 if matrix else 0.0,
                    }
                    for (pretrained, matrix), parameters in groups.items()
                ],
                betas=(self.b1, self.b2),
                fused=True,
            )
        return self._optimizers[module]

    def update_module(self, module: "torch.nn.Module") -> None:
        import torch

        optimizer = self.for_module(module)
        for group in optimizer.param_groups:
            group["lr"] = self.learn_rate * (self.encoder_ratio if group["pretrained"] else 1.0)
        if self.grad_clip:
            torch.nn.utils.clip_grad_norm_(module.parameters(), self.grad_clip)
        optimizer.step()
        optimizer.zero_grad()


@registry.optimizers("spacy-sadp.AdamW.v1")
def create_optimizer(
    total_steps: int,
    learn_rate: float = 2e-3,
    encoder_learn_rate: float = 2e-4,
    warmup: float = 0.06,
    beta1: float = 0.9,
    beta2: float = 0.98,
    weight_decay: float = 0.01,
    grad_clip: float = 5.0,
    decay: float = 1.0,
    decay_times: int = 0,
) -> Optimizer:
    if total_steps < 1 or not 0 <= warmup < 1:
        raise ValueError(
            "spacy-sadp.AdamW.v1 needs total_steps of 1 or more, and a warmup from 0 to below 1."
        )
    if not (0 < learn_rate <= 1 and 0 <= encoder_learn_rate <= 1):
        raise ValueError(
            f"spacy-sadp.AdamW.v1 has the rates {learn_rate} and {encoder_learn_rate}, but they must lie "
            "between 0 and 1, as 0.0002 (2e-4) does."
        )
    return TwoRateAdamW(
        learn_rate,
        encoder_learn_rate,
        total_steps,
        warmup,
        decay,
        decay_times,
        beta1=beta1,
        beta2=beta2,
        L2=weight_decay,
        grad_clip=grad_clip,
    )
