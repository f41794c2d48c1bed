"""Scenes of the still-life lineage: fruit, two bouquets and a garden."""

import numpy as np

from paragone_ingest.demo.canvas import Canvas, Ramp, sample_ramp

_DARK_WALL = "0b0907 1f1810 4a3c24"
_LIGHT_WALLS = ("2f6a70 6fa8a0 c4dcc0", "46598f 8c9cc8 dcd8e4", "b07a3a e0b866 f6e8b4")
_FRUIT = (
    "2a0806 7c1610 c43c1c e88c3c ffe8c0",
    "331404 9a4408 e8841a f9b440 fff0c0",
    "262006 7c6a10 d4b428 f4dc5c fffad8",
    "161c08 46561a 94a038 d0cc6c fbf8d0",
)
_GRAPES = ("0c0612 2c1430 5c3058 a080a4 f0e4f0", "1a1c08 565c1c a4a848 dcdc8c ffffe8")
_VESSELS = (
    "060a1c 12245c 2c50a0 7c9cd0 ffffff",
    "1a0c06 5c2a12 a85c28 dc9c54 fff0c8",
    "22201c 6c685c bcb49c e8e0c8 ffffff",
)
_PETALS = (
    "5c0c14 c0242a f0644a",
    "9c3454 e88498 fcdcd8",
    "9c8c78 e8dcc4 fffcf0",
    "a8480c f09c1c fcdc5c",
    "28286c 5c64b8 b0b4ec",
)
_LEAVES = "0e2014 2c5028 6c9444 c0cc74"


def draw_fruit_and_jug(canvas: Canvas) -> None:
    table_y = _draw_room(canvas, _DARK_WALL, "1c1008 5c3c1c 9c7440")
    x, _ = canvas.sample_point(0.35, 0.65, 0, 0)
    _draw_vessel(canvas, x, table_y + 22, canvas.height * canvas.rng.uniform(0.48, 0.58))
    _draw_fruit(canvas, table_y, 6)


def draw_night_bouquet(canvas: Canvas) -> None:
    table_y = _draw_room(canvas, _DARK_WALL, "1c1008 5c3c1c 9c7440")
    _draw_bouquet(canvas, table_y, 20)
    _draw_fruit(canvas, table_y, 3)


def draw_day_bouquet(canvas: Canvas) -> None:
    table_y = _draw_room(canvas, canvas.choose_ramp(_LIGHT_WALLS), "7c7498 d8ccc4 fcf4e0")
    _draw_bouquet(canvas, table_y, 34)
    for _ in range(2):
        x, _ = canvas.sample_point(0.1, 0.9, 0, 0)
        _draw_flower(canvas, x, table_y + 45, 26, canvas.choose_ramp(_PETALS))


def draw_flower_garden(canvas: Canvas) -> None:
    proximity = canvas.y / canvas.height
    canvas.blend_ramp(
        _LEAVES, 0.85 - 0.55 * proximity + 0.3 * canvas.generate_noise(50, 70, octaves=3)
    )
    canvas.blend_ramp(
        _LIGHT_WALLS[0],
        0.9 - proximity,
        2 - 9 * proximity + canvas.generate_noise(40, 60, octaves=2),
    )
    canvas.stroke_angles[:] = np.pi / 2 + 0.5 * canvas.generate_noise(40, 60)
    petal_ramps = [
        canvas.choose_ramp(_PETALS[:4]),
        canvas.choose_ramp(_PETALS),
        _PETALS[2],
        canvas.choose_ramp(_PETALS),
    ]
    ramp_noise = canvas.generate_noise(170, 110)
    for depth in np.sort(canvas.rng.random(130) ** 1.5):
        x, y = canvas.sample_point(0, 1, 0.14 + 0.82 * depth, 0.14 + 0.82 * depth)
        size = (7 + 30 * depth) * canvas.rng.uniform(0.7, 1.2)
        _draw_leaf(canvas, x, y + size, canvas.rng.uniform(0, np.pi), 2 * size)
        _draw_flower(
            canvas, x, y, size, petal_ramps[int(ramp_noise[int(y), int(x)] * 3 % len(petal_ramps))]
        )


def _draw_room(canvas: Canvas, wall: Ramp, top: Ramp) -> float:
    """Draw the wall and the table; return the y coordinate of the table's far edge."""
    table_y = canvas.height * canvas.rng.uniform(0.72, 0.77)
    light = canvas.compute_distances(*canvas.sample_point(0.15, 0.85, 0.25, 0.5)) / canvas.width
    canvas.blend_ramp(wall, 0.95 - 1.1 * light + 0.12 * canvas.generate_noise(120, 120, octaves=3))
    shine = 1.05 - canvas.compute_distances(canvas.width * 0.4, table_y + 60) / canvas.width * 1.1
    edge = canvas.y > canvas.height * 0.93
    canvas.blend_ramp(
        top, shine - 0.5 * edge + 0.12 * canvas.generate_noise(160, 9), canvas.y - table_y
    )
    canvas.stroke_angles[: int(table_y)] = (0.6 * canvas.generate_noise(70, 70) - 1)[: int(table_y)]
    return table_y


def _draw_shadow(canvas: Canvas, x: float, bottom_y: float, radius: float) -> None:
    for spread in (1.5, 1.2, 0.9):
        canvas.draw_ellipse(
            x + radius * 0.5, bottom_y - 5, radius * spread, radius * spread / 4, (16, 8, 20, 70)
        )


