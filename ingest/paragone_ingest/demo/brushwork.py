"""Render brush strokes over an underpainting in layers of decreasing width (Hertzmann, 1998)."""

from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw, ImageFilter
from scipy.ndimage import uniform_filter

from paragone_ingest.demo.canvas import Canvas, Field

_LAYERS = (1, 0, 2.4), (0.55, 4, 1.2), (0.3, 12, 0.5)
"""(fraction of the brush width, minimum edge strength, coverage) for each layer."""


@dataclass(frozen=True)
class Brush:
    width: float
    """Width of the broadest strokes, in pixels."""
    length: float
    """Stroke length as a multiple of `width`."""
    colour_jitter: float
    """Scale of the random colour offset per stroke, in 8-bit levels."""
    impasto: float
    """Strength of the relief shading."""
    smoothness: float
    """Blend weight of the underpainting, from 0 to 1."""


def render_strokes(canvas: Canvas, brush: Brush) -> Image.Image:
    underpainting = np.asarray(canvas.image, np.float32)
    angles, edges = _compute_stroke_directions(canvas)
    # Store the index of the last stroke over each pixel, so that shading is vectorized.
    stroke_indices = Image.new("I", canvas.image.size)
    layers: list[Field] = []
    for width_fraction, min_edge_strength, coverage in _LAYERS:
        width = brush.width * width_fraction
        count = int(edges.size * coverage / (width**2 * brush.length))
        x, y = canvas.rng.integers(canvas.image.size, size=(count, 2)).T
        x, y = (coordinates[edges[y, x] >= min_edge_strength] for coordinates in (x, y))
        angle = angles[y, x] + canvas.rng.normal(0, 0.13, len(x))
        half_length = width * brush.length / 2 * canvas.rng.uniform(0.6, 1.3, len(x))
        start = np.column_stack([x, y]).astype(float)
        backward, forward = (
            _trace_strokes(underpainting, angles, start, angle + angle_offset, half_length)
            for angle_offset in (np.pi, 0)
        )
        path = np.hstack([backward[:, ::-1], forward])
        draw = ImageDraw.Draw(stroke_indices)
        for stroke_index, line in enumerate(
            path.reshape(len(x), 8).tolist(), sum(map(len, layers))
        ):
            draw.line(line, stroke_index, max(2, round(width)))
        layers.append(np.column_stack([x, y, angle]))
    return _shade_strokes(
        canvas, brush, underpainting, np.vstack(layers), np.asarray(stroke_indices)
    )


def _compute_stroke_directions(canvas: Canvas) -> tuple[Field, Field]:
    """Return the stroke angle (along the nearest edge) and edge strength of each pixel."""
    small = np.asarray(canvas.image.reduce(2), np.float32)
    dy, dx = np.gradient(small, axis=(0, 1))
    mean = np.full(3, 1 / 3, np.float32)
    # Angles are doubled, so that opposite directions agree when they are averaged.
    cos, sin, energy = (
        uniform_filter(product @ mean, 5)
        for product in (dy * dy - dx * dx, -2 * dx * dy, dx * dx + dy * dy)
    )
    grain = 2 * canvas.stroke_angles[::2, ::2]
    angles = np.arctan2(sin + 25 * np.sin(grain), cos + 25 * np.cos(grain)) / 2
    rows, columns = np.ix_(np.arange(canvas.height) // 2, np.arange(canvas.width) // 2)
    return angles[rows, columns], np.sqrt(energy.clip(0))[rows, columns]


def _trace_strokes(
    underpainting: Field, angles: Field, position: Field, angle: Field, half_length: Field
) -> Field:
    """Return the next two points per stroke, following `angles` and slowing at colour edges."""
    max_position = np.array(underpainting.shape[1::-1]) - 1
    x, y = position.astype(int).T
    colour = underpainting[y, x]
    points = []
    for _ in range(2):
        step = np.column_stack([np.cos(angle), np.sin(angle)]) * half_length[:, None] / 2
        column, row = np.clip(position + step, 0, max_position).astype(int).T
        is_similar_colour = np.abs(underpainting[row, column] - colour).max(axis=1) < 45
        position = position + step * np.where(is_similar_colour, 1, 0.25)[:, None]
        angle = angle + np.sin(2 * (angles[row, column] - angle)) / 2
        points.append(position)
    return np.stack(points, axis=1)


def _shade_strokes(
    canvas: Canvas, brush: Brush, underpainting: Field, strokes: Field, stroke_indices: Field
) -> Image.Image:
    rng = canvas.rng
    x, y, angle = strokes.T.astype(np.float32)
    colour = underpainting[y.astype(int), x.astype(int)]
    jitter = rng.normal(0, 0.7, (len(x), 1)) + rng.normal(0, 0.55, (len(x), 3))
    colour += jitter * brush.colour_jitter * (0.25 + colour / 255)
    # Offset the stroke lookup by noise to roughen the stroke edges.
    rows = (
        (canvas.y + 0.5 + 1.6 * canvas.generate_noise(5, 5))
        .clip(0, canvas.height - 1)
        .astype(np.intp)
    )
    columns = (
        (canvas.x + 0.5 + 1.6 * canvas.generate_noise(5, 5))
        .clip(0, canvas.width - 1)
        .astype(np.intp)
    )
    stroke = stroke_indices.take(rows * canvas.width + columns).astype(np.intp)

    normal_offset = canvas.y * np.cos(angle)[stroke] - canvas.x * np.sin(angle)[stroke]
    bristle_noise = uniform_filter(rng.standard_normal(8192, np.float32), 7)
    bristles = bristle_noise.take((normal_offset * 4).astype(np.intp) + stroke * 131 & 8191)
    thickness = rng.random(len(x), np.float32)[stroke] + 0.8 * bristles
    relief = thickness - np.roll(thickness, (1, 1), axis=(0, 1))
    weave = np.sin(canvas.x * 2.1) * np.sin(canvas.y * 1.9)
    light = 1 + brush.impasto * (0.11 * relief + 0.05 * bristles) + 0.025 * weave

    painted = Image.fromarray(colour.clip(0, 255).astype(np.uint8).take(stroke, axis=0))
    underpainting_mask = np.where(stroke, brush.smoothness + 0.35 * bristles, 1).clip(0, 1) * 255
    painted.paste(canvas.image, mask=Image.fromarray(underpainting_mask.astype(np.uint8)))
    lit = (np.asarray(painted) * light[..., None]).clip(0, 255).astype(np.uint8)
    return Image.fromarray(lit).filter(ImageFilter.GaussianBlur(0.45))
