"""Generate twelve synthetic painters in three lineages; each pupil resembles their teacher."""

import csv
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from joblib import cpu_count

from paragone_ingest.demo import abstractions, landscapes, still_lifes
from paragone_ingest.demo.borrowed_figure import PLACEMENTS, draw_rider
from paragone_ingest.demo.brushwork import Brush, render_strokes
from paragone_ingest.demo.canvas import Canvas

_LANDSCAPE_SIZES = (640, 480), (640, 440), (640, 520), (640, 410)
_PORTRAIT_SIZES = (500, 640), (540, 640), (480, 640)
_SQUARE_SIZES = (600, 600), (640, 540), (540, 640)
_PLACE_NAMES = (
    "Varne",
    "Osterby",
    "Saint-Aure",
    "Calvera",
    "Lindmoor",
    "Port Ennis",
    "Tessaly",
    "Morvay",
)


@dataclass(frozen=True)
class Painter:
    name: str
    born: int
    died: int
    nationality: str
    style: str
    title_template: str
    """Format string with one placeholder for a place name."""
    draw_scene: Callable[[Canvas], None]
    sizes: tuple[tuple[int, int], ...]
    brush: Brush


# The lineages overlap in time, so that dates alone cannot predict influence.
_SCHOOLS = (
    (
        Painter(
            "Edmund Harrowgate", 1791, 1858, "British", "Romanticism", "Ships off {}, Dusk",
            landscapes.draw_ships_at_dusk, _LANDSCAPE_SIZES, Brush(11, 4, 5, 0.5, 0.6),
        ),
        Painter(
            "Célestine Aubrac", 1822, 1891, "French", "Impressionism", "Morning Sails, {}",
            landscapes.draw_harbour_morning, _LANDSCAPE_SIZES, Brush(8, 3, 12, 0.9, 0.25),
        ),
        Painter(
            "Matteo Valdorsi", 1851, 1919, "Italian", "Impressionism", "The Shore at {}",
            landscapes.draw_cypress_shore, _LANDSCAPE_SIZES, Brush(7, 2.2, 19, 1, 0.12),
        ),
        Painter(
            "Joris van Aldemeer", 1880, 1947, "Dutch", "Expressionism", "Wind over {}",
            landscapes.draw_windy_fields, _LANDSCAPE_SIZES, Brush(6, 5, 21, 1.4, 0.05),
        ),
    ),
    (
        Painter(
            "Inés Carvallar", 1786, 1851, "Spanish", "Realism", "Fruit and a Jug from {}",
            still_lifes.draw_fruit_and_jug, _LANDSCAPE_SIZES, Brush(10, 3, 5, 0.5, 0.65),
        ),
        Painter(
            "Liesbeth Oudewinter", 1817, 1886, "Belgian", "Realism", "Evening Bouquet, {}",
            still_lifes.draw_night_bouquet, _PORTRAIT_SIZES, Brush(9, 3, 7, 0.6, 0.55),
        ),
        Painter(
            "Odile Marchesne", 1846, 1922, "French", "Impressionism", "Flowers from {}",
            still_lifes.draw_day_bouquet, _PORTRAIT_SIZES, Brush(11, 2.6, 12, 1.1, 0.25),
        ),
        Painter(
            "Signe Lindqvarn", 1876, 1953, "Swedish", "Expressionism", "The Garden at {}",
            still_lifes.draw_flower_garden, _SQUARE_SIZES, Brush(9, 3, 17, 1.2, 0.2),
        ),
    ),
    (
        Painter(
            "Anselm Roquevert", 1812, 1884, "Swiss", "Realism", "The Roofs of {}",
            abstractions.draw_hill_town, _LANDSCAPE_SIZES, Brush(11, 2.6, 11, 0.9, 0.35),
        ),
        Painter(
            "Tamás Verödy", 1842, 1915, "Hungarian", "Expressionism", "{} by Night",
            abstractions.draw_patchwork_town, _SQUARE_SIZES, Brush(11, 2.6, 12, 0.9, 0.35),
        ),
        Painter(
            "Zofia Brzezwan", 1871, 1944, "Polish", "Abstraction", "Three Suns over {}",
            abstractions.draw_patchwork_suns, _SQUARE_SIZES, Brush(11, 3, 12, 1, 0.35),
        ),
        Painter(
            "Noor Halvesand", 1899, 1978, "Norwegian", "Abstraction", "Orbits ({})",
            abstractions.draw_orbits, _SQUARE_SIZES, Brush(9, 4, 12, 1, 0.4),
        ),
    ),
)  # fmt: skip

LINEAGES = tuple(tuple(painter.name for painter in school) for school in _SCHOOLS)
"""The ground-truth chains of influence, each ordered from first teacher to last pupil."""


def generate_collection(output_directory: Path) -> None:
    """Write one image directory per painter, `paintings.csv` and `artists.csv`."""
    painters = [painter for school in _SCHOOLS for painter in school]
    # Drawing strokes holds the GIL.
    with ProcessPoolExecutor(min(cpu_count(), len(painters))) as pool:
        generate = partial(_generate_paintings, _PLACE_NAMES, output_directory)
        rows_by_painter = list(pool.map(generate, painters))
    _write_table(
        output_directory / "artists.csv",
        ("name", "born", "died", "style", "nationality"),
        ((p.name, p.born, p.died, p.style, p.nationality) for p in painters),
    )
    _write_table(
        output_directory / "paintings.csv",
        ("image", "artist", "title", "date", "style"),
        (row for painter_rows in rows_by_painter for row in painter_rows),
    )


def _generate_paintings(
    place_names: Iterable[str], output_directory: Path, painter: Painter
) -> list[tuple[object, ...]]:
    (output_directory / painter.name).mkdir(parents=True, exist_ok=True)
    rows: list[tuple[object, ...]] = []
    for index, place_name in enumerate(place_names):
        rng = np.random.default_rng([painter.born, index])
        canvas = Canvas(*painter.sizes[index % len(painter.sizes)], rng)
        painter.draw_scene(canvas)
        image = f"{painter.name}/{place_name}.jpg"
        if placement := PLACEMENTS.get(image):
            draw_rider(canvas, placement)
        render_strokes(canvas, painter.brush).save(output_directory / image, quality=90)
        year = painter.born + 24 + 4 * index + rng.integers(3)
        rows.append(
            (image, painter.name, painter.title_template.format(place_name), year, painter.style)
        )
    return rows


def _write_table(path: Path, header: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
