"""Convert a painting or an uploaded image to patch grids."""

from functools import lru_cache
from pathlib import Path

from PIL.Image import Image

from paragone.analysis.details import Grid, quantize_grid
from paragone.detail_index.grid_cache import GridCache
from paragone.home import Home
from paragone.model.records import ImageInfo
from paragone.queries.view import CollectionView
from paragone.settings import Settings
from paragone.vision.image_loading import open_image
from paragone.vision.patch_encoding import PATCH_ENCODING_SIDE, encode_patch_pyramid
from paragone.vision.thumbnails import open_stored_image

ImageInput = str | Path | bytes
"""A `str` is a painting id; a `Path` or `bytes` is an image."""

_MAX_CACHED_PYRAMIDS = 64
"""At under 100 kB each."""


def load_grids(view: CollectionView, source: ImageInput) -> list[Grid]:
    """Return a painting's cached grid, or else encode the image at several scales."""
    if isinstance(source, str):
        painting = view.load_paintings([view.get_summary(source).id])[source]
        cache = GridCache(painting.home)
        if cache.has_grid(painting.picture.digest):
            return [cache.read_grid(painting.picture.digest)]
        return [*_encode_stored_image(painting.home, painting.picture, view.snapshot.settings)]
    return _encode_image(open_image(source, min_side=PATCH_ENCODING_SIDE), view.snapshot.settings)


@lru_cache(_MAX_CACHED_PYRAMIDS)
def _encode_stored_image(home: Home, picture: ImageInfo, settings: Settings) -> list[Grid]:
    """Cached, since a comparison is often followed by its figure or by another of one painting."""
    return _encode_image(open_stored_image(home, picture, PATCH_ENCODING_SIDE), settings)


def _encode_image(image: Image, settings: Settings) -> list[Grid]:
    return [quantize_grid(level) for level in encode_patch_pyramid(image, settings)]
