"""Build a transformer (CLIP or DINOv2) as an 8-bit quantized ONNX graph.

Naive quantization degrades these models, because a few outlier channels of the residual stream
dominate the 256-level range. An orthogonal rotation of the stream spreads the outliers over all
channels. The rotation is folded into the adjacent weights, so it has no runtime cost and is a no-op
in exact arithmetic. No quantization range is computed per batch, so an image's features do not
depend on the other images in its batch.
"""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

Array = NDArray[Any]
TensorLoader = Callable[[str], Array]

_HEAD_WIDTH = 64
# CPUs without VNNI accumulate pairs of products in 16 bits. Weights within ±64 cannot overflow;
# rotated weights within ±100 almost never do. One model therefore works on all CPUs.
_SAFE_LEVELS = 64
_LEVELS = 100
_NORMED_SCALE = 4 / 127
"""Normalized, rotated tokens are about standard normal, so 256 levels only need to cover ±4."""


class Layer(NamedTuple):
    """Parameters of a layer norm, or of a linear layer with `weight` of shape (inputs, outputs)."""

    weight: Array
    bias: Array

    @classmethod
    def from_checkpoint(cls, get_tensor: TensorLoader, prefix: str) -> Layer:
        """Read the torch parameters named `prefix` + "weight" and `prefix` + "bias"."""
        return cls(get_tensor(f"{prefix}weight").T, get_tensor(f"{prefix}bias"))


class Block(NamedTuple):
    """Parameters of a pre-norm transformer block."""

    attention_norm: Layer
    query_key_value: Layer
    attention_output: Layer
    mlp_norm: Layer
    mlp_input: Layer
    mlp_output: Layer


