"""Read a table of documented influences: influenced artist, influencer and source."""

import re
from pathlib import Path

from paragone.model.records import DocumentedPair, SkippedItem
from paragone_ingest.sources.columns import MappedTable
from paragone_ingest.sources.headings import parse_aliases

ALIASES = parse_aliases(
    {
        "influencer": "influencer, influenced by, influencer name, influencer id, "
        "influenced by name",
        "influenced": "influenced, influencee, influenced artist, influenced name, influenced id, "
        "influenced on",
        "artist": "artist, name, artist name, painter",
        "source": "source, sources, citation, reference",
    }
)


def read_influence_table(path: Path) -> tuple[list[DocumentedPair], list[SkippedItem]]:
    """Return the pairs and the skipped rows. An "artist" column fills the missing role."""
    columns = MappedTable(path, ALIASES)
    headings = columns.headings
    if sum(field in headings for field in ("influencer", "influenced", "artist")) < 2:
        raise columns.build_missing_column_error(
            "pair of influence columns", 'Use the headings "influenced" and "influencer".'
        )
    roles = [role if role in headings else "artist" for role in ("influenced", "influencer")]
    pairs: list[DocumentedPair] = []
    skipped: list[SkippedItem] = []
    for row in columns.table.iter_rows(skipped):
        cells = columns.get_cells(row)
        influenced, influencers = (_split_names(cells.get(role, "")) for role in roles)
        pairs += (
            DocumentedPair(
                influenced=influenced_name, influencer=influencer_name, source=cells.get("source")
            )
            for influenced_name in influenced
            for influencer_name in influencers
        )
        if not (influenced and influencers):
            skipped.append(
                SkippedItem(columns.table.describe_row(row), "The row must name two artists.")
            )
    return list(dict.fromkeys(pairs)), skipped


def _split_names(cell: str) -> list[str]:
    return [" ".join(name.split()) for name in re.split(r"[|;\n]", cell) if name.strip()]
