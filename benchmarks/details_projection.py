"""Fit the projection that ships with the patch encoder, from public-domain paintings.

    python -m benchmarks.details_projection IMAGE_DIRECTORY

Each painting is rendered twice, at different scales, in different media and perhaps mirrored, so
the patches that correspond are known without labels.
"""

import argparse
import math
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage

from benchmarks import details_synthesis as synthesis
from paragone.analysis.array_types import FloatArray, Mask
from paragone.analysis.details.grids import DESCRIPTOR_DIMENSION, PatchLabel
from paragone.analysis.details.projection import fit_label_projection, fit_matching_projection
from paragone.analysis.details.sampling import resample_box
from paragone.model.region import Region
from paragone.settings import Settings
from paragone.vision.encoders.dinov2.config import PATCH_SIZE
from paragone.vision.image_loading import open_image
from paragone.vision.patch_encoding import PROJECTION_FILE, encode_tokens

PAINTING_COUNT = 160
_GRID_SIDE = 24
_VIEW_SIZE = _GRID_SIDE * PATCH_SIZE, _GRID_SIDE * PATCH_SIZE
_FEATURELESS_GRADIENT = 0.045
"""Largest local gradient of a featureless patch, relative to the image's standard deviation."""
_LAYERS = {
    PatchLabel.LETTERING: synthesis.draw_lettering,
    PatchLabel.FRAME: synthesis.draw_frame,
    PatchLabel.COLOUR_CHART: synthesis.draw_colour_chart,
}


class Samples(NamedTuple):
    tokens: FloatArray
    paired_tokens: FloatArray
    """Tokens of the same points as `tokens`, in a wider view of the painting."""
    labels: Mask
    """One column per `PatchLabel`, for `tokens`."""


def sample_painting(image: Image.Image, random: np.random.Generator, settings: Settings) -> Samples:
    side = min(image.size) * random.uniform(0.7, 1)
    left, top = random.random(2) * (np.array(image.size) - side)
    scale = 0.45 ** random.random()
    x, y = random.random(2) * (1 - scale)
    corners = np.array([[0, 0, 1, 1], [x, y, x + scale, y + scale]]) * side + [left, top] * 2
    wide, close = (image.resize(_VIEW_SIZE, box=tuple(box)) for box in corners)
    is_mirrored = random.random() < 0.5
    if is_mirrored:
        close = close.transpose(Image.Transpose.FLIP_LEFT_RIGHT)

    labels = np.zeros((_GRID_SIDE, _GRID_SIDE, len(PatchLabel)), bool)
    labels[..., PatchLabel.FEATURELESS] = _find_featureless_patches(
        close, np.std(wide.convert("L"))
    )
    for label, draw_layer in _LAYERS.items():
        if random.random() < 0.25:
            layer = draw_layer(_VIEW_SIZE, random)
            close = synthesis.overlay_layer(close, layer)
            is_covered = np.asarray(layer.getchannel("A").reduce(PATCH_SIZE)) > 12
            labels[is_covered] = np.arange(len(PatchLabel)) == label

    wide_tokens, tokens = (
        encode_tokens(synthesis.change_medium(view, random), settings, _GRID_SIDE**2)
        for view in (wide, close)
    )
    paired = resample_box(wide_tokens, Region(x, y, scale, scale), (_GRID_SIDE, _GRID_SIDE))
    arrays = tokens, paired[:, ::-1] if is_mirrored else paired, labels
    return Samples(*(array.reshape(_GRID_SIDE**2, -1) for array in arrays))


def _find_featureless_patches(image: Image.Image, contrast: float) -> Mask:
    gradient = ndimage.gaussian_gradient_magnitude(np.asarray(image.convert("L"), np.float32), 1.5)
    local_gradient = ndimage.uniform_filter(gradient, 2 * PATCH_SIZE)
    centres = slice(PATCH_SIZE // 2, None, PATCH_SIZE)
    return np.asarray(local_gradient[centres, centres] < _FEATURELESS_GRADIENT * contrast)


def collect_samples(directory: Path, settings: Settings) -> Samples:
    paths = sorted(directory.rglob("*.jpg"))
    random = np.random.default_rng(0)
    samples = [
        sample_painting(open_image(path), random, settings)
        for path in paths[:: math.ceil(len(paths) / PAINTING_COUNT)]
    ]
    return Samples(*map(np.vstack, zip(*samples, strict=True)))


def fit_projection(samples: Samples) -> FloatArray:
    is_painting = ~samples.labels[:, list(_LAYERS)].any(axis=1)
    descriptor_columns = fit_matching_projection(
        samples.tokens[is_painting], samples.paired_tokens[is_painting], DESCRIPTOR_DIMENSION
    )
    label_columns = fit_label_projection(samples.tokens[::2], samples.labels[::2])
    return np.hstack([descriptor_columns, label_columns])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path, help="directory of uncropped JPEGs")
    samples = collect_samples(parser.parse_args().directory, Settings())
    np.save(str(PROJECTION_FILE), fit_projection(samples).astype(np.float16))


if __name__ == "__main__":
    main()
