import pytest

from paragone.model.rights import Rights
from paragone.parsing.rights import classify_rights

STATEMENTS = {
    Rights.RESTRICTED: [
        "In copyright - do not publish",
        "©",
        "© Succession Picasso/DACS 2020",
        "(c) The artist",
        "Copyrighted",
        "All Rights Reserved",
        "http://rightsstatements.org/vocab/InC/1.0/",
        "https://rightsstatements.org/page/InC-EDU/1.0/?language=en",
        "http://rightsstatements.org/vocab/NoC-CR/1.0/",
        "No Copyright - Contractual Restrictions",
        "Copyright not evaluated",
        "Not in the public domain",
        "Public domain. Photo © The Museum",
        "CC BY 4.0, internal use only",
        "Urheberrechtlich geschützt",
        "nicht gemeinfrei",
        "Tous droits réservés",
        "VG Bild-Kunst, Bonn",
    ],
    Rights.PUBLIC_DOMAIN: [
        "Public Domain",
        "CC0",
        "https://creativecommons.org/publicdomain/zero/1.0/",
        "https://creativecommons.org/publicdomain/mark/1.0/",
        "http://rightsstatements.org/vocab/NoC-US/1.0/",
        "http://rightsstatements.org/vocab/NKC/1.0/",
        "No known copyright restrictions",
        "No Copyright - United States",
        "Not in copyright",
        "Unrestricted",
        "Domaine public",
    ],
    Rights.LICENSED: [
        "CC-BY-SA 4.0",
        "© The Museum, CC BY-NC-ND 3.0",
        "Acme Inc. CC BY 4.0",
        "https://creativecommons.org/licenses/by/4.0/",
        "Open Access",
    ],
    Rights.UNSTATED: ["", " - ", "Unknown", "n/a"],
    None: ["Estate of the artist", "版权所有", "Yes"],
}


@pytest.mark.parametrize("expected", STATEMENTS)
def test_statements_are_classified(expected):
    actual = {statement: classify_rights(statement) for statement in STATEMENTS[expected]}
    assert actual == dict.fromkeys(STATEMENTS[expected], expected)
