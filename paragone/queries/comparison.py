"""Compare two images as wholes and region by region. Needs no detail index."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from paragone.analysis.details import RegionMatch, compare_grids
from paragone.model.reviews import MatchStatus
from paragone.queries.detail_inputs import ImageInput, load_grids
from paragone.queries.detail_results import Comparison, Correspondence
from paragone.queries.search_inputs import embed_image
from paragone.queries.view import CollectionView


def compare_paintings(
    view: CollectionView, one: ImageInput, other: ImageInput, lens: str | None
) -> Comparison:
    snapshot, sources = view.snapshot, (one, other)
    lens = snapshot.resolve_lens(lens)
    one_vector, other_vector = (embed_image(view, source, None, lens) for source in sources)
    distance = float(np.linalg.norm(one_vector - other_vector))
    percentile = snapshot.link_distributions[lens].compute_percentile(distance)

    with ThreadPoolExecutor(len(sources)) as pool:
        one_grids, other_grids = pool.map(partial(load_grids, view), sources)

    def get_status(match: RegionMatch) -> MatchStatus:
        if isinstance(one, str) and isinstance(other, str):
            return view.review_state.get_match_status({one: match.one_box, other: match.other_box})
        return MatchStatus.UNREVIEWED

    matches = (
        Correspondence(
            one_box=match.one_box,
            other_box=match.other_box,
            score=match.score,
            mirrored=match.is_mirrored,
            status=status,
            kind=match.kind,
            transform=match.transform,
        )
        for match in compare_grids(one_grids, other_grids)
        if (status := get_status(match)) is not MatchStatus.REJECTED
    )
    return Comparison(distance, percentile, tuple(matches))
