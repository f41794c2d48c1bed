import pytest

from paragone.parsing.authorities import parse_entity_uri

SPELLINGS = {
    "http://vocab.getty.edu/ulan/500019484": [
        "https://vocab.getty.edu/page/ulan/500019484",
        "http://vocab.getty.edu/ulan/500019484-agent",
        "https://www.getty.edu/vow/ULANFullDisplay?find=&role=&subjectid=500019484",
        "ULAN: 500019484",
    ],
    "http://www.wikidata.org/entity/Q296": [
        "https://www.wikidata.org/wiki/Q296",
        "wd:q296",
        "Q296",
    ],
    "http://viaf.org/viaf/24605513": ["https://viaf.org/en/viaf/24605513/#Monet", "viaf:24605513"],
}


@pytest.mark.parametrize("uri", SPELLINGS)
def test_every_id_format_parses_to_entity_uri(uri):
    assert set(map(parse_entity_uri, [uri, *SPELLINGS[uri]])) == {uri}


@pytest.mark.parametrize("number", ["500019484", "500019484.0", "500,019,484"])
def test_bare_number_requires_authority(number):
    assert parse_entity_uri(number) is None
    assert parse_entity_uri(number, "ulan") == "http://vocab.getty.edu/ulan/500019484"


@pytest.mark.parametrize(
    "text", ["", "http://vocab.getty.edu/aat/300033618", "https://example.org/wikidata.org/wiki/Q1"]
)
def test_unrelated_url_parses_to_none(text):
    assert parse_entity_uri(text) is None
