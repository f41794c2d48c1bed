from dataclasses import replace

import pytest

from paragone_ingest.ranker_notes import RankerState, describe_ranker_change

DEFAULT = RankerState("default", 2, 0)
LEARNED = replace(DEFAULT, training_pair_count=117)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (DEFAULT, LEARNED, "now learns from the 117 documented pairs"),
        (LEARNED, DEFAULT, "fewer than 20 pairs"),
        (LEARNED, replace(LEARNED, training_pair_count=120), "120 documented pairs, and did from"),
        (LEARNED, replace(DEFAULT, preset="saleh"), "the preset 'saleh'"),
        (replace(LEARNED, version=1), LEARNED, "other formulas"),
    ],
)
def test_note_names_the_change(old, new, expected):
    [note] = describe_ranker_change(old, new)
    assert note.startswith("The ranker changed") and expected in note


def test_first_ingest_and_unchanged_ranker_have_no_note():
    assert describe_ranker_change(None, LEARNED) == describe_ranker_change(LEARNED, LEARNED) == []
