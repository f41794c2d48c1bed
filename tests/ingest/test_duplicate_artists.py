import csv
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paragone.model.records import Biography
from paragone.model.reviews import Verdict
from tests.ingest.artist_factories import NOW, get_artist_ids, make_review, resolve_lines

SHORT_ID, FULL_ID = "auguste-renoir", "pierre-auguste-renoir"


def make_lines(*artists):
    """Expand each "name@year year" into one line for each year."""
    return [
        f"{name}@{year}"
        for name, _, years in (artist.partition("@") for artist in artists)
        for year in years.split() or [""]
    ]


def classify_pair(resolution):
    outcomes = {(1, 0): "merged", (2, 1): "doubtful", (2, 0): "distinct"}
    return outcomes[len(resolution.artists), len(resolution.merge_candidates)]


RENOIR = make_lines(
    "Auguste Renoir@1870 1878 1881 1882 1883", "Pierre-Auguste Renoir@1875 1876 1880 1883 1899"
)


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("Francisco Goya@1800", "Francisco de Goya y Lucientes (1746-1828)", "merged"),
        ("Jacob van Ruisdael@1660", "Jacob Isaacksz van Ruisdael@1650 1670", "merged"),
        ("Hokusai Katsushika@1830", "Katsushika Hokusai@1831", "merged"),
        ("Vasily Kandinsky (1866-1944)", "Wassily Kandinskiy (1866-1944)", "merged"),
        ("Pieter Bruegel I@1565", "Pieter Brueghel de Oude@1560 1568", "merged"),
        ("Lucas Cranach (1472-1553)", "Lucas Cranach the Elder (1472-1553)", "merged"),
        ("Rembrandt", "Rembrandt van Rijn", "doubtful"),
        ("Pedro Pablo Rubens (1577-1640)", "Peter Paul Rubens (1577-1640)", "doubtful"),
        ("Claude Monet (1840-1926)", "Claude Monet (1840-1962)", "doubtful"),
        # Parents and children, and other relatives.
        ("George Inness@1880 1885 1890", "George Inness Jr.@1880 1885 1890", "doubtful"),
        ("Jan Weenix@1660 1690 1710", "Jan Baptist Weenix@1645 1650 1659", "doubtful"),
        ("John Crome@1805 1812 1820", "John Berney Crome@1816 1825 1835", "doubtful"),
        ("Antoine Coypel@1690 1700 1720", "Charles-Antoine Coypel@1715 1718 1722", "doubtful"),
        ("Tintoretto@1548 1565 1590", "Domenico Tintoretto@1585 1600", "doubtful"),
        ("Jan van de Velde@1640 1641", "Jan Jansz van de Velde@1640 1641", "doubtful"),
        ("Jacob van Ruisdael@1660", "Jacob Salomonsz van Ruysdael@1660", "doubtful"),
        ("Pieter Claesz@1630 1635 1640", "Pieter Claesz Soutman@1630 1635 1640", "doubtful"),
        (
            "Antoine Coypel@1690 1704 1715 1718 1721",
            "Charles-Antoine Coypel@1715 1717 1718 1722 1730",
            "doubtful",
        ),
        ("Antoine Coypel@1714 1717 1721", "Charles-Antoine Coypel@1715 1718 1722", "doubtful"),
        ("Jacob van Ruisdael@1660", "Jacob van Ruysdael@1660", "doubtful"),
        ("Maris (born 1837)", "Matthijs Maris (1839-1917)", "doubtful"),
        ("Jan Weenix (1642-1719)", "Jan Baptist Weenix (1621-1659)", "distinct"),
        ("Lucas Cranach d. Ä.@1540", "Lucas Cranach the Younger@1540", "distinct"),
        ("Frans Hals (1582-1666)", "Frans Hals (1618-1669)", "distinct"),
        ("Filippo Lippi@1469", "Filippino Lippi@1472", "distinct"),
        ("Camille Pissarro@1890", "Lucien Pissarro@1890", "distinct"),
        ("Rembrandt@1650", "Rembrandt Peale@1820", "distinct"),
        ("Auguste Renoir (Q1)@1880", "Pierre-Auguste Renoir (Q2)@1880", "distinct"),
    ],
)
def test_names_and_dates_decide_pair(one, other, expected):
    assert classify_pair(resolve_lines(make_lines(one, other))) == expected


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("Camille Corot", "Jean-Baptiste-Camille Corot", "merged"),
        ("Rembrandt", "Rembrandt Harmensz. van Rijn", "merged"),
        ("Francisco de Goya", "Francisco José de Goya y Lucientes", "merged"),
        ("J. M. W. Turner", "Joseph Mallord William Turner", "merged"),
        ("Peale", "Charles Willson Peale", "doubtful"),
        ("R. Peale", "Rembrandt Peale", "doubtful"),
        ("Madrazo", "Federico de Madrazo y Kuntz", "doubtful"),
        ("Utagawa", "Utagawa Kuniyoshi", "doubtful"),
        ("Thomas Moran", "Thomas Sidney Moran", "doubtful"),
        ("Giovanni Tiepolo", "Giovanni Domenico Tiepolo", "doubtful"),
        ("Jan Brueghel", "Jan Brueghel the Elder", "doubtful"),
        ("Jan Brueghel", "Jan Brueghel II", "doubtful"),
        ("Markó Károly", "ifj. Markó Károly", "doubtful"),
        ("id. Markó Károly", "ifj. Markó Károly", "distinct"),
        ("Giovanni Battista Tiepolo", "Giovanni Domenico Tiepolo", "distinct"),
        ("Jacob van Ruysdael", "Salomon van Ruysdael", "distinct"),
        ("Camille Pissarro", "Lucien Pissarro", "distinct"),
    ],
)
def test_names_decide_pair_with_interleaved_works(one, other, expected):
    lines = make_lines(f"{one}@1800 1804 1808 1812 1816", f"{other}@1802 1806 1810 1814 1818")
    assert classify_pair(resolve_lines(lines)) == expected


