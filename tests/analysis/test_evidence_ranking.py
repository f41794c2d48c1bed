from itertools import islice

import numpy as np
import pytest

from paragone.analysis.evidence import iter_best_cells
from paragone.analysis.evidence_ranking import (
    SHORTLIST_LENGTH,
    compute_pair_scores,
    iter_ranked_pairs,
)
from paragone.analysis.layouts import MIN_COMPOSITION_SCORE, align_layouts, build_layout
from paragone.lenses import PRESETS
from tests.analysis.synthetic_data import SyntheticCollection


def draw_layout(seed):
    return build_layout(np.random.default_rng(seed).normal(size=(7, 7, 64)).astype(np.float32))


def build_oeuvres(seed, preset="default"):
    """Return a model of two contemporaries, and the rows of each one's works."""
    collection = SyntheticCollection(seed)
    for name in ("master", "pupil", "other"):
        collection.add_artist(name, 1500, work_count=0)
        for year in collection.rng.integers(1520, 1560, 30).tolist():
            collection.add_painting(name, earliest=year, latest=year)
    model = collection.build_model(PRESETS[preset])
    return model, *map(model.get_embeddings().get_work_rows, (1, 0))


def find_best_cell(vectors, works, sources, rivals=()):
    rivals = [np.array(rows) for rows in rivals]
    scores = compute_pair_scores([np.array(vectors)], np.array(works), np.array(sources), rivals)
    return next(iter_best_cells(scores))


def test_specific_pair_outranks_a_slightly_closer_pair_of_hubs():
    hubs = [[1, 0.62, 0, 0, 0], [1, 0, 0.62, 0, 0]]
    specific = [[0, 0.7, 0, 1, 0], [0, 0, 0.7, 1, 0]]
    generic = [[1, 0, 0, 0, 1], [1, 0, 0, 0, -1]]
    vectors = np.array([*hubs, *specific, *generic])
    assert hubs[0] @ vectors[1] / (hubs[0] @ vectors[0]) > 1 / (specific[0] @ vectors[2])
    assert find_best_cell(vectors, [0, 2, 4], [1, 3, 5]) == (1, 1)


def test_work_that_matches_another_source_yields_to_one_that_does_not():
    vectors = [[1, 0, 0], [0, 1, 0.2], [1, 0, 0], [0, 1, 0], [1, 0, 0]]
    assert find_best_cell(vectors, [0, 1], [2, 3]) == (0, 0)
    assert find_best_cell(vectors, [0, 1], [2, 3], rivals=[[4]]) == (1, 1)


@pytest.mark.parametrize(("seed", "preset"), [(0, "default"), (1, "default"), (2, "castellano")])
def test_pairs_are_disjoint_and_chronological_and_encode_a_bounded_shortlist(seed, preset):
    model, works, sources = build_oeuvres(seed, preset)
    loaded_rows = set()

    def load_layout(row):
        loaded_rows.add(row)
        return draw_layout(row)

    pairs = list(iter_ranked_pairs(model, works, sources, load_layout))
    years = model.arrays.years[:, 0]
    assert len({p.work for p in pairs}) == len({p.source for p in pairs}) == len(pairs) > 15
    assert all(p.work in works and years[p.source] <= years[p.work] for p in pairs)
    assert len(loaded_rows) <= 2 * (SHORTLIST_LENGTH + len(model.preset.lenses))
    assert not list(iter_ranked_pairs(model, works[:0], sources, load_layout))


def test_no_pair_is_aligned_if_every_source_is_later():
    model, works, sources = build_oeuvres(0)
    years = model.arrays.years[:, 0]
    works, sources = works[years[works] < 1535], sources[years[sources] > 1545]
    assert len(works) and len(sources)
    assert not list(iter_ranked_pairs(model, works, sources, draw_layout))


def test_mirrored_composition_moves_a_shortlisted_pair_to_the_top():
    model, works, sources = build_oeuvres(0)
    work, source, _ = list(islice(iter_ranked_pairs(model, works, sources), 4))[-1]

    def load_layout(row):
        return draw_layout(work)[:, ::-1] if row == source else draw_layout(row)

    best, second = islice(iter_ranked_pairs(model, works, sources, load_layout), 2)
    assert best[:2] == (work, source) and best.alignment.is_mirrored
    assert best.alignment.score > MIN_COMPOSITION_SCORE > second.alignment.score


def test_alignment_is_symmetric_and_follows_a_shift():
    one = draw_layout(0)
    other = np.concatenate([draw_layout(1)[:, :1], one[:, :-1]], axis=1)
    forward, backward = align_layouts(one, other), align_layouts(other, one)
    assert (forward.one_box, forward.other_box) == (backward.other_box, backward.one_box)
    assert forward.score > MIN_COMPOSITION_SCORE and forward.other_box.x > forward.one_box.x
