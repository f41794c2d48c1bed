"""Scenes of the abstract lineage: hill town, patchwork town, patchwork suns and orbits."""

from itertools import pairwise, product

import numpy as np

from paragone_ingest.demo.canvas import Canvas, Colour, Ramp, parse_ramp, sample_ramp

_EARTH_RAMP = "8c3a22 c4622c e09a44 ecc880 f4e6c4 9aa478 4c7470"
_SATURATED_RAMPS = (
    "1c2858 2c5c8c 4c9494 e8d8a8 f0b038 dc6430 a42c34 542448",
    "14343c 2c6c64 8cac74 f4e4b4 f0a848 d8543c 8c3050 302c60",
)
_NIGHT_RAMPS = ("0a0c1c 16204c 2c4480", "120a18 38142c 742c38", "06141a 103840 2c6868")


def draw_hill_town(canvas: Canvas) -> None:
    sky = canvas.choose_ramp(("2c5878 6c9ca8 ecd8a8", "44406c b07c7c f4c884"))
    canvas.blend_ramp(sky, canvas.y / canvas.height * 1.7 + 0.15 * canvas.generate_noise(90, 60))
    canvas.stroke_angles[:] = -1
    canvas.draw_ellipse(*canvas.sample_point(0.12, 0.88, 0.1, 0.16), 36, 36, (244, 196, 92))
    summit = canvas.rng.uniform(0.3, 0.7) * canvas.width
    for row in range(7):
        x = -canvas.rng.uniform(0, 40)
        while x < canvas.width:
            width = canvas.rng.uniform(42, 70) + 5 * row
            top = canvas.height * (0.27 + 0.115 * row) + abs(x - summit) * (0.4 - 0.05 * row)
            tower = 55 * (canvas.rng.random() < 0.12)
            _draw_house(canvas, x, top - tower + canvas.rng.normal(0, 10), width)
            x += width * canvas.rng.uniform(1, 1.3)


def draw_patchwork_town(canvas: Canvas) -> None:
    ramp = canvas.choose_ramp((_EARTH_RAMP, *_SATURATED_RAMPS))
    canvas.blend_ramp(canvas.choose_ramp(_NIGHT_RAMPS), 0.8 + 0.3 * canvas.generate_noise(90, 90))
    canvas.draw_ellipse(*canvas.sample_point(0.15, 0.85, 0.11, 0.15), 44, 44, (236, 140, 52))
    for left, right in pairwise(_sample_boundaries(canvas, canvas.width, 11)):
        floors = _sample_boundaries(canvas, canvas.height, 10)[canvas.rng.integers(3, 6) :]
        gable = (left, floors[0]), ((left + right) / 2, floors[0] - 52), (right, floors[0])
        canvas.draw.polygon(gable, sample_ramp(_EARTH_RAMP, canvas.rng.uniform(0.1, 0.5)))
        for top, bottom in pairwise(floors):
            _draw_patch(canvas, (left, top, right, bottom), ramp)
            if canvas.rng.random() < 0.3:
                _draw_doorway(canvas, (left + right) / 2, bottom, (right - left) / 5)


def draw_patchwork_suns(canvas: Canvas) -> None:
    ramp = canvas.choose_ramp(_SATURATED_RAMPS)
    columns = pairwise(_sample_boundaries(canvas, canvas.width, 8))
    rows = pairwise(_sample_boundaries(canvas, canvas.height, 7))
    for (left, right), (top, bottom) in product(columns, rows):
        _draw_patch(canvas, (left, top, right, bottom), ramp)
    for radius, x_fraction in zip(
        (150, 105, 70), canvas.rng.permutation([0.25, 0.5, 0.75]), strict=True
    ):
        _draw_disc(
            canvas,
            *canvas.sample_point(x_fraction, x_fraction, 0.2, 0.8),
            radius,
            ramp,
            sector_count=4,
        )


