"""Image encoders, one per module. The registry is in `paragone.vision.encoding`."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from paragone.settings import Settings

Matrix = NDArray[np.float32]
Pixels = NDArray[np.uint8]
"""A batch of RGB images with shape (image_count, height, width, 3)."""
Network = Callable[[Pixels], dict[str, Matrix]]
"""Maps a batch to one matrix per feature name, with one row per image. Must be thread-safe."""


@dataclass(frozen=True, eq=False)
class Encoder:
    features: dict[str, int]
    """Dimension of each feature produced by one forward pass, by feature name."""
    definition: str
    """Identifies the weights and preprocessing. Changing it invalidates cached features."""
    side: int
    load: Callable[[Settings], Network]
    load_text: Callable[[Settings], Callable[[str], Matrix]] | None = None
    """Loads a function that maps a sentence to the space of the encoder's first feature."""

    def preprocess_image(self, image: Image.Image) -> Pixels:
        """Resize `image` to a square without cropping, which would remove parts of wide works."""
        square = image.resize((self.side, self.side), Image.Resampling.BICUBIC, reducing_gap=3)
        return np.asarray(square)
