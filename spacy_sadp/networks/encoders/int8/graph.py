"""The layers of a BERT-like encoder as an ONNX graph with int8 matrix products.

Every row of activations has a scale of its own, so no text affects another. Weights use seven bits: with AVX2
alone, the kernel adds two products in 16 bits, and 2 * 255 * 63 just fits.
"""

from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
import torch
from onnx import TensorProto, helper, numpy_helper

from ..bert import Bert, BertLayer, Join
from .outliers import Divisors, channel_divisors

WEIGHT_LIMIT = 63
_RUNTIME = "com.microsoft"
_GELU_MINIMUM, _GELU_ZERO = -0.17, 16


class _Rows(NamedTuple):
    """Quantized activations, by their names in the graph."""

    codes: str
    scales: str  # (rows, 1)
    zero: str
    divisors: torch.Tensor | None  # (width,), by which the channels were divided first


class _Builder:
    def __init__(self) -> None:
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def constant(self, value: Any, dtype: type = np.float32) -> str:
        array = value.detach().float().cpu().numpy() if isinstance(value, torch.Tensor) else value
        self.constants.append(numpy_helper.from_array(np.asarray(array, dtype), f"c{len(self.constants)}"))
        return self.constants[-1].name

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        self.nodes.append(helper.make_node(kind, inputs, [f"n{len(self.nodes)}"], **attributes))
        return self.nodes[-1].output[0]

    def reshaped(self, tensor: str, *shape: int) -> str:
        return self.op("Reshape", tensor, self.constant(shape, np.int64))

    def quantized(
        self, rows: str, divisors: torch.Tensor | None = None, *, after_gelu: bool = False
    ) -> _Rows:
        """GELU has a floor, so nearly all codes can go to its positive values."""
        if divisors is not None:
            rows = self.op("Mul", rows, self.constant(1 / divisors))
        top = self.op("ReduceMax", rows, axes=[1])
        zero, least = (_GELU_ZERO, -_GELU_MINIMUM / _GELU_ZERO) if after_gelu else (128, 1e-8)
        if not after_gelu:
            top = self.op("Max", top, self.op("Neg", self.op("ReduceMin", rows, axes=[1])))
        scales = self.op("Max", self.op("Mul", top, self.constant(1 / (255 - zero))), self.constant(least))
        flat, zero_point = self.reshaped(scales, -1), self.constant(zero, np.uint8)
        zeros = self.op("Expand", zero_point, self.op("Shape", flat))
        return _Rows(self.op("QuantizeLinear", rows, flat, zeros, axis=0), scales, zero_point, divisors)

    def product(self, rows: _Rows, linear: torch.nn.Linear) -> str:
        """Without the bias, which the caller adds."""
        weight = linear.weight if rows.divisors is None else linear.weight * rows.divisors
        scales = weight.abs().amax(1, keepdim=True).clamp(min=1e-12) / WEIGHT_LIMIT
        codes = self.constant((weight / scales).round().T, np.int8)
        inputs = rows.codes, codes, self.constant(1), self.constant(scales.flatten()), rows.zero
        return self.op("Mul", self.op("MatMulIntegerToFloat", *inputs, domain=_RUNTIME), rows.scales)

    def joined(self, rows: _Rows, block: Join, residual: str) -> str:
        norm = block.LayerNorm
        projected = self.op("Add", self.product(rows, block.dense), self.constant(block.dense.bias))
        # The runtime's fused SkipLayerNormalization is not vectorized, and takes four times as long.
        summed = self.op("Add", projected, residual)
        constants = map(self.constant, (norm.weight, norm.bias))
        return self.op("LayerNormalization", summed, *constants, epsilon=norm.eps)

    def layer(self, states: str, layer: BertLayer, shape: str, width: int, divisors: Divisors) -> str:
        rows = self.quantized(states, divisors.attention)
        linears = layer.attention.self.values()
        roles = [self.op("Reshape", self.product(rows, linear), shape) for linear in linears]
        bias = self.constant(torch.cat([linear.bias for linear in linears]))
        attended = self.op("MultiHeadAttention", *roles, bias, domain=_RUNTIME, num_heads=layer.heads)
        states = self.joined(
            self.quantized(self.reshaped(attended, -1, width)), layer.attention.output, states
        )
        widened = self.product(self.quantized(states, divisors.feed_forward), layer.intermediate.dense)
        widened = self.op("BiasGelu", widened, self.constant(layer.intermediate.dense.bias), domain=_RUNTIME)
        return self.joined(self.quantized(widened, after_gelu=True), layer.output, states)


@torch.no_grad()
def int8_model(bert: Bert, mix: torch.Tensor) -> bytes:
    """Takes `embedded` (windows, length, width), with no padding, and `picks`, places among all its pieces.
    Gives the mix of all layers at those places.
    """
    graph, width = _Builder(), bert.config.hidden_size
    shape, states = graph.op("Shape", "embedded"), graph.reshaped("embedded", -1, width)
    shares = [graph.op("Mul", graph.op("Gather", states, "picks"), graph.constant(mix[0]))]
    found = channel_divisors(bert) if getattr(bert.config, "has_outliers", True) else repeat(Divisors())
    layers = zip(bert.encoder.layer, mix[1:], found, strict=False)
    for layer, share, divisors in layers:
        states = graph.layer(states, layer, shape, width, divisors)
        shares.append(graph.op("Mul", graph.op("Gather", states, "picks"), graph.constant(share)))
    inputs = [
        helper.make_tensor_value_info("embedded", TensorProto.FLOAT, ["windows", "length", width]),
        helper.make_tensor_value_info("picks", TensorProto.INT64, ["words"]),
    ]
    output = helper.make_tensor_value_info(graph.op("Sum", *shares), TensorProto.FLOAT, ["words", width])
    # Fixed, since a new onnx would write versions that an older runtime refuses.
    versions = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
    body = helper.make_graph(graph.nodes, "encoder", inputs, [output], graph.constants)
    return helper.make_model(body, opset_imports=versions, ir_version=8).SerializeToString()