def draw_orbits(canvas: Canvas) -> None:
    ramp = canvas.choose_ramp(_SATURATED_RAMPS)
    x, y = canvas.sample_point(0.35, 0.65, 0.38, 0.6)
    distance = canvas.compute_distances(x, y)
    canvas.blend_ramp(
        canvas.choose_ramp(_NIGHT_RAMPS),
        1.3 - distance / 330 + 0.2 * canvas.generate_noise(110, 110, octaves=3),
    )
    canvas.stroke_angles[:] = np.arctan2(canvas.x - x, y - canvas.y)
    _draw_disc(canvas, x, y, canvas.rng.uniform(120, 150), ramp, sector_count=2)
    for orbit in (175, 225, 285):
        canvas.draw.circle((x, y), orbit, outline=(236, 208, 140, 190), width=2)
        for angle in canvas.rng.uniform(0, 7) + np.array([0, 1.9, 4.1]):
            position = x + orbit * np.cos(angle), y + orbit * np.sin(angle)
            _draw_disc(canvas, *position, canvas.rng.uniform(14, 54), ramp, sector_count=1)


def _sample_boundaries(canvas: Canvas, length: int, count: int) -> list[float]:
    ends = np.cumsum(canvas.rng.uniform(0.6, 1.4, count))
    return [0, *(ends / ends[-1] * length)]


def _choose_colour(canvas: Canvas, ramp: Ramp) -> Colour:
    return tuple(canvas.rng.choice(parse_ramp(ramp)).tolist())


def _draw_house(canvas: Canvas, x: float, top: float, width: float) -> None:
    corner, right, wall_height = x + width * 0.64, x + width * 1.1, canvas.height
    canvas.draw.rectangle(
        (x, top, corner, top + wall_height), sample_ramp(_EARTH_RAMP, canvas.rng.uniform(0.3, 0.72))
    )
    side = (corner, top), (right, top - 8), (right, top + wall_height), (corner, top + wall_height)
    canvas.draw.polygon(side, sample_ramp("4c5468 7c6c70 a87450", canvas.rng.random()))
    ridge = x + width * 0.32, top - width * 0.36
    canvas.draw.polygon([(x, top + 1), ridge, (corner, top + 1)], sample_ramp(_EARTH_RAMP, 0.55))
    roof = ridge, (right - width * 0.3, ridge[1] - 8), (right + 3, top - 6), (corner, top + 2)
    canvas.draw.polygon(roof, sample_ramp(_EARTH_RAMP, canvas.rng.uniform(0, 0.2)))
    _draw_doorway(canvas, x + width * 0.32, top + 32, width / 11)
    if canvas.rng.random() < 0.25:
        canvas.draw_ball(right, top + 70, 20, "10241c 2c5038 7c9458", aspect_ratio=1.7)


def _draw_doorway(canvas: Canvas, x: float, bottom_y: float, half_width: float) -> None:
    box = x - half_width, bottom_y - 3.4 * half_width, x + half_width, bottom_y
    canvas.draw.rounded_rectangle(
        box, half_width - 1, (44, 32, 48), corners=(True, True, False, False)
    )


def _draw_patch(canvas: Canvas, box: tuple[float, float, float, float], ramp: Ramp) -> None:
    left, top, right, bottom = box
    canvas.draw.rectangle(box, sample_ramp(ramp, canvas.rng.random()))
    if canvas.rng.random() < 0.35:
        canvas.draw.polygon(
            [(left, bottom), (right, top), (right, bottom)], _choose_colour(canvas, ramp)
        )
    canvas.stroke_angles[int(top) : int(bottom), int(left) : int(right)] = canvas.rng.choice(
        [0, np.pi / 2]
    )


def _draw_disc(
    canvas: Canvas, x: float, y: float, radius: float, ramp: Ramp, sector_count: int
) -> None:
    start = canvas.rng.choice([0, 30, 90])
    for ring in np.linspace(radius, 0, 2 + int(radius / 32), endpoint=False):
        for begin, end in pairwise(np.linspace(start, start + 360, sector_count + 1)):
            box = x - ring, y - ring, x + ring, y + ring
            canvas.draw.pieslice(box, begin, end, _choose_colour(canvas, ramp))
    tangent_angles = np.arctan2(canvas.x - x, y - canvas.y)
    np.copyto(canvas.stroke_angles, tangent_angles, where=canvas.compute_distances(x, y) < radius)
