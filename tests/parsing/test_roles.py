import pytest

from paragone.model.records import Attribution, Maker
from paragone.parsing.maker_vocabulary import list_terms
from paragone.parsing.roles import QUALIFIER_CATEGORIES, Role, apply_roles, parse_role


@pytest.mark.parametrize(
    ("attribution", "texts"),
    [
        ("by", ["", "Designed by", "and workshop", "Konstnär", "Maler/in", "painter|donor"]),
        ("by", ["Figures by", "Komp. och utförd av", "http://vocab.getty.edu/aat/300025136"]),
        ("attributed to", ["Probably woven by", "Tillskriven", "?", "or", "Osäker attribution"]),
        ("after", ["After a design by", "Fri kopia efter", "Maler (Vorlage)", "naar ontwerp van"]),
        ("workshop of", ["attributed to the workshop of", "aat:300404274", "Hans ateljé"]),
        ("formerly attributed to", ["Tidigare attribution", "Erroneously attributed to"]),
    ],
)
def test_role_parses_to_attribution(attribution, texts):
    assert {text: parse_role(text) for text in texts} == dict.fromkeys(texts, Role(attribution))


def test_no_term_has_two_meanings():
    expected_roles = {category: Role(value) for category, value in QUALIFIER_CATEGORIES.items()}
    expected_roles |= {"artist": Role(), "by": Role(), "not_maker": Role(is_maker=False)}
    for category, expected in expected_roles.items():
        assert [term for term in list_terms(category) if parse_role(term) != expected] == []


@pytest.mark.parametrize("text", ["zmyslony", "zmyslony painter", "Zmysloned by"])
def test_unrecognised_role_is_kept_and_is_not_own_work(text):
    expected = Maker(name="Titian", attribution=Attribution.ASSOCIATED, unrecognised_role=text)
    assert apply_roles(Maker(name="Titian"), "painter", text) == expected


def test_non_maker_is_dropped_unless_work_derives_from_them():
    titian = Maker(name="Titian")
    assert apply_roles(titian, "probably", "publisher") is None
    assert apply_roles(titian, "Follower of", "related artist").attribution == "follower of"
