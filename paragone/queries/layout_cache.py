"""The coarse layouts of recently compared images, keyed by content."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from paragone.analysis.array_types import FloatArray
from paragone.analysis.layouts import build_layout
from paragone.cancellation import check_cancelled
from paragone.home import Home
from paragone.settings import Settings
from paragone.vision.image_loading import open_image
from paragone.vision.layout_encoding import encode_layout_tokens
from paragone.vision.thumbnails import get_thumbnail_path

_MAX_CACHED_LAYOUTS = 256
"""At 75 kB each."""


def create_layout_cache(home: Home, settings: Settings) -> Callable[[str], FloatArray]:
    """Return a function from an image's digest to the layout of its thumbnail."""

    @lru_cache(_MAX_CACHED_LAYOUTS)
    def encode_layout(digest: str) -> FloatArray:
        check_cancelled()
        image = open_image(get_thumbnail_path(home, digest))
        return build_layout(encode_layout_tokens(image, settings)).astype(np.float16)

    return lambda digest: encode_layout(digest).astype(np.float32)
