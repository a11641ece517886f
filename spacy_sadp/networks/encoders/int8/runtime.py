"""Running an encoder's layers in ONNX Runtime."""

import threading
from typing import Any

import torch
from torch import Tensor

from ..bert import Bert

_building = threading.Lock()


class Int8Runtime:
    """Built from the weights on first use. Replace it when they change."""

    def __init__(self) -> None:
        # One for each number of threads. A forked process must neither use its parent's pool nor free it.
        self._sessions: dict[int, Any] = {}

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return type(self), ()

    def session(self, bert: Bert, layer_mix: Tensor) -> Any:
        threads = torch.get_num_threads()
        if threads not in self._sessions:
            with _building:
                if threads not in self._sessions:
                    self._sessions[threads] = _start(bert, layer_mix.softmax(0), threads)
        return self._sessions[threads]


def _start(bert: Bert, mix: Tensor, threads: int) -> Any:
    import onnxruntime

    from .graph import int8_model

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.inter_op_num_threads = threads, 1
    options.log_severity_level = 3
    # The graph is fused already, and its shapes change with every call.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.enable_mem_pattern = False
    # Torch's threads need the cores between calls.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return onnxruntime.InferenceSession(int8_model(bert, mix), options, ["CPUExecutionProvider"])
