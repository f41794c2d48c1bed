"""Castellano et al.'s human evaluation: visual links shown without artist, title or date."""

import hashlib
import random
from pathlib import Path

from paragone.analysis.array_types import MISSING_INDEX
from paragone.errors import InputError
from paragone.formats.csv_writer import write_csv
from paragone.home import write_atomically
from paragone.queries.view import CollectionView
from paragone_ingest.evaluation.html import render_template
from paragone_ingest.evaluation.votes import ANSWER_COLUMN, CODE_LETTERS, LINK_COLUMN

SAMPLE_SIZE = 100
PAGE_FILE, ANSWERS_FILE, KEY_FILE = "links.html", "answers.csv", "key.csv"
_KEY_COLUMNS = (
    LINK_COLUMN,
    "painting",
    "title",
    "artist",
    "linked painting",
    "its title",
    "its artist",
)


def write_rating_sheet(view: CollectionView, output_directory: Path, seed: int = 0) -> int:
    """Write the rating page, a blank answer sheet and the key; return the number of links."""
    for name in (PAGE_FILE, ANSWERS_FILE, KEY_FILE):
        if (output_directory / name).exists():
            raise InputError(
                f"{output_directory / name} already exists and may be in use. "
                "Choose another directory."
            )
    links = _sample_links(view, seed)
    if not links:
        raise InputError("There are no links to judge. They need works by at least two artists.")
    paintings = view.load_paintings(id for link in links for id in link)
    code = _compute_sample_code(links)
    pairs_by_label = {
        f"{code}-{number:03}": [paintings[id] for id in link]
        for number, link in enumerate(links, 1)
    }
    write_atomically(
        output_directory / PAGE_FILE,
        render_template(
            "sheet.html", links=pairs_by_label, answers=ANSWERS_FILE, column=ANSWER_COLUMN
        ),
    )
    write_csv(
        output_directory / ANSWERS_FILE,
        (LINK_COLUMN, ANSWER_COLUMN, "note"),
        ((label, "", "") for label in pairs_by_label),
    )
    key_rows = (
        [label, *(cell for p in pair for cell in (p.id, p.title, p.artist and p.artist.name))]
        for label, pair in pairs_by_label.items()
    )
    write_csv(output_directory / KEY_FILE, _KEY_COLUMNS, key_rows)
    return len(links)


def _sample_links(view: CollectionView, seed: int) -> list[tuple[str, str]]:
    """Sample paintings at random, each with its first link. Mutual links are deduplicated."""
    summaries, is_visible = view.index.summaries, view.index.is_visible
    first_links = view.snapshot.arrays.links.rows[:, 0].tolist()
    links = [
        (summaries[row].id, summaries[linked].id)
        for row, linked in enumerate(first_links)
        if linked != MISSING_INDEX and is_visible[row] and is_visible[linked]
    ]
    random.Random(seed).shuffle(links)
    return list({frozenset(link): link for link in links}.values())[:SAMPLE_SIZE]


def _compute_sample_code(links: list[tuple[str, str]]) -> str:
    """Return a four-letter hash of `links` that identifies the sheets of this sample."""
    digest = hashlib.sha256(repr(links).encode()).digest()
    return "".join(CODE_LETTERS[byte % len(CODE_LETTERS)] for byte in digest[:4])
