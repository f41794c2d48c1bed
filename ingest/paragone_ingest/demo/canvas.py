"""Drawing primitives for the underpainting, over which `brushwork` renders strokes."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageColor, ImageDraw

Field = NDArray[np.floating[Any]]
"""One float per pixel."""
Ramp = str
"""A colour gradient: space-separated hex colours, interpolated from position 0 to 1."""
Colour = tuple[int, ...]


def parse_ramp(ramp: Ramp) -> list[Colour]:
    return [ImageColor.getrgb(f"#{code}") for code in ramp.split()]


@cache
def _build_lookup_table(ramp: Ramp) -> NDArray[np.uint8]:
    stops = np.array(parse_ramp(ramp))
    position = np.linspace(0, len(stops) - 1, 256)
    return np.column_stack(
        [np.interp(position, range(len(stops)), band) for band in stops.T]
    ).astype(np.uint8)


def sample_ramp_array(ramp: Ramp, position: ArrayLike) -> NDArray[np.uint8]:
    return np.asarray(
        _build_lookup_table(ramp).take((np.clip(position, 0, 1) * 255).astype(np.uint8), axis=0)
    )


def sample_ramp(ramp: Ramp, position: float) -> Colour:
    return tuple(_build_lookup_table(ramp)[int(min(max(position, 0), 1) * 255)].tolist())


class Canvas:
    """An image to draw on. Coordinates are in pixels; `rng` is the only source of randomness."""

    def __init__(self, width: int, height: int, rng: np.random.Generator) -> None:
        self.width, self.height, self.rng = width, height, rng
        self.image = Image.new("RGB", (width, height))
        self.draw = ImageDraw.Draw(self.image, "RGBA")
        self.x = np.arange(width, dtype=np.float32)[None, :]
        self.y = np.arange(height, dtype=np.float32)[:, None]
        self.stroke_angles = np.zeros((height, width), np.float32)
        """Stroke angle of each pixel, used where there is no edge to follow."""

    def generate_noise(self, scale_x: float, scale_y: float, octaves: int = 1) -> Field:
        """Return smooth noise, mostly in [-1, 1], with `scale_x` by `scale_y` pixel features."""
        total = Image.new("F", (1, 1))
        for octave in range(octaves):
            rows = int(self.height / scale_y * 2**octave) + 2
            columns = int(self.width / scale_x * 2**octave) + 2
            coarser = np.asarray(total.resize((columns, rows), Image.Resampling.BICUBIC))
            finer = self.rng.standard_normal((rows, columns), np.float32) * 0.5 * 0.55**octave
            total = Image.fromarray(coarser + finer)
        return np.asarray(total.resize(self.image.size, Image.Resampling.BILINEAR))

    def compute_distances(self, x: float, y: float, stretch: float = 1) -> Field:
        squares: Field = ((self.x - float(x)) / stretch) ** 2 + (self.y - float(y)) ** 2
        return np.sqrt(squares)

    def blend_ramp(self, ramp: Ramp, position: ArrayLike, opacity: ArrayLike = 1) -> None:
        """Blend the colour of `ramp` at each pixel's `position` into the image with `opacity`."""
        shape = self.height, self.width
        layer = Image.fromarray(sample_ramp_array(ramp, np.broadcast_to(position, shape)))
        mask = (np.clip(np.broadcast_to(opacity, shape), 0, 1) * 255).astype(np.uint8)
        self.image.paste(layer, mask=Image.fromarray(mask))

    def draw_ellipse(
        self, x: float, y: float, radius_x: float, radius_y: float, colour: Colour
    ) -> None:
        self.draw.ellipse((x - radius_x, y - radius_y, x + radius_x, y + radius_y), colour)

    def draw_solid(
        self, x: float, bottom_y: float, height: float, radii: ArrayLike, ramp: Ramp
    ) -> None:
        """Draw a solid of revolution with `radii` from top to bottom, lit from the upper left."""
        profile = Image.fromarray(np.array(radii, np.float32)[:, None])
        radius = np.asarray(profile.resize((1, int(height)), Image.Resampling.BICUBIC)).clip(0.1)
        max_radius = int(radius.max()) + 1
        normal_x = np.arange(-max_radius, max_radius + 1) / radius
        slope = np.gradient(radius, axis=0)
        normal_z = np.sqrt(np.clip(1 - normal_x**2, 0, 1))
        light = (0.66 * normal_z - 0.55 * normal_x + 0.5 * slope) / np.sqrt(1 + slope**2)
        layer = sample_ramp_array(ramp, 0.2 + 0.55 * light + 0.25 * light.clip(0) ** 24)
        corner = int(x) - max_radius, int(bottom_y - height)
        self.image.paste(Image.fromarray(layer), corner, Image.fromarray(np.abs(normal_x) < 1))

    def draw_ball(
        self, x: float, bottom_y: float, radius: float, ramp: Ramp, aspect_ratio: float = 1
    ) -> None:
        outline = radius * np.sqrt(1 - np.linspace(-0.98, 0.98, 40) ** 2)
        self.draw_solid(x, bottom_y, 2 * radius * aspect_ratio, outline, ramp)

    def choose_ramp(self, ramps: Sequence[Ramp]) -> Ramp:
        return ramps[int(self.rng.integers(len(ramps)))]

    def sample_point(
        self, left: float, right: float, top: float, bottom: float
    ) -> tuple[float, float]:
        """Return a random point within bounds given as fractions of the width and height."""
        return self.rng.uniform(left, right) * self.width, self.rng.uniform(
            top, bottom
        ) * self.height
