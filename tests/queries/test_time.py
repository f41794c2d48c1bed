"""Ranges of years, career charts and lineages, on the demo collection."""

from dataclasses import replace
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pytest

from paragone import Filter, ParagoneError, Verdict
from paragone.analysis.influence_model import InfluenceModel
from paragone.model.painting_summary import PaintingSummary
from paragone.model.year_range import YearRange
from paragone.queries.painting_index import PaintingIndex

PUPIL, TEACHER = "signe-lindqvarn", "odile-marchesne"


@pytest.fixture
def works(collection):
    return collection.paintings(filter=Filter(artists=[PUPIL]), order="date")


@pytest.fixture
def ends(collection, works):
    """The first work of the founder of a school, and the last of its last pupil."""
    [start] = collection.paintings(filter=Filter(artists=["ines-carvallar"]), order="date", first=1)
    return start.id, works[-1].id


@pytest.mark.parametrize(
    ("years", "expected"),
    [
        (YearRange(), "dated spanning undated living anonymous"),
        (YearRange(to_year=1864), "dated spanning"),
        (YearRange(1866, 1866), "spanning"),
        (YearRange(1850, 1890), "dated spanning undated"),
        (YearRange(from_year=1850), "dated spanning undated living"),
    ],
)
def test_undated_work_is_selected_only_if_its_artist_is_within_the_range(years, expected):
    summaries = [
        PaintingSummary(id, None, None, (), None, None, earliest, latest, is_inferred, ())
        for id, earliest, latest, is_inferred in [
            ("dated", 1860, 1860, False),
            ("spanning", 1863, 1866, False),
            ("undated", 1852, 1883, True),
            ("living", 1980, None, True),
            ("anonymous", None, None, False),
            ("hidden", 1860, 1860, False),
        ]
    ]
    mask = PaintingIndex(summaries, {"hidden"}, None).build_year_range_mask(years)
    assert [summaries[row].id for row in np.flatnonzero(mask)] == expected.split()


def test_range_ranks_as_if_the_other_works_were_absent(collection, works):
    last_year, snapshot = works[3].latest, collection.view.snapshot
    unrestricted = collection.bearing(PUPIL, TEACHER)
    is_counted = snapshot.arrays.is_counted.copy()
    is_counted[[snapshot.row_by_id[w.id] for w in works if w.earliest > last_year]] = False
    model = InfluenceModel(snapshot.preset, replace(snapshot.arrays, is_counted=is_counted))

    suggestions = collection.suggested_sources(PUPIL, to_year=last_year)
    expected = {item.influencer: item.score for item in model.suggest_influences(PUPIL)}
    assert {item.influencer.id: item.score for item in suggestions} == pytest.approx(expected)
    comparison = collection.bearing(PUPIL, TEACHER, to_year=last_year)
    assert comparison.distance == pytest.approx(model.compute_distance(PUPIL, TEACHER))
    assert comparison.claims[0].score == pytest.approx(expected[TEACHER])
    assert comparison.claims[0].score != unrestricted.claims[0].score
    assert collection.bearing(PUPIL, TEACHER) == unrestricted


def test_range_without_works_has_no_results(collection):
    assert collection.suggested_sources(PUPIL, to_year=1500) == []
    comparison = collection.bearing(PUPIL, TEACHER, to_year=1500)
    assert (comparison.possible, comparison.distance, comparison.claims) == (False, None, [])


@pytest.mark.parametrize(
    ("years", "message"),
    [({"from_year": 1900, "to_year": 1800}, "Swap them"), ({"to_year": "1865"}, "an integer")],
)
def test_invalid_range_is_rejected(collection, years, message):
    for query in (
        lambda: collection.suggested_sources(PUPIL, **years),
        lambda: collection.bearing(PUPIL, TEACHER, **years),
        lambda: collection.paintings(filter=Filter(**years)),
    ):
        with pytest.raises(ParagoneError, match=message):
            query()


@pytest.mark.usefixtures("undo_reviews")
def test_career_measures_dated_visible_works_against_each_source(collection, works):
    stranger = collection.suggested_sources(PUPIL)[-1].influencer.id
    career = collection.compute_career_likeness(PUPIL, [TEACHER, stranger])
    assert career.dated_work_count == sum(p.work_count for p in career.series[0].periods) == 8
    for near, far in zip(*(series.periods for series in career.series), strict=True):
        assert near.lower < near.likeness < near.upper and near.likeness > far.likeness
        assert near.percentile > 75 > far.percentile
    assert len(career.to_pandas()) == 2 * len(career.series[0].periods) > 2
    chart = ElementTree.fromstring(career.to_svg())
    assert len(chart.findall(".//{*}circle")) == len(career.to_pandas())

    collection.review(Verdict.HIDE, [works[0].id])
    collection.review(Verdict.CORRECT, [works[1].id], date="")
    collection.review(Verdict.REJECT, [PUPIL, TEACHER])
    collection.review(Verdict.ADD, [PUPIL, stranger], citation="A letter")
    career = collection.compute_career_likeness(PUPIL)
    source_ids = [series.source.id for series in career.series]
    assert career.dated_work_count == 6 and source_ids[0] == stranger and TEACHER not in source_ids


def test_lineage_runs_forward_in_shorter_steps(collection, ends):
    lineage = collection.find_lineage(*ends)
    paintings = lineage.paintings
    assert (paintings[0].id, paintings[-1].id) == ends and 2 < len(paintings) <= 5
    assert all(a.latest < b.earliest and a.artist != b.artist for a, b in pairwise(paintings))
    assert max(step.distance for step in lineage.steps) < lineage.direct.distance
    assert collection.find_lineage(*ends, max_steps=1).steps == [lineage.direct]


@pytest.mark.usefixtures("undo_reviews")
@pytest.mark.parametrize("reason", ["hidden", "copy", "catalogued copy", "undated"])
def test_lineage_avoids_ineligible_works(collection, ends, reason):
    hop = collection.find_lineage(*ends).paintings[1]
    verdict, subjects, corrections = {
        "hidden": (Verdict.HIDE, [hop.id], {}),
        "copy": (Verdict.COPY, [hop.id, ends[1]], {}),
        "catalogued copy": (Verdict.CORRECT, [hop.id], {"maker": f"After {hop.artist.name}"}),
        "undated": (Verdict.CORRECT, [hop.id], {"date": ""}),
    }[reason]
    collection.review(verdict, subjects, **corrections)
    assert hop.id not in [painting.id for painting in collection.find_lineage(*ends).paintings]


@pytest.mark.usefixtures("undo_reviews")
def test_lineage_needs_ends_in_a_known_order(collection, ends):
    start, end = ends

    def get_error(*ids):
        with pytest.raises(ParagoneError) as error:
            collection.find_lineage(*ids)
        return str(error.value)

    assert "Swap them" in get_error(end, start) and "Both ends" in get_error(start, start)
    collection.review(Verdict.CORRECT, [end], date=collection.painting(start).date)
    assert "do not overlap" in get_error(start, end)
    collection.review(Verdict.CORRECT, [end], date="", maker="Unknown")
    assert "has no date" in get_error(start, end)
    collection.review(Verdict.HIDE, [end])
    assert "No painting has the id" in get_error(start, end)
