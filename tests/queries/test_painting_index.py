from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from paragone.model.painting_summary import PaintingSummary
from paragone.queries.painting_index import PaintingIndex, PaintingOrder

ROW_COUNT = 6
names, years = st.sampled_from([None, "a", "b", "c"]), st.sampled_from([None, 1500, 1600])
rows = st.integers(0, ROW_COUNT - 1)
summaries = st.builds(
    PaintingSummary,
    id=st.just(""),
    title=names,
    artist=names,
    other_artist_ids=st.sampled_from([(), ("a",), ("d",)]),
    style=names,
    collection=names,
    earliest=years,
    latest=years,
    identifiers=st.just(()),
)
tables = st.lists(summaries, min_size=ROW_COUNT, max_size=ROW_COUNT).map(
    lambda items: [item._replace(id=str(row)) for row, item in enumerate(items)]
)


def build_index(table, hidden_rows):
    return PaintingIndex(table, set(map(str, hidden_rows)), None)


def describe_index(index):
    columns = index.artists, index.styles, index.collections
    return [
        *(index.summaries, index.is_visible, index.earliest, index.latest),
        index.has_recorded_years,
        [[[None, *column.categories][code] for code in column.codes] for column in columns],
        [index.get_sorted_rows(order) for order in PaintingOrder],
    ]


@given(tables, tables, st.sets(rows), st.sets(rows), st.sets(rows))
def test_changed_index_equals_a_new_one(old, new, changed_rows, old_hidden, new_hidden):
    original = build_index(old, old_hidden)
    describe_index(original)
    changed = original.with_changes({row: new[row] for row in changed_rows}, list(new_hidden))
    merged = [(new if row in changed_rows else old)[row] for row in range(ROW_COUNT)]
    np.testing.assert_equal(
        describe_index(changed), describe_index(build_index(merged, new_hidden))
    )
    np.testing.assert_equal(describe_index(original), describe_index(build_index(old, old_hidden)))


@given(tables, st.sets(rows))
def test_main_styles_and_hidden_artists_follow_the_visible_paintings(table, hidden_rows):
    index = build_index(table, hidden_rows)
    visible = [item for row, item in enumerate(table) if row not in hidden_rows]
    counts = Counter((item.artist, item.style) for item in visible if item.artist and item.style)
    assert index.compute_main_styles() == dict(pair for pair, _ in reversed(counts.most_common()))

    def collect_artists(items):
        return {id for item in items for id in (item.artist, *item.other_artist_ids) if id}

    assert index.find_hidden_artists() == collect_artists(table) - collect_artists(visible)
