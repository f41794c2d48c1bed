"""The few demo paintings whose details the tests index, and where their shared figure is."""

from pathlib import Path

import paragone
from paragone import Region
from paragone.progress import ignore_progress
from paragone_ingest.demo.borrowed_figure import PLACEMENTS
from paragone_ingest.details.indexer import DetailIndexer

UNRELATED_IMAGES = (
    "Inés Carvallar/Varne.jpg",
    "Odile Marchesne/Varne.jpg",
    "Noor Halvesand/Varne.jpg",
)
INDEXED_IMAGES = (*PLACEMENTS, *UNRELATED_IMAGES)


def get_image_name(painting):
    return "/".join(Path(painting.picture.path).parts[-2:])


def find_paintings(collection, image_names):
    painting_by_name = {get_image_name(p): p for p in collection.paintings(first=None)}
    return [painting_by_name[name] for name in image_names]


def index_sample_details(home):
    """Index only `INDEXED_IMAGES` in the demo's `home`. All of it would take over a minute."""
    with paragone.open(home) as collection:
        snapshot = collection.view.snapshot
        rows = (snapshot.row_by_id[p.id] for p in find_paintings(collection, INDEXED_IMAGES))
        indexer = DetailIndexer(collection.database, collection.settings, ignore_progress)
        indexer.update_index(snapshot.edition.number, [*map(snapshot.records.read_painting, rows)])


def get_rider_box(painting):
    placement, image = PLACEMENTS[get_image_name(painting)], painting.picture
    width, height = placement.side / image.width, placement.side / image.height
    return Region(placement.x, placement.y, width, height)


def compute_iou(one, other):
    width = min(one.x + one.width, other.x + other.width) - max(one.x, other.x)
    height = min(one.y + one.height, other.y + other.height) - max(one.y, other.y)
    overlap = max(width, 0) * max(height, 0)
    return overlap / (one.width * one.height + other.width * other.height - overlap)


def is_on_rider(painting, box):
    return (
        get_image_name(painting) in PLACEMENTS and compute_iou(box, get_rider_box(painting)) > 0.3
    )
