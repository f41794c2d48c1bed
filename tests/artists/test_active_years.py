from datetime import date

import pytest

from paragone.artists.active_years import estimate_active_years
from paragone.model.records import Biography

CURRENT_YEAR = date.today().year


@pytest.mark.parametrize(
    ("fields", "work_years", "expected"),
    [
        ({"born": 1840, "died": 1926}, [], (1860, 1926)),
        ({"born": 1881, "died": 1973}, [(1896, 1897)], (1897, 1973)),
        ({"born": 1606, "died": 1669}, [(1600, 1699), (1500, 1500), (1900, 1900)], (1626, 1669)),
        ({"born": 1840, "died": 1926, "active_from": 1865, "active_to": 1920}, [], (1865, 1920)),
        ({"born": 1840, "died": 1926, "active_from": 1800, "active_to": 1999}, [], (1860, 1926)),
        ({"born": 1800, "died": 1818}, [], (1818, 1818)),
        ({"born": CURRENT_YEAR - 60}, [], (CURRENT_YEAR - 40, None)),
        ({"born": 1740}, [], (1760, 1810)),
        ({"born": 1740}, [(1815, 1815)], (1760, 1815)),
        ({"died": 1573}, [], (1523, 1573)),
        ({}, [(1880, 1889), (1900, 1900)], (1880, 1900)),
        ({}, [], (None, None)),
    ],
)
def test_active_years_follow_time_rule(fields, work_years, expected):
    assert estimate_active_years(Biography(name="A", **fields), work_years) == expected
