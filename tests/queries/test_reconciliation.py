import pytest

from paragone import Verdict
from paragone.queries.reconciliation import ReconciliationQuery
from tests.formats.museum import ULAN, ingest_and_open, write_museum


@pytest.fixture
def museum(tmp_path, demo_directory, settings):
    with ingest_and_open(write_museum(tmp_path / "museum", demo_directory), settings) as collection:
        yield collection


def find_auto_match(collection, name, **properties):
    query = ReconciliationQuery(
        name, {property_name: [value] for property_name, value in properties.items()}
    )
    return next(
        (
            candidate.subject.id
            for candidate in collection.reconcile(query)
            if candidate.is_auto_match
        ),
        None,
    )


def test_dates_and_identifiers_disambiguate_namesakes(museum):
    elder, younger = (museum.painting(number).artist.id for number in ("1923.4", "1923.5"))
    assert {
        candidate.subject.id for candidate in museum.reconcile(ReconciliationQuery("Pieter Varne"))
    } == {elder, younger}
    assert find_auto_match(museum, "Pieter Varne") is None
    assert find_auto_match(museum, "Pieter Varne", born="1564") == younger
    assert find_auto_match(museum, "Pieter Varne", born="c. 1526") == elder
    assert find_auto_match(museum, "Pieter Varne", died="1638-10-10T00:00:00Z") == younger
    assert find_auto_match(museum, "Pieter Varne", life="Flemish, 1525–1569") == elder
    assert find_auto_match(museum, "Pieter Varne", date="1620s") == younger
    assert find_auto_match(museum, "Varne, Pieter (1564-1638)") == younger
    assert find_auto_match(museum, "Varne", born="1564") == younger
    assert find_auto_match(museum, "Pieter Varne", born="1700") is None
    assert find_auto_match(museum, "Pieter Varne", born="1525", died="1638") is None

    assert find_auto_match(museum, "https://vocab.getty.edu/page/ulan/500000101") == elder
    assert find_auto_match(museum, "Peasant Pieter", identifier=ULAN) == elder
    assert find_auto_match(museum, "", identifier=ULAN) == elder
    assert find_auto_match(museum, "Pieter Varne", born="1525", identifier="ulan:500000999") is None


def test_artist_date_or_accession_number_disambiguates_equal_titles(museum):
    first, second, third = (museum.painting(n).id for n in ("1923.4", "1923.5", "1950.1"))
    assert find_auto_match(museum, "Winter") is None
    assert find_auto_match(museum, "winter", artist="MULLER, Zoe") == third
    assert find_auto_match(museum, "Winter", artist="zoe-muller") == third
    assert find_auto_match(museum, "Winter", artist="Pieter Varne") is None
    assert find_auto_match(museum, "Winter", artist="Pieter Varne", date="1611") == second
    assert (
        find_auto_match(museum, "Winter", accession="1923.4")
        == find_auto_match(museum, "1923.4")
        == first
    )
    assert find_auto_match(museum, "Winter", artist="Müller") == third
    assert find_auto_match(museum, "Winter", artist="Zoë Müller the Younger") is None
    assert find_auto_match(museum, "A Feast", artist="Somebody Else") is None

    museum.review(Verdict.HIDE, [first])
    assert museum.reconcile(ReconciliationQuery("1923.4")) == []
    assert {
        candidate.subject.id for candidate in museum.reconcile(ReconciliationQuery("Winter"))
    } == {second, third}


@pytest.mark.parametrize("name", ["Célestine Aubrac", " celestine AUBRAC", "Aubrac, Célestine"])
def test_name_variant_is_auto_matched(collection, name):
    assert find_auto_match(collection, name) == "celestine-aubrac"


@pytest.mark.parametrize("name", ["Celestine Aubrak", "Aubrac", "Circle of Célestine Aubrac"])
def test_typo_surname_or_qualified_name_is_candidate_but_not_auto_matched(collection, name):
    best = collection.reconcile(ReconciliationQuery(name))[0]
    assert (best.subject.id, best.is_auto_match) == ("celestine-aubrac", False)


@pytest.mark.parametrize("name", ["", "???", "Somebody Else", "x" * 100_000])
def test_unknown_name_has_no_candidates(collection, name):
    assert collection.reconcile(ReconciliationQuery(name)) == []