def _draw_vessel(canvas: Canvas, x: float, bottom_y: float, height: float) -> None:
    outlines = (
        (0.2, 0.14, 0.13, 0.2, 0.33, 0.38, 0.37, 0.3, 0.19, 0.21),
        (0.22, 0.17, 0.26, 0.36, 0.38, 0.35, 0.3, 0.24, 0.19, 0.2),
    )
    outline = np.array(outlines[canvas.rng.integers(len(outlines))]) * height
    ramp = canvas.choose_ramp(_VESSELS)
    _draw_shadow(canvas, x, bottom_y, height * 0.3)
    handle = x + 0.04 * height, bottom_y - 0.9 * height, x + 0.48 * height, bottom_y - 0.42 * height
    canvas.draw.arc(handle, -130, 80, sample_ramp(ramp, 0.4), int(height / 18))
    canvas.draw_solid(x, bottom_y, height, outline, ramp)
    canvas.draw_ellipse(x, bottom_y - height, outline[0], height / 28, sample_ramp(ramp, 0.7))
    canvas.draw_ellipse(
        x, bottom_y - height, outline[0] * 0.85, height / 45, sample_ramp(ramp, 0.05)
    )


def _draw_fruit(canvas: Canvas, table_y: float, count: int) -> None:
    depth = canvas.height * 0.92 - table_y
    x_positions = canvas.rng.permutation(np.linspace(0.16, 0.84, count + 1)) * canvas.width
    for x, proximity in zip(x_positions[1:], np.linspace(0.5, 0.95, count), strict=True):
        radius, bottom_y = canvas.rng.uniform(30, 42), table_y + proximity * depth
        _draw_shadow(canvas, x, bottom_y, radius)
        canvas.draw_ball(
            x, bottom_y, radius, canvas.choose_ramp(_FRUIT), canvas.rng.uniform(0.88, 1)
        )
        canvas.draw_ellipse(x + 4, bottom_y - 1.55 * radius, 4, 2.5, (50, 30, 12, 200))
        _draw_leaf(canvas, x + 4, bottom_y - 1.6 * radius, canvas.rng.uniform(-2.8, -0.3), radius)
    grapes = canvas.choose_ramp(_GRAPES)
    _draw_shadow(canvas, x_positions[0], table_y + depth, 40)
    for height_fraction in np.sort(canvas.rng.random(34))[::-1]:
        x = x_positions[0] + canvas.rng.uniform(-52, 52) * (1.1 - height_fraction)
        canvas.draw_ball(x, table_y + depth - 52 * height_fraction, 11, grapes)


def _draw_bouquet(canvas: Canvas, table_y: float, count: int) -> None:
    rng = canvas.rng
    x, height = canvas.width * rng.uniform(0.45, 0.55), canvas.height * 0.3
    rim_y = table_y + 36 - height
    _draw_vessel(canvas, x, table_y + 36, height)
    petal_ramps = [*rng.choice(_PETALS, 3, replace=False), _PETALS[2]]
    # The golden angle spreads the flowers evenly without lining them up.
    angle = np.arange(count) * 2.4 + rng.uniform(0, 7)
    radial_offset = np.sqrt(np.linspace(1, 0.02, count))
    xs = x + radial_offset * np.cos(angle) * canvas.width * 0.32 + rng.normal(0, 9, count)
    ys = rim_y * (0.6 + 0.4 * radial_offset * np.sin(angle)) + rng.normal(0, 9, count)
    for end in zip(xs, ys, strict=True):
        canvas.draw.line([(x, rim_y), end], sample_ramp(_LEAVES, rng.uniform(0.2, 0.6)), 3)
        for _ in range(3):
            outward = np.arctan2(end[1] - rim_y * 0.7, end[0] - x) + rng.normal(0, 0.9)
            _draw_leaf(canvas, *end, outward, rng.uniform(45, 80))
    for flower_x, flower_y, distance in zip(xs, ys, radial_offset, strict=True):
        _draw_flower(
            canvas,
            flower_x,
            flower_y,
            rng.uniform(36, 48) - 17 * distance,
            canvas.choose_ramp(petal_ramps),
        )


def _draw_flower(canvas: Canvas, x: float, y: float, radius: float, ramp: Ramp) -> None:
    rng = canvas.rng
    tilt = rng.uniform(0.7, 1)
    for ring, petals in ((1, 9), (0.72, 7), (0.45, 5)):
        for angle in np.linspace(0, 2 * np.pi, petals, endpoint=False) + rng.uniform(0, 1):
            light = 0.3 + 0.35 * ring - 0.25 * np.cos(angle - 0.8) + rng.normal(0, 0.09)
            for offset_fraction, size, light_offset in ((0.62, 0.42, 0.12), (0.5, 0.33, -0.14)):
                radial_offset, size = radius * ring * offset_fraction, radius * ring * size
                centre = x + radial_offset * np.cos(angle), y + radial_offset * np.sin(angle) * tilt
                canvas.draw_ellipse(
                    *centre, size, size * tilt, sample_ramp(ramp, light + light_offset)
                )
    centre_colour = (236, 180, 48) if rng.random() < 0.6 else (48, 24, 24)
    canvas.draw_ellipse(x, y, radius * 0.15, radius * 0.15 * tilt, centre_colour)


def _draw_leaf(canvas: Canvas, x: float, y: float, angle: float, length: float) -> None:
    along = np.linspace(0, 1, 7)
    light = canvas.rng.uniform(0.15, 0.6)
    for side in (-1, 1):
        edge = (along + 0.2j * side * np.sin(np.pi * along)) * length * np.exp(1j * angle)
        colour = sample_ramp(_LEAVES, light + 0.09 * side)
        canvas.draw.polygon([(x + point.real, y + point.imag) for point in edge], colour)
