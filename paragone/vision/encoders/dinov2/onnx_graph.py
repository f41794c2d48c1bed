"""Build DINOv2 as an ONNX model from the published weights, without torch."""

import numpy as np
from onnx import TensorProto, helper

from paragone.vision.encoders.dinov2.config import (
    BLOCK_COUNT,
    PATCH_SIZE,
    PIXEL_MEAN,
    PIXEL_STD,
    TOKEN_WIDTH,
)
from paragone.vision.encoders.onnx_builder import Block, Layer, OnnxGraphBuilder, TensorLoader


def build_patch_graph(get_tensor: TensorLoader) -> bytes:
    """Serialize a model from one image's flattened `patches` and `positions` to its `tokens`."""
    builder = OnnxGraphBuilder(TOKEN_WIDTH, "Gelu", tiled_attention=True)
    x, offset = builder.add_patch_embedding(
        "patches", get_tensor("patch_embed.proj.weight"), PIXEL_MEAN, PIXEL_STD
    )
    bias = (offset + get_tensor("patch_embed.proj.bias")).astype(np.float32)
    x = builder.add_node("Add", builder.add_node("Add", x, bias), "positions")
    class_token = get_tensor("cls_token") + get_tensor("pos_embed")[:, :1]
    x = builder.add_node("Concat", class_token, x, axis=1)
    x = builder.add_node("MatMul", x, builder.rotation)
    for block in range(BLOCK_COUNT):
        x = builder.add_block(x, _read_block(get_tensor, f"blocks.{block}"))
    x = builder.add_node(
        "LayerNormalization", builder.slice_tokens(x, 1, None), np.ones(TOKEN_WIDTH, np.float32)
    )
    inputs = [
        helper.make_tensor_value_info("patches", TensorProto.UINT8, [1, "n", 3 * PATCH_SIZE**2]),
        helper.make_tensor_value_info("positions", TensorProto.FLOAT, [1, "n", TOKEN_WIDTH]),
    ]
    tokens = builder.add_node("MatMul", x, builder.rotation.T)
    return builder.serialize_model(inputs, {"tokens": tokens})


def _read_block(get_tensor: TensorLoader, name: str) -> Block:
    def read_layer(layer: str, layer_scale: str | None = None) -> Layer:
        weight, bias = Layer.from_checkpoint(get_tensor, f"{name}.{layer}.")
        gain = get_tensor(f"{name}.{layer_scale}.gamma") if layer_scale else 1
        return Layer(weight * gain, bias * gain)

    return Block(
        read_layer("norm1"),
        read_layer("attn.qkv"),
        read_layer("attn.proj", "ls1"),
        read_layer("norm2"),
        read_layer("mlp.fc1"),
        read_layer("mlp.fc2", "ls2"),
    )
