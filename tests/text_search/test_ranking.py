import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paragone.parsing.names import fold_text
from paragone.text_search.index import Field, TextIndex
from paragone.text_search.ranking import Segment, TextSearch

PAINTINGS = [
    ("Portrait of a Woman", "Diego Rivera", "1975.1.12"),
    ("River Landscape", "Claude Monet", None),
    ("A River", "Édouard Manet", None),
    ("The Creation", "Michelangelo", None),
    ("Head of an Angel", "Wassily Kandinskiy", None),
    ("Invocation", "Paul Gauguin", None),
    ("Saint Catherine", "Raphael", None),
    ("Two Cats", "Franz Marc", None),
    ("Girl with a Cat", "Balthus", None),
    ("Portrait of Monet", "Auguste Renoir", None),
    ("富嶽三十六景", "葛飾北斎", None),
]
INDEX = TextIndex.from_entries(
    (row, field, value)
    for row, values in enumerate(PAINTINGS)
    for field, value in zip((Field.TITLE, Field.NAME, Field.IDENTIFIER), values, strict=True)
)


def find_matches(text, hidden_title=None):
    mask = np.array([title != hidden_title for title, *_ in PAINTINGS])
    return TextSearch([Segment(INDEX, mask)]).find_matches(text)


def find_titles(text, hidden_title=None):
    scores = find_matches(text, hidden_title).scores
    return [PAINTINGS[row][0] for row in np.argsort(-scores, kind="stable") if scores[row]]


@pytest.mark.parametrize(
    ("text", "expected_titles"),
    [
        ("a river", ["A River", "River Landscape"]),
        ("an angel", ["Head of an Angel"]),
        ("cat", ["Girl with a Cat", "Two Cats", "Saint Catherine", "Invocation"]),
        ("monet", ["River Landscape", "Portrait of Monet"]),
        ("Monnet", ["River Landscape", "Portrait of Monet"]),
        ("Kandinsky", ["Head of an Angel"]),
        ("ÉDOU  iver", ["A River"]),
        ("tion the crea", ["The Creation"]),
        ("5.1.1", ["Portrait of a Woman"]),
        ("北斎 三十", ["富嶽三十六景"]),
        ("???", []),
        ('river" OR "cat', []),
    ],
)
def test_results_are_ranked_with_whole_words_first(text, expected_titles):
    assert find_titles(text) == expected_titles


@pytest.mark.parametrize(
    ("text", "did_you_mean", "has_whole_word_match"),
    [
        ("Monnet landscpae", "monet landscape", False),
        ("Monnet angel", None, False),
        ("monet", None, True),
        ("angelo", None, False),
        ("an angelo", None, False),
        ("1976", None, False),
    ],
)
def test_only_unknown_words_are_corrected(text, did_you_mean, has_whole_word_match):
    interpretation = find_matches(text).interpretation
    assert interpretation.did_you_mean == did_you_mean
    assert interpretation.has_whole_word_match is has_whole_word_match


def test_masked_row_is_neither_suggested_nor_prevents_a_correction():
    assert find_matches("Balthuss", "Girl with a Cat").interpretation.did_you_mean is None
    assert find_titles("with a cat", "Girl with a Cat") == ["Two Cats"]
    assert find_matches("manet", "A River").interpretation.did_you_mean == "monet"


@given(st.data())
def test_any_part_of_a_value_matches_its_row(data):
    values = data.draw(st.sampled_from(PAINTINGS))
    value = data.draw(st.sampled_from([value for value in values if value]))
    start = data.draw(st.integers(0, len(value) - 1))
    part = value[start : start + data.draw(st.integers(1, len(value)))]
    assert (values[0] in find_titles(part)) == bool(fold_text(part))


@given(st.text(max_size=30))
def test_arbitrary_text_never_matches_a_masked_row(text):
    assert "A River" not in find_titles(text, "A River")
