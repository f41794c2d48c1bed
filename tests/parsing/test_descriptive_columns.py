import pytest

from paragone.parsing.descriptive_columns import Topic, classify_heading

HEADINGS = {
    Topic.MEDIUM: "Medium|medium_display|Material/Technik|Matériaux et techniques|Técnica|техника",
    Topic.DIMENSIONS: "Dimensions (cm)|Maße|MASSE|Afmetingen|Misure|Size H x W",
    Topic.OTHER: "Genre|objectType|dc:subject|Subject 2|Département|Mots-clés|Place of origin|"
    "http://purl.org/dc/elements/1.1/description|title_en",
    None: "Insurance value|Donor address|Loan period|Description (internal)|Notes|Location|"
    "Provenance|Versicherungswert|Valeur d'assurance|Department contact|Donor nationality|"
    "Acquisition type|Conservation description|Object|2024|",
}


@pytest.mark.parametrize("expected", HEADINGS)
def test_headings_are_classified(expected):
    headings = HEADINGS[expected].split("|")
    assert {h: classify_heading(h) for h in headings} == dict.fromkeys(headings, expected)
