"""The bridge between a Thinc model and a torch module whose shape is known only after initialization."""

import json
import os
from collections.abc import Callable, Iterator
from typing import Any, Generic, Self, TypeVar

import safetensors.torch
import srsly
import torch
from thinc.api import ArgsKwargs, Model, Optimizer, PyTorchShim, get_torch_default_device

from ..networks.attention import without_cudnn_attention
from ..networks.encoders.bilstm import BiLSTMEncoder
from ..networks.encoders.transformer import WordEncoder
from ..networks.parser import ParserNetwork
from ..networks.precision import autocast
from ..versions import WEIGHTS_FORMAT, check_format

# Torch's thread pool does not survive a fork: a child that uses it hangs, as in nlp.pipe(n_process=2).
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=lambda: torch.set_num_threads(1))


Module = TypeVar("Module", WordEncoder, BiLSTMEncoder, ParserNetwork)


class ModuleShim(PyTorchShim, Generic[Module]):
    """Stores its module as JSON and safetensors, with no pickle, and rebuilds it from those alone."""

    def __init__(self, module_class: type[Module]) -> None:
        super().__init__(None)
        self.module_class: type[Module] = module_class

    @property
    def is_ready(self) -> bool:
        return self._model is not None

    @property
    def module(self) -> Module:
        if self._model is None:
            raise ValueError("The model has no weights. Call nlp.initialize(), or load a trained pipeline.")
        return self._model

    @module.setter
    def module(self, module: Module) -> None:
        self._model = module.to(get_torch_default_device()).eval()

    def predict(self, inputs: ArgsKwargs) -> Any:
        if self.module.training:
            self.module.eval()
        with torch.no_grad(), autocast(self.device, training=False), without_cudnn_attention(self.device):
            return self.module(*inputs.args, **inputs.kwargs)

    def begin_update(self, inputs: ArgsKwargs) -> tuple[Any, Callable[[ArgsKwargs], None]]:
        if not self.module.training:
            self.module.train()
        with autocast(self.device, training=True), without_cudnn_attention(self.device):
            output = self.module(*inputs.args, **inputs.kwargs)
        return output, lambda gradients: torch.autograd.backward(*gradients.args, **gradients.kwargs)

    def finish_update(self, optimizer: Optimizer) -> None:
        if hasattr(optimizer, "update_module"):
            optimizer.update_module(self.module)
        else:
            super().finish_update(optimizer)

    def __reduce__(self) -> tuple[Any, ...]:
        # transformers hangs hooks on its modules that cannot be pickled.
        return type(self), (self.module_class,), self.to_bytes()

    def __setstate__(self, state: bytes) -> None:
        self.from_bytes(state)

    def to_bytes(self) -> bytes:
        message: dict[str, Any] = {"format": WEIGHTS_FORMAT}
        if self.is_ready:
            message["module"] = json.dumps(self.module.to_json())
            message["weights"] = safetensors.torch.save(cpu_weights(self.module))
        return srsly.msgpack_dumps(message)

    def from_bytes(self, bytes_data: bytes) -> Self:
        message: Any = srsly.msgpack_loads(bytes_data)
        check_format(message["format"], WEIGHTS_FORMAT, "The saved model")
        if "module" in message:
            module = self.module_class.from_json(json.loads(message["module"]))
            module.load_state_dict(safetensors.torch.load(message["weights"]))
            self.module = module
        return self


def cpu_weights(module: torch.nn.Module) -> dict[str, torch.Tensor]:
    return {name: tensor.cpu().contiguous() for name, tensor in module.state_dict().items()}


def shims_of(model: Model, module_class: type[Module] | None = None) -> Iterator[ModuleShim[Module]]:
    """The shims in a model and its sublayers, or only those around one kind of module."""
    for node in model.walk():
        for shim in node.shims:
            if isinstance(shim, ModuleShim) and module_class in (None, shim.module_class):
                yield shim
