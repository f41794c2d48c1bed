"""Scenes of the landscape lineage: ships, harbour, shore and fields."""

import numpy as np
from PIL import Image

from paragone_ingest.demo.canvas import Canvas, Field, Ramp, sample_ramp

_STORMY_SKIES = (
    "16242e 35505a 8a8664 dba659 fbe9b0",
    "1b1f33 4a4660 a86f5c eba35a fdeab8",
    "0f1c2b 24435a 5b8590 c2c9a8 fbf4d2",
)
_MORNING_SKIES = (
    "4f7fb0 86a9c8 d3bccb f6c9a2 fff0c4",
    "5a6aa8 9a94c4 e3a9ae f9c088 ffedb8",
    "3f86ad 7db8c8 c5dbd0 f7dcae fff6d8",
)
_WINDY_SKIES = (
    "121f52 1f4491 3f7dbd 9cc9d6 f6e796",
    "17506e 2a86a0 72bdb9 cfe5c3 fbeea0",
)
_FAR_HILLS = "4d5599 7c82bd c6a9c4"
_FIELDS = ("a8641c dda42c f6dc72", "2f6240 6c9c48 c9d067", "b8782a e8bc45 f9e9a0")
_FOLIAGE = "0b2024 17402f 3f7040 b3bd58"


def draw_ships_at_dusk(canvas: Canvas) -> None:
    horizon = canvas.height * canvas.rng.uniform(0.62, 0.72)
    sun_x = _draw_sky(canvas, canvas.choose_ramp(_STORMY_SKIES), horizon, cloud_strength=1)
    _draw_water(canvas, horizon, sun_x, "0b1a22 1f3d45", opacity=0.55)
    _draw_fleet(canvas, horizon, "3a2418 8a5630 e0b578")


def draw_harbour_morning(canvas: Canvas) -> None:
    horizon = canvas.height * canvas.rng.uniform(0.52, 0.62)
    sun_x = _draw_sky(canvas, canvas.choose_ramp(_MORNING_SKIES), horizon, cloud_strength=0.6)
    _draw_hill(canvas, horizon, 42, _FAR_HILLS)
    _draw_water(canvas, horizon, sun_x, "24577f 5fa3b0", opacity=0.5)
    _draw_fleet(
        canvas, horizon, canvas.choose_ramp(("8a7fa6 f0dcc4 fffaea", "7c2f2c d4693c f9c88c"))
    )


def draw_cypress_shore(canvas: Canvas) -> None:
    horizon = canvas.height * canvas.rng.uniform(0.42, 0.52)
    sun_x = _draw_sky(canvas, canvas.choose_ramp(_MORNING_SKIES), horizon, cloud_strength=0.5)
    _draw_hill(canvas, horizon, 60, _FAR_HILLS)
    _draw_water(canvas, horizon, sun_x, "1c4f94 3fa0b8", opacity=0.65)
    for _ in range(2):
        x, _ = canvas.sample_point(0.1, 0.9, 0, 0)
        _draw_boat(canvas, x, horizon + canvas.rng.uniform(25, 60), 55, "9a94c4 f6e8d0 ffffff")
    _draw_hill(canvas, canvas.height * 0.84, 50, _FIELDS[1])
    _draw_cypresses(canvas, _draw_hill(canvas, canvas.height * 0.95, 45, _FIELDS[0]), 0.55)


def draw_windy_fields(canvas: Canvas) -> None:
    horizon = canvas.height * canvas.rng.uniform(0.58, 0.68)
    ramp = canvas.choose_ramp(_WINDY_SKIES)
    wind = canvas.generate_noise(170, 120) + canvas.y / 170
    canvas.blend_ramp(ramp, 0.12 + 0.42 * canvas.y / horizon + 0.2 * np.sin(wind * 7))
    gradient_y, gradient_x = np.gradient(wind)
    canvas.stroke_angles[:] = np.arctan2(-gradient_x, gradient_y)
    for radius in (canvas.rng.uniform(60, 80), 30, 24, 20):
        x, y = canvas.sample_point(0.08, 0.92, 0.08, 0.4)
        distance = canvas.compute_distances(x, y) / radius
        canvas.blend_ramp("f2a71e fbd84a fdf3b4 b9dcc8 6aa8c4", distance, 4 * (1.1 - distance))
        tangent_angles = np.arctan2(canvas.x - x, y - canvas.y)
        np.copyto(canvas.stroke_angles, tangent_angles, where=distance < 1.3)
    _draw_hill(canvas, horizon, 60, "1f2f6e 3c5aa0 7c9cc8")
    for level, field in zip((0.08, 0.17), _FIELDS[::-1], strict=False):
        _draw_hill(canvas, horizon + level * canvas.height, 35, field)
    _draw_cypresses(canvas, _draw_hill(canvas, canvas.height * 0.94, 45, _FIELDS[0]), 0.7)


def _draw_sky(canvas: Canvas, ramp: Ramp, horizon: float, cloud_strength: float) -> float:
    """Draw the sky and return the x coordinate of the sun."""
    x, y = canvas.rng.uniform(0.2, 0.8) * canvas.width, horizon - canvas.rng.uniform(60, 130)
    distance = canvas.compute_distances(x, y, stretch=1.7)
    glow = 0.4 * canvas.y / horizon + 0.68 * np.exp(-distance / 190)
    cloud_noise = canvas.generate_noise(260, 90, octaves=5)
    thickness = (cloud_noise * 2.5).clip(0, 1) * (distance / 160).clip(0, 1)
    lit_edge = cloud_noise - np.roll(cloud_noise, -9, axis=0)
    lit_edge[-9:] = 0
    canvas.blend_ramp(
        ramp,
        glow + 0.08 + cloud_strength * thickness * (0.9 * lit_edge - 0.14) - 0.06 * cloud_noise,
    )
    canvas.blend_ramp("fffbe6", 0, (17 - canvas.compute_distances(x, y)) / 5)
    canvas.stroke_angles[:] = 0.3 * canvas.generate_noise(120, 80) - 0.12
    return x


