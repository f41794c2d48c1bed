"""Search input types and their conversion to query vectors."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from paragone.errors import InputError
from paragone.model.region import Region
from paragone.queries.view import CollectionView
from paragone.vision.encoding import ENCODING_SIDE, encode_images, encode_text
from paragone.vision.image_loading import open_image

Vector = NDArray[np.float32]

_MAX_REGION_SOURCE_SIDE = 2048


@dataclass(frozen=True)
class Sentence:
    """A description in English, such as "a ship in a storm"."""

    text: str


@dataclass(frozen=True)
class Taste:
    """The ids of the paintings that a user liked and disliked."""

    liked: tuple[str, ...]
    disliked: tuple[str, ...] = ()


SearchInput = str | Path | bytes | Sentence | Taste
"""A `str` is a painting id; a `Path` or `bytes` is an image."""


def embed_sentence(view: CollectionView, sentence: Sentence) -> Vector:
    if not sentence.text.strip():
        raise InputError("The search text is empty. Describe a painting in a few words.")
    preset, settings = view.snapshot.preset, view.snapshot.settings
    vector: Vector = encode_text([sentence.text], preset.text_feature, settings)[0]
    return vector


def embed_image(
    view: CollectionView, source: str | Path | bytes, region: Region | None, lens: str
) -> Vector:
    if isinstance(source, str):
        view.get_summary(source)
        if region is None:
            return view.snapshot.get_vector(lens, source)
        source = view.load_paintings([source])[source].image(_MAX_REGION_SOURCE_SIDE)
    projection = view.snapshot.arrays.projections[lens]
    image = _crop_region(source, region) if region else open_image(source, min_side=ENCODING_SIDE)
    features = encode_images([image], projection.features, view.snapshot.settings)
    vector: Vector = projection.transform(features)[0]
    return vector


def validate_region(region: Region) -> None:
    x, y, width, height = region
    if not (0 <= x < x + width <= 1.0001 and 0 <= y < y + height <= 1.0001):
        raise InputError(
            f"`region` must lie inside the image; got {tuple(region)}. "
            "Pass x, y, width and height as fractions of the image, from 0 to 1."
        )


def _crop_region(source: Path | bytes, region: Region) -> Image.Image:
    validate_region(region)
    x, y, width, height = region
    min_side = min(ENCODING_SIDE / min(width, height), _MAX_REGION_SOURCE_SIDE)
    image = open_image(source, min_side=round(min_side))
    left, top = int(x * image.width), int(y * image.height)
    right, bottom = round((x + width) * image.width), round((y + height) * image.height)
    return image.crop((left, top, max(right, left + 1), max(bottom, top + 1)))
