"""Summary counts of a collection, and notices about missing data."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from paragone.analysis.copies import COPY_THRESHOLD
from paragone.lenses import Lens
from paragone.model.graph import ResolvedArtist
from paragone.queries.view import CollectionView

LIFE_DATES_HINT = (
    "Supply life dates in a table with the columns name, born and died: "
    "`paragone ingest --artists FILE`."
)


@dataclass(frozen=True, kw_only=True)
class Overview:
    number: int
    created: datetime
    preset: str
    lenses: tuple[Lens, ...]
    default_lens: str
    copy_threshold: float
    paintings: int
    artists: int
    documented: int
    notices: list[str]


def get_overview(view: CollectionView) -> Overview:
    snapshot, artists = view.snapshot, view.listed_artists.values()
    return Overview(
        number=snapshot.edition.number,
        created=snapshot.edition.created,
        preset=snapshot.preset.name,
        lenses=snapshot.preset.lenses,
        default_lens=snapshot.preset.links,
        copy_threshold=COPY_THRESHOLD,
        paintings=int(view.index.is_visible.sum()),
        artists=len(artists),
        documented=len(snapshot.graph.documented),
        notices=build_notices(artists),
    )


def build_notices(artists: Collection[ResolvedArtist]) -> list[str]:
    messages = []
    if undated_count := sum(not artist.is_dated for artist in artists):
        messages.append(
            f"{undated_count} of {len(artists)} artists have no dates, "
            "so suggestions about them show "
            f"resemblance only, and may be chronologically impossible. {LIFE_DATES_HINT}"
        )
    if not artists:
        messages.append(
            "No painting has an artist, so there are no influences. Add the artists to the table "
            "that `paragone ingest DIRECTORY --draft-table` writes, then ingest again."
        )
    return messages
