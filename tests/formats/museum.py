"""A small museum catalog with namesakes, identifiers and documented influences."""

import csv
import shutil
from contextlib import contextmanager

from paragone import Collection
from paragone.home import Home
from paragone.progress import ignore_progress
from paragone_ingest.pipeline import run_ingest
from paragone_ingest.record_merge import IngestOptions

ULAN = "http://vocab.getty.edu/ulan/500000101"
WORKS = [
    ["id", "title", "artist", "artist dates", "ulan", "date", "accession", "collection", "Room"],
    [1, "Winter", "Pieter Varne", "1525-1569", "500000101", "1565", "1923.4", "Städel", "12"],
    [2, "Winter", "Pieter Varne", "1564-1638", "500000102", "c. 1610", "1923.5", "Städel", ""],
    [3, "Winter", "Zoë Müller", "1860-1930", "", "1899", "1950.1", "Städel", ""],
    [4, "=1+1 <b>", "Zoë Müller", "1860-1930", "", "1901–02", "1950.2", "", ""],
    [5, "A Feast", "Workshop of Zoë Müller", "", "", "", "1950.3", "", ""],
    [6, "", "Иван Орлов", "1870-1940", "", "1910", "", "", ""],
    [7, "A Lady", "British School", "", "", "19th century", "", "", ""],
]


def write_museum(directory, demo_folder):
    """Write the catalog to `directory`. It reuses the demo images, whose features are cached."""
    directory.mkdir()
    with (directory / "paintings.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow([*WORKS[0], "image"])
        for work, image_path in zip(
            WORKS[1:], sorted(demo_folder.glob("*/*.jpg"))[::8], strict=False
        ):
            shutil.copy(image_path, directory / f"picture {work[0]}.jpg")
            writer.writerow([*work, f"picture {work[0]}.jpg"])
    pairs = "artist,influenced by,source\nИван Орлов,Zoë Müller,Letters\n"
    (directory.parent / "influences.csv").write_text(pairs, encoding="utf-8")
    return IngestOptions(
        sources=[str(directory / "paintings.csv")], influences=directory.parent / "influences.csv"
    )


@contextmanager
def ingest_and_open(options, settings):
    report = run_ingest(options, settings, ignore_progress)
    assert not report.skipped
    with Collection(Home.open(settings.home), settings) as collection:
        yield collection
