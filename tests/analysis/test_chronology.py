import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from paragone.analysis.chronology import ActivePeriods
from paragone.analysis.rankers import compute_seniority

YEARS = st.none() | st.integers(1500, 1510)


@settings(max_examples=25)
@given(st.lists(st.tuples(YEARS, YEARS, YEARS), min_size=1))
def test_mapping_distinct_birth_years_equals_mapping_every_gap(artist_years):
    periods = ActivePeriods.from_years(
        np.array(artist_years, np.float32), np.empty(0, int), np.empty((0, 2))
    )
    artists = np.arange(0, len(artist_years), 2)
    np.testing.assert_array_equal(
        periods.map_birth_gaps(compute_seniority, artists),
        compute_seniority(periods.compute_birth_gaps(artists)),
        strict=True,
    )
