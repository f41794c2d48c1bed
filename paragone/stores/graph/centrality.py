"""Centralities and communities of the resemblance graph, from GDS."""

import secrets
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from paragone.model.graph import CentralityScores, Resemblance
from paragone.stores.graph.database import Database

MAX_BETWEENNESS_SAMPLE_SIZE = 4000
"""Above this artist count, betweenness is estimated from a sample of source nodes."""


def compute_centrality(
    database: Database,
    artist_ids: Sequence[str],
    resemblances: Sequence[Resemblance],
    *,
    per_component: bool,
    max_sample_size: int = MAX_BETWEENNESS_SAMPLE_SIZE,
) -> dict[str, CentralityScores]:
    """Return each artist's scores, normalised per component or over the whole graph.

    The graph is projected from integer indices, so it is scored before it is visible to readers.
    """
    if not resemblances:
        uniform_rank = 1 / max(len(artist_ids), 1)
        return {
            id: CentralityScores(page_rank=uniform_rank, community=index)
            for index, id in enumerate(artist_ids)
        }

    index_by_id = {id: index for index, id in enumerate(artist_ids)}
    node_rows = [(index, None) for index in index_by_id.values()]
    edges = [(index_by_id[edge.one], index_by_id[edge.other]) for edge in resemblances]
    # The name is unique, because Neo4j may still be running the statement of a killed ingest.
    prefix = f"paragone-{database.home.id}"
    graph_name = f"{prefix}-{secrets.token_hex(4)}"
    sample_size = min(len(artist_ids), max_sample_size)
    parameters = {"wholeGraph": not per_component, "samplingSize": sample_size}

    def run_algorithm(name: str) -> NDArray[np.float64]:
        rows = database.run_statement(f"gds/{name}", graphName=graph_name, **parameters)
        return np.array([score for [score] in rows])

    for [stale_name] in database.run_statement("gds/list", prefix=prefix):
        database.run_statement("gds/drop", graphName=stale_name)
    database.run_statement("gds/project", graphName=graph_name, edges=[*node_rows, *edges])
    degree = run_algorithm("degree")
    closeness = run_algorithm("closeness")
    page_rank = run_algorithm("page_rank")
    node_counts = (
        _compute_group_sizes(run_algorithm("components"))
        if per_component
        else np.array(len(artist_ids))
    )
    path_counts = run_algorithm("betweenness") * len(artist_ids) / sample_size
    betweenness = 2 * path_counts / np.maximum((node_counts - 1) * (node_counts - 2), 1)
    community = _renumber_groups_by_size(run_algorithm("communities"))
    database.run_statement("gds/drop", graphName=graph_name)

    page_rank /= page_rank.sum()
    return {
        id: CentralityScores(
            degree=int(degree[index]),
            closeness=float(closeness[index]),
            betweenness=float(betweenness[index]),
            page_rank=float(page_rank[index]),
            community=int(community[index]),
        )
        for id, index in index_by_id.items()
    }


def _compute_group_sizes(labels: NDArray[np.float64]) -> NDArray[np.intp]:
    _, group, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    return sizes[group]


def _renumber_groups_by_size(labels: NDArray[np.float64]) -> NDArray[np.intp]:
    """Relabel groups by descending size, so that the largest get a client's first colours."""
    _, first_indices, group, sizes = np.unique(
        labels, return_index=True, return_inverse=True, return_counts=True
    )
    return np.argsort(np.lexsort((first_indices, -sizes)))[group]
