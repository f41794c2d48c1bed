"""A horse and rider that several demo painters borrow, so that there is a detail to discover."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageOps

from paragone.collection import Collection
from paragone_ingest.demo.canvas import Canvas

_SIDE = 400
_OUTLINE = "#1d140f"

# Shapes are drawn in order, on a 100 x 100 grid: (fill colour, x and y of each vertex).
_SHAPES = (
    ("#b9b0a0", "30 64 38 66 35 80 40 94 43 98 35 98 28 81"),
    ("#b9b0a0", "60 60 67 58 80 62 82 76 78 79 76 67 64 69"),
    ("#3a2a20", "21 50 12 50 5 59 3 76 9 85 11 70 15 60 21 57"),
    ("#f3eee2", "19 53 27 46 44 48 57 44 65 31 73 22 76 14 79 21 85 24 97 39 96 44 91 45 81 37 "
                "76 48 72 62 67 70 67 82 69 94 73 98 64 98 60 83 58 71 44 72 33 68 27 78 19 84 "
                "18 94 21 98 13 98 12 81 19 72 17 62"),
    ("#3a2a20", "54 44 58 32 66 23 75 18 73 26 66 34 61 45"),
    ("#e0a526", "33 47 55 45 56 62 35 64"),
    ("#b8211c", "43 21 30 22 13 17 18 28 11 36 27 39 40 43"),
    ("#20407e", "40 21 51 20 53 27 63 35 61 39 51 34 50 43 57 52 52 65 48 64 50 55 38 47"),
    ("#1d140f", "47 62 54 63 51 73 57 77 46 77"),
    ("#e6b48c", "42 11 51 10 53 16 50 21 43 20"),
    ("#2b2b2b", "35 12 41 9 43 3 51 3 53 8 59 9 47 13"),
    ("#e0a526", "44 5 37 1 29 4 37 5 42 9"),
    ("#1d140f", "82 27 85 27 85 30 82 30"),
    ("#7a1d14", "62 36 91 39 91 41 62 38"),
)  # fmt: skip


@dataclass(frozen=True)
class Placement:
    """The figure's top left corner as fractions of the canvas, and its side in pixels."""

    x: float
    y: float
    side: int
    mirrored: bool = False


PLACEMENTS = {
    "Anselm Roquevert/Varne.jpg": Placement(0.08, 0.50, 220),
    "Matteo Valdorsi/Calvera.jpg": Placement(0.60, 0.50, 190, mirrored=True),
    "Joris van Aldemeer/Lindmoor.jpg": Placement(0.30, 0.42, 260),
}
"""The paintings that show the figure, by image path, earliest first."""


def draw_rider(canvas: Canvas, placement: Placement) -> None:
    figure = Image.new("RGBA", (_SIDE, _SIDE))
    draw = ImageDraw.Draw(figure)
    for colour, vertices in _SHAPES:
        points = np.array(vertices.split(), float) * _SIDE / 100
        draw.polygon(points.tolist(), colour, _OUTLINE, width=3)
    figure = figure.resize((placement.side, placement.side), Image.Resampling.LANCZOS)
    if placement.mirrored:
        figure = ImageOps.mirror(figure)
    corner = round(placement.x * canvas.width), round(placement.y * canvas.height)
    canvas.image.paste(figure, corner, figure)


def find_mirrored_pair(collection: Collection) -> tuple[str, str] | None:
    """Return the ids of the earliest painting with the figure, and of the one that mirrors it."""
    ids_by_path = {
        "/".join(Path(painting.picture.path).parts[-2:]): painting.id
        for painting in collection.paintings(first=None)
    }
    mirrored_path = next(path for path, placement in PLACEMENTS.items() if placement.mirrored)
    source_id, mirrored_id = ids_by_path.get(next(iter(PLACEMENTS))), ids_by_path.get(mirrored_path)
    return (source_id, mirrored_id) if source_id and mirrored_id else None