def _draw_water(canvas: Canvas, horizon: float, sun_x: float, ramp: Ramp, opacity: float) -> None:
    top = int(horizon)
    proximity = ((canvas.y - top) / (canvas.height - top)).clip(0)
    ripples = canvas.generate_noise(46, 5, octaves=2)
    mirrored = (2 * top - canvas.y + ripples * (8 + 60 * proximity)).clip(0, top - 1).astype(int)
    reflection = np.asarray(canvas.image)[mirrored[top:], np.arange(canvas.width)]
    canvas.image.paste(Image.fromarray(reflection), (0, top))
    water_mask = canvas.y >= top
    canvas.blend_ramp(
        ramp,
        0.9 - proximity + 0.4 * ripples,
        water_mask * opacity * (0.6 + proximity + 0.5 * ripples),
    )
    path = np.exp(-(((canvas.x - sun_x) / (22 + 60 * proximity)) ** 2))
    canvas.blend_ramp("f6b45c fff3c8", ripples + 0.5, water_mask * path * (0.45 + 1.3 * ripples))
    canvas.stroke_angles[top:] = 0


def _draw_hill(canvas: Canvas, level: float, rise: float, ramp: Ramp) -> Field:
    """Draw a hill and return its skyline: one y coordinate per column."""
    x_fraction = canvas.x[0] / canvas.width
    waves = (np.sin(x_fraction * f + canvas.rng.uniform(0, 7)) / f for f in (3.5, 8, 15, 31))
    skyline = np.asarray(level - rise * (0.6 + 2.2 * sum(waves)))
    below = canvas.y - skyline
    canvas.blend_ramp(
        ramp, 0.75 - below / 170 + 0.35 * canvas.generate_noise(70, 20, octaves=3), below
    )
    np.copyto(canvas.stroke_angles, np.arctan(np.gradient(skyline)) - 0.25, where=below > 0)
    return skyline


def _draw_cypresses(canvas: Canvas, ground: Field, max_height: float) -> None:
    x = canvas.width * (0.5 + canvas.rng.choice([-1, 1]) * canvas.rng.uniform(0.16, 0.3))
    for height_fraction, x_offset in ((0.45, -62), (0.7, 44), (1, 0)):
        height = max_height * height_fraction * canvas.height
        outline = np.interp(np.linspace(0, 1, 26), (0, 0.3, 0.75, 0.93, 1), (0, 0.55, 1, 0.9, 0.4))
        outline *= height * canvas.rng.uniform(0.075, 0.105, len(outline))
        bottom_y = ground[int(x + x_offset)] + 26
        canvas.draw_ellipse(
            x + x_offset + 30, bottom_y - 3, 50 * height_fraction, 6, (40, 50, 90, 130)
        )
        canvas.draw_solid(x + x_offset, bottom_y, height, outline, _FOLIAGE)
        inside = (
            canvas.compute_distances(x + x_offset, bottom_y - height / 2, stretch=0.18) < height / 2
        )
        np.copyto(canvas.stroke_angles, np.pi / 2 + 0.4 * np.sin(canvas.y / 14), where=inside)


def _draw_fleet(canvas: Canvas, horizon: float, sail_ramp: Ramp) -> None:
    x_fractions = canvas.rng.permutation([0.16, 0.38, 0.62, 0.82]) + canvas.rng.normal(0, 0.03, 4)
    for x_fraction, proximity in zip(x_fractions, (0.06, 0.14, 0.28, 0.52), strict=True):
        waterline = horizon + proximity * (canvas.height - horizon)
        _draw_boat(
            canvas,
            x_fraction * canvas.width,
            waterline,
            24 + proximity * canvas.height * 0.75,
            sail_ramp,
        )


def _draw_boat(canvas: Canvas, x: float, y: float, mast_height: float, sail_ramp: Ramp) -> None:
    heading = canvas.rng.choice([-1, 1])

    def transform_points(*points: tuple[float, float]) -> list[tuple[float, float]]:
        return [(x + heading * mast_height * along, y - mast_height * up) for along, up in points]

    for down in np.arange(0.01, 0.6, 4 / mast_height):
        sway, half_width = canvas.rng.normal(0, 0.03), 0.3 - 0.42 * down
        colour = sample_ramp(sail_ramp, 0 if down < 0.12 else 0.55)
        canvas.draw.line(
            transform_points((sway - half_width, -down), (sway + half_width, -down)),
            (*colour, 120),
            3,
        )
    for scale, light in ((1, 0.45), (0.72, 0.65), (0.4, 0.85)):
        main = (0, 0.16), (0, 0.82), (-0.2 * scale, 1), (-0.33 * scale, 0.55), (-0.4 * scale, 0.18)
        canvas.draw.polygon(transform_points(*main), sample_ramp(sail_ramp, light))
        jib = (0.04, 0.86), (0.42, 0.16), (0.42 - 0.37 * scale, 0.2)
        canvas.draw.polygon(transform_points(*jib), sample_ramp(sail_ramp, 1.25 - light))
    canvas.draw.line(
        transform_points((0.015, 0.1), (0.015, 1.02)), (44, 30, 34), max(1, int(mast_height / 70))
    )
    hull = (-0.38, 0.11), (0, 0.085), (0.42, 0.14), (0.3, 0), (-0.32, 0)
    canvas.draw.polygon(transform_points(*hull), (38, 28, 36))
