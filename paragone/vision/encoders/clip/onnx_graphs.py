"""Build CLIP's image and text encoders as ONNX models from the published weights, without torch."""

import numpy as np
from onnx import TensorProto, helper

from paragone.vision.encoders.clip.config import (
    BLOCK_COUNT,
    IMAGE_SIDE,
    PATCH_SIZE,
    PIXEL_MEAN,
    PIXEL_STD,
    STYLE_BLOCK,
)
from paragone.vision.encoders.onnx_builder import Block, Layer, OnnxGraphBuilder, TensorLoader


def build_image_graph(get_tensor: TensorLoader) -> bytes:
    """Serialize a model with input `pixels` and outputs `subject` and `patches` (for `style`)."""
    builder = OnnxGraphBuilder(768, "QuickGelu")
    x = _embed_patches(builder, get_tensor)
    x = builder.add_node(
        "LayerNormalization", x, *Layer.from_checkpoint(get_tensor, "visual.ln_pre.")
    )
    x = builder.add_node("MatMul", x, builder.rotation)
    for block in range(BLOCK_COUNT):
        parameters = _read_block(get_tensor, f"visual.transformer.resblocks.{block}")
        x = builder.add_block(x, parameters, first_token_only=block == BLOCK_COUNT - 1)
        if block + 1 == STYLE_BLOCK:
            patches = builder.add_node(
                "MatMul", builder.slice_tokens(x, 1, None), builder.rotation.T
            )
    subject = builder.add_normed_linear(
        builder.add_layer_norm(x),
        Layer.from_checkpoint(get_tensor, "visual.ln_post."),
        get_tensor("visual.proj"),
        0,
    )
    pixels = helper.make_tensor_value_info(
        "pixels", TensorProto.UINT8, ["batch", IMAGE_SIDE, IMAGE_SIDE, 3]
    )
    return builder.serialize_model([pixels], {"subject": subject, "patches": patches})


def build_text_graph(get_tensor: TensorLoader) -> bytes:
    """Serialize a model with input `tokens` (one sentence) and output `subject`."""
    builder = OnnxGraphBuilder(512, "QuickGelu")
    x = builder.add_node(
        "Gather", get_tensor("token_embedding.weight").astype(np.float16), "tokens"
    )
    x = builder.add_node("Cast", x, to=TensorProto.FLOAT)
    length = builder.add_node("Shape", "tokens", start=1)
    position_embeddings = builder.add_node(
        "Slice", get_tensor("positional_embedding"), np.array([0]), length
    )
    x = builder.add_node(
        "MatMul", builder.add_node("Add", x, position_embeddings), builder.rotation
    )
    for block in range(BLOCK_COUNT):
        parameters = _read_block(get_tensor, f"transformer.resblocks.{block}")
        x = builder.add_block(x, parameters, causal=True)
    last_token = builder.add_layer_norm(builder.slice_tokens(x, -1, None))
    subject = builder.add_normed_linear(
        last_token, Layer.from_checkpoint(get_tensor, "ln_final."), get_tensor("text_projection"), 0
    )
    tokens = helper.make_tensor_value_info("tokens", TensorProto.INT64, [1, "length"])
    return builder.serialize_model([tokens], {"subject": subject})


def _read_block(get_tensor: TensorLoader, name: str) -> Block:
    layers = "ln_1.", "attn.in_proj_", "attn.out_proj.", "ln_2.", "mlp.c_fc.", "mlp.c_proj."
    return Block(*(Layer.from_checkpoint(get_tensor, f"{name}.{layer}") for layer in layers))


def _embed_patches(builder: OnnxGraphBuilder, get_tensor: TensorLoader) -> str:
    grid = IMAGE_SIDE // PATCH_SIZE
    x = builder.add_reshape("pixels", 0, grid, PATCH_SIZE, grid, PATCH_SIZE * 3)
    x = builder.add_reshape(
        builder.add_node("Transpose", x, perm=[0, 1, 3, 2, 4]), 0, grid * grid, -1
    )
    x, offset = builder.add_patch_embedding(
        x, get_tensor("visual.conv1.weight"), PIXEL_MEAN, PIXEL_STD
    )
    position_embeddings = get_tensor("visual.positional_embedding").copy()
    position_embeddings[0] += get_tensor("visual.class_embedding")
    position_embeddings[1:] += offset
    return builder.add_node(
        "Add", builder.add_node("Pad", x, np.array([0, 1, 0, 0, 0, 0])), position_embeddings
    )
