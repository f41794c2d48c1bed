"""Bring the `Painting` and `Link` nodes up to date with an active edition."""

from itertools import compress

from paragone.analysis.result import AnalysisArrays
from paragone.formats.uris import UriBuilder
from paragone.model.edition import Edition
from paragone.settings import Settings
from paragone.stores.graph.database import Database
from paragone.stores.graph.paintings import sync_painting_nodes, update_painting_nodes
from paragone_ingest.publishing.change_set import ChangeSet
from paragone_ingest.publishing.conversion import build_links
from paragone_ingest.publishing.painting_properties import (
    PaintingProperties,
    compute_graph_fingerprint,
)


def is_graph_current(edition: Edition, settings: Settings, changes: ChangeSet) -> bool:
    """Return whether the nodes of unchanged paintings have the same properties as in `edition`."""
    return edition.graph_fingerprint == compute_graph_fingerprint(settings, len(changes.paintings))


def sync_painting_graph(
    database: Database,
    settings: Settings,
    changes: ChangeSet,
    arrays: AnalysisArrays,
    lens: str,
    base_edition: Edition | None = None,
) -> None:
    """Write only `changes` if the nodes match `base_edition`; otherwise check every node."""
    uri_builder = UriBuilder.from_settings(settings)
    build_properties = PaintingProperties(uri_builder, arrays, lens).build_properties
    if base_edition and base_edition.settled and is_graph_current(base_edition, settings, changes):
        needs_sync = changes.previous_analysis.find_changed_links(arrays.links.rows)
        paintings = [*compress(changes.paintings, needs_sync)]
        links = build_links(arrays, needs_sync)
        update_painting_nodes(database, paintings, links, build_properties, changes.removed_ids)
    else:
        sync_painting_nodes(database, changes.paintings, build_links(arrays), build_properties)