def test_museum_sample_has_one_artist_for_each_painter(shared_data):
    with (shared_data / "museums" / "paintings.csv").open(encoding="utf-8") as file:
        lines = [f"{row['artist']}@{row['date']}" for row in csv.DictReader(file)]
    # Works with the same artist and date need distinct lines.
    resolution = resolve_lines([line + " " * index for index, line in enumerate(lines)])
    assert (len(resolution.automatic_merges), resolution.merge_candidates) == (3, [])
    for surname in ("renoir", "corot", "goya", "ruisdael", "rembrandt"):
        assert sum(surname in id for id in get_artist_ids(resolution)) == 1


def test_merge_keeps_fullest_name_and_resolves_former_id():
    resolution = resolve_lines(RENOIR, previous=resolve_lines(RENOIR[:3]))
    (artist,) = resolution.artists
    assert (artist.id, artist.former_ids) == (FULL_ID, (SHORT_ID,))
    assert resolution.automatic_merges == [[FULL_ID, SHORT_ID]]
    assert (
        resolution.lookup.find_id(SHORT_ID)
        == resolution.lookup.find_id("Auguste Renoir")
        == FULL_ID
    )
    assert resolve_lines(RENOIR, previous=resolution) == resolution


def test_merge_keeps_name_in_artist_table():
    assert get_artist_ids(resolve_lines(RENOIR, [Biography(name="Auguste Renoir")])) == [SHORT_ID]


def test_dissimilar_images_leave_pair_doubtful():
    short, full = resolve_lines(RENOIR, is_similar=lambda *painting_ids: False).artists
    assert (short.possible_duplicate_ids, full.possible_duplicate_ids) == ((FULL_ID,), (SHORT_ID,))
    assert "look different" in short.possible_duplicate_reasons[0]


def test_name_that_fits_two_people_is_not_merged():
    lines = make_lines(
        *(
            f"{name} Corot@1830 1835 1840 1845 1850"
            for name in ("Camille", "Jean Camille", "Paul Camille")
        )
    )
    resolution = resolve_lines(lines)
    assert (len(resolution.artists), len(resolution.merge_candidates)) == (3, 2)


def test_separation_reverses_merge_until_undone():
    merged, separation = resolve_lines(RENOIR), make_review(Verdict.SEPARATE, SHORT_ID, FULL_ID)
    separated = resolve_lines(RENOIR, previous=merged, reviews=[separation])
    assert (get_artist_ids(separated), separated.merge_candidates) == ([SHORT_ID, FULL_ID], [])
    undone = replace(separation, undone=NOW)
    assert resolve_lines(RENOIR, previous=separated, reviews=[undone]) == merged


def test_separated_artists_are_not_merged_through_a_third():
    lines = RENOIR + make_lines("Pierre-Auguste Renoyr@1875 1876 1880 1883 1899")
    separation = make_review(Verdict.SEPARATE, SHORT_ID, FULL_ID)
    resolution = resolve_lines(lines, reviews=[separation])
    assert len(resolution.artists) == 2
    assert resolution.lookup.find_id(SHORT_ID) != resolution.lookup.find_id(FULL_ID)


def test_latest_review_of_pair_takes_precedence():
    merge = make_review(Verdict.MERGE, SHORT_ID, FULL_ID)
    separation = make_review(Verdict.SEPARATE, FULL_ID, SHORT_ID)
    assert get_artist_ids(resolve_lines(RENOIR, reviews=[separation, merge])) == [SHORT_ID]
    assert len(resolve_lines(RENOIR, reviews=[merge, separation]).artists) == 2
    assert len(resolve_lines(RENOIR, reviews=[replace(merge, undone=NOW)]).merge_candidates) == 1


def test_separation_of_ids_joined_by_authority_id_is_reported():
    previous = resolve_lines(["Titian", "Tiziano"])
    separation = make_review(Verdict.SEPARATE, "titian", "tiziano")
    resolution = resolve_lines(["Titian (Q1)", "Tiziano (Q1)"], [], previous, [separation])
    assert resolution.ineffective_separations == [separation]


NAMES = st.tuples(
    st.sampled_from(["", "J. ", "Jan ", "Jan Baptist ", "Pieter Jan "]),
    st.sampled_from(["Bruegel", "Brueghel"]),
    st.sampled_from(["", " the Elder", " the Younger"]),
    st.sampled_from(["", " (1568-1625)", " (1601-1678)"]),
    st.sampled_from(["@1618", "@1620"]),
).map("".join)


@given(st.lists(NAMES, unique=True, max_size=8))
def test_generations_are_never_merged_in_any_input_order(lines):
    resolution = resolve_lines(lines)
    assert resolve_lines(lines[::-1]).artists == resolution.artists
    for artist in resolution.artists:
        own = " ".join(line for line in lines if resolution.credits[line][0].artist_id == artist.id)
        assert not ("Elder" in own and "Younger" in own)
        assert not ("1568" in own and "1601" in own)