class OnnxGraphBuilder:
    """Incrementally builds an ONNX graph. Methods take and return ONNX value names.

    `tiled_attention` selects ONNX Runtime's flash attention kernel, for long sequences.
    """

    def __init__(
        self,
        width: int,
        activation: Literal["Gelu", "QuickGelu"],
        *,
        tiled_attention: bool = False,
    ) -> None:
        self.width = width
        self.rotation = _build_rotation(width)
        self._activation = activation
        self._tiled_attention = tiled_attention
        self._graph = onnx.GraphProto(name="transformer")

    def add_block(
        self, x: str, block: Block, *, causal: bool = False, first_token_only: bool = False
    ) -> str:
        """Add a transformer block. `first_token_only` computes only the class token's output."""
        weights, biases = (np.split(values, 3, axis=-1) for values in block.query_key_value)
        query_input = normed = self.add_layer_norm(x)
        if first_token_only:
            x, query_input = self.slice_tokens(x, 0, 1), self.slice_tokens(normed, 0, 1)
        query, key, value = (
            self.add_normed_linear(source, block.attention_norm, weight, bias)
            for source, weight, bias in zip(
                (query_input, normed, normed), weights, biases, strict=True
            )
        )
        attended = self._add_attention(query, key, value, causal=causal)
        x = self.add_residual_linear(x, attended, block.attention_output, zero_point=128)
        hidden = self.add_normed_linear(self.add_layer_norm(x), block.mlp_norm, *block.mlp_input)
        hidden = self.add_node(self._activation, hidden, domain="com.microsoft")
        # GELU outputs are rarely negative, so a low zero point favours the positive range.
        return self.add_residual_linear(x, hidden, block.mlp_output, zero_point=16)

    def _add_attention(self, *inputs: str, causal: bool) -> str:
        head_count = self.width // _HEAD_WIDTH
        if self._tiled_attention:
            return self.add_node(
                "MultiHeadAttention",
                *inputs,
                domain="com.microsoft",
                num_heads=head_count,
                unidirectional=causal,
            )
        return self.add_node(
            "Attention", *inputs, q_num_heads=head_count, kv_num_heads=head_count, is_causal=causal
        )

    def add_layer_norm(self, x: str) -> str:
        """Add a layer norm without gain or shift, quantized to 8 bits."""
        x = self.add_node("LayerNormalization", x, np.ones(self.width, np.float32))
        return self.add_node(
            "QuantizeLinear", x, np.array(_NORMED_SCALE, np.float32), np.array(128, np.uint8)
        )

    def add_normed_linear(
        self, normed: str, norm: Layer, weight: Array, bias: Array | float
    ) -> str:
        """Add a linear layer with the inverse rotation and the norm's gain and shift folded in."""
        gain, shift = norm
        folded = self.rotation.T @ (gain[:, None] * weight)
        return self.add_quantized_matmul(normed, _NORMED_SCALE, 128, folded, shift @ weight + bias)

    def add_residual_linear(self, residual: str, x: str, layer: Layer, zero_point: int) -> str:
        """Add a linear layer to `residual`, quantizing `x` per token since its range varies."""
        weight, bias = layer
        x = self.add_reshape(x, -1, len(weight))
        negative_scale, positive_scale = (
            self.add_node(
                "Div",
                self.add_node(reduce_operator, x, np.array([1]), keepdims=0),
                np.array(level_count, np.float32),
            )
            for reduce_operator, level_count in (
                ("ReduceMin", -zero_point),
                ("ReduceMax", 255 - zero_point),
            )
        )
        scale = self.add_node("Max", negative_scale, positive_scale)
        zero_points = self.add_node(
            "Expand", np.array(zero_point, np.uint8), self.add_node("Shape", scale)
        )
        x = self.add_node("QuantizeLinear", x, scale, zero_points, axis=0)
        x = self.add_quantized_matmul(x, 1, zero_point, weight @ self.rotation)
        x = self.add_node("Mul", x, self.add_reshape(scale, -1, 1))
        x = self.add_node("Reshape", x, self.add_node("Shape", residual))
        return self.add_node("Add", residual, self.add_node("Add", x, bias @ self.rotation))

    def add_quantized_matmul(
        self,
        x: str,
        scale: float,
        zero_point: int,
        weight: Array,
        *bias: Array,
        levels: int = _LEVELS,
    ) -> str:
        """Add `(x - zero_point) * scale @ weight + bias` for 8-bit `x`."""
        quantized, weight_scales = _quantize_weights(weight, levels)
        quantization_inputs = (
            np.array(scale, np.float32),
            weight_scales,
            np.array(zero_point, np.uint8),
            "",
        )
        return self.add_node(
            "MatMulIntegerToFloat",
            x,
            quantized,
            *quantization_inputs,
            *bias,
            domain="com.microsoft",
        )

    def add_compensated_matmul(self, x: str, scale: float, weight: Array) -> str:
        """Add a matmul plus a second that corrects its rounding; the first layer needs this."""
        quantized, weight_scales = _quantize_weights(weight, _SAFE_LEVELS)
        parts = weight, weight - quantized * weight_scales
        return self.add_node(
            "Add",
            *(self.add_quantized_matmul(x, scale, 128, w, levels=_SAFE_LEVELS) for w in parts),
        )

    def add_patch_embedding(
        self, patches: str, kernel: Array, mean: Sequence[float], std: Sequence[float]
    ) -> tuple[str, Array]:
        """Apply a torch convolution `kernel` to flattened uint8 `patches`, standardizing them.

        Returns the product and the constant offset that the caller must add to it.
        """
        kernel = kernel.transpose(2, 3, 1, 0) / np.c_[list(std)]
        offset = np.einsum("c,yxcn->n", 128 / 255 - np.array(mean), kernel)
        return self.add_compensated_matmul(patches, 1 / 255, kernel.reshape(-1, self.width)), offset

    def slice_tokens(self, x: str, start: int, stop: int | None) -> str:
        return self.add_node(
            "Slice", x, np.array([start]), np.array([stop or 2**31]), np.array([1])
        )

    def add_reshape(self, x: str, *shape: int) -> str:
        return self.add_node("Reshape", x, np.array(shape))

    def add_node(self, operator: str, *inputs: str | Array, **attributes: Any) -> str:
        output = f"{operator}{len(self._graph.node)}"
        names = [x if isinstance(x, str) else f"{output}.{i}" for i, x in enumerate(inputs)]
        self._graph.initializer.extend(
            numpy_helper.from_array(x, name)
            for name, x in zip(names, inputs, strict=True)
            if not isinstance(x, str)
        )
        self._graph.node.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def serialize_model(
        self, inputs: Sequence[onnx.ValueInfoProto], outputs: dict[str, str]
    ) -> bytes:
        self._graph.input.extend(inputs)
        for name, value in outputs.items():
            self._graph.node.append(helper.make_node("Identity", [value], [name]))
            self._graph.output.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, None))
        operators = [helper.make_opsetid("", 23), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(self._graph, opset_imports=operators, ir_version=11)
        return bytes(model.SerializeToString())


def _quantize_weights(weight: Array, levels: int) -> tuple[Array, Array]:
    """Return `weight` as integers in [-levels, levels], and the scale of each column."""
    weight_scales = (np.abs(weight).max(axis=0) / levels).astype(np.float32)
    return np.rint(weight / weight_scales).astype(np.int8), weight_scales


def _build_rotation(width: int) -> Array:
    """Return a random rotation about the axis (1, ..., 1), which commutes with layer norm."""
    columns = np.random.default_rng(0).standard_normal((2, width, width))
    columns[:, :, 0] = 1
    left_basis, right_basis = np.linalg.qr(columns).Q
    return np.asarray(left_basis @ right_basis.T, np.float32)
