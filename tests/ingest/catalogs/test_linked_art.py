import json

import pytest

from paragone.model.records import Attribution, Maker
from tests.ingest.catalogs.factories import AAT, make_manifest

HOST = "https://museum.test"
RUBENS = {"id": f"{HOST}/rubens", "type": "Person", "_label": "Rubens"}


def make_type(number, label="", meta=None):
    return {"id": f"{AAT}{number}", "_label": label, "classified_as": meta and [make_type(meta)]}


def make_timespan(first, last=None):
    return {
        "begin_of_the_begin": f"{first}-01-01T00:00:00Z",
        "end_of_the_end": f"{last or first}-12-31T23:59:59Z",
    }


def make_statement(number, content, type="LinguisticObject"):
    return {"type": type, "classified_as": [make_type(number)], "content": content}


def make_work(name="one", **overrides):
    return {
        "id": f"{HOST}/{name}",
        "type": "HumanMadeObject",
        "_label": name,
        "classified_as": [make_type(300033618)],
        "produced_by": {"carried_out_by": [RUBENS]},
    } | overrides


PERSON = RUBENS | {
    "identified_by": [make_statement(300404670, "Peter Paul Rubens", "Name")],
    "classified_as": [make_type(300111184, "Flemish", meta=300379842)],
    "born": {"timespan": make_timespan(1577)},
    "died": {"timespan": make_timespan(1640)},
    "equivalent": [{"id": "https://www.wikidata.org/wiki/Q5599"}],
}
EXPECTED_MAKER = Maker(
    name="Peter Paul Rubens",
    born=1577,
    died=1640,
    nationality="Flemish",
    uris=(RUBENS["id"], "http://www.wikidata.org/entity/Q5599"),
)


def test_work_is_parsed_to_record(read_catalog, write_file):
    painting = make_work(
        identified_by=[
            {"type": "Name", "content": "An older title"},
            make_statement(300404670, "The Hunt", "Name"),
            make_statement(300312355, "SK-1", "Identifier"),
        ],
        produced_by={"timespan": make_timespan(1615, 1617) | {"_label": "c. 1616"}},
        referred_to_by=[
            make_statement(300026687, "A gift"),
            make_statement(300435434, "Public domain"),
        ],
        shows=[{"classified_as": [make_type(300021147, "Baroque", meta=300015646)]}],
        representation=[{"digitally_shown_by": [{"access_point": [{"id": "pictures/1.jpg"}]}]}],
        current_owner=[{"_label": "The Museum"}],
    )
    path = write_file("work.json", painting)
    (record,) = read_catalog(path).records
    assert (record.title, record.accession, record.key) == ("The Hunt", "SK-1", f"{HOST}/one")
    assert (record.date, record.earliest, record.latest) == ("c. 1616", 1615, 1617)
    assert (record.credit, record.rights) == ("A gift", "Public domain")
    assert (record.styles, record.collection) == (("Baroque",), "The Museum")
    assert record.image == str(path.parent / "pictures" / "1.jpg")


def test_bce_years_are_negative(read_catalog, write_file):
    painting = make_work(produced_by={"timespan": make_timespan("-0450", "-0030")})
    (record,) = read_catalog(write_file("work.json", painting)).records
    assert (record.earliest, record.latest) == (-450, -30)


def make_attributed_production(label):
    production = {"type": "Production", "carried_out_by": [RUBENS]}
    return {"attributed_by": [{"classified_as": [make_type(1, label)], "assigned": [production]}]}


@pytest.mark.parametrize(
    ("production", "attribution"),
    [
        ({"part": [{"carried_out_by": [RUBENS]}]}, Attribution.BY),
        (make_attributed_production("Possibly By"), Attribution.ATTRIBUTED),
        (make_attributed_production("formerly attributed to"), Attribution.FORMERLY),
        ({"influenced_by": [RUBENS]}, Attribution.MANNER),
        (
            {"part": [{"classified_as": [make_type(1, "after")], "carried_out_by": [RUBENS]}]},
            Attribution.AFTER,
        ),
        (
            {"carried_out_by": [{"type": "Group", "formed_by": {"influenced_by": [RUBENS]}}]},
            Attribution.WORKSHOP,
        ),
        (
            {"carried_out_by": [{"type": "Group", "_label": "Circle of Rubens"}]},
            Attribution.CIRCLE,
        ),
    ],
)
def test_each_attribution_pattern_is_parsed(read_catalog, write_file, production, attribution):
    (maker,) = (
        read_catalog(write_file("work.json", make_work(produced_by=production))).records[0].makers
    )
    assert (maker.name, maker.attribution, maker.is_person) == ("Rubens", attribution, True)


@pytest.mark.parametrize("lines", [[PERSON, make_work()], [make_work(), PERSON]])
def test_person_reference_is_resolved_in_any_file_order(
    read_catalog, write_file, mock_server, lines
):
    source_data = read_catalog(write_file("export.jsonl", "\n".join(map(json.dumps, lines))))
    assert [record.makers for record in source_data.records] == [(EXPECTED_MAKER,)]
    assert not mock_server.requests


def test_person_produces_biography_and_only_documented_influences(read_catalog, write_file):
    assignments = [
        {"classified_as": [make_type(1, f"{origin} influence")], "assigned": [{"id": origin}]}
        for origin in ("suggested", "documented", "confirmed")
    ]
    biography_notes = [make_statement(300435422, "He went to Italy in 1600.")]
    source_data = read_catalog(
        write_file(
            "rubens.json",
            RUBENS | {"attributed_by": assignments, "referred_to_by": biography_notes},
        )
    )
    (person,) = source_data.biographies
    assert (person.description, person.born) == ("He went to Italy in 1600.", None)
    assert [(p.influenced, p.influencer) for p in source_data.pairs] == [
        (RUBENS["id"], "documented")
    ]


def test_influence_is_added_to_known_maker_only_if_qualified(read_catalog, write_file):
    titian = {"type": "Person", "_label": "Titian"}
    for types, expected in ([], ["Rubens"]), ([make_type(1, "after")], ["Rubens", "Titian"]):
        parts = [{"carried_out_by": [RUBENS]}, {"classified_as": types, "influenced_by": [titian]}]
        (record,) = read_catalog(
            write_file("work.json", make_work(produced_by={"part": parts}))
        ).records
        assert [maker.name for maker in record.makers] == expected


def test_search_pages_are_followed_to_works_makers_and_manifests(read_catalog, mock_server):
    iiif = {"id": f"{HOST}/manifest", "conforms_to": [{"id": "http://iiif.io/api/presentation/"}]}
    reference = [{"id": f"{HOST}/{name}", "type": "HumanMadeObject"} for name in ("one", "two")]
    mock_server.routes |= {
        "museum.test/search": {
            "type": "OrderedCollectionPage",
            "orderedItems": reference[:1],
            "next": {"id": f"{HOST}/page2"},
        },
        "museum.test/page2": {"type": "OrderedCollectionPage", "orderedItems": reference[1:]},
        "museum.test/one": make_work(subject_of=[iiif]),
        "museum.test/two": make_work("two"),
        "museum.test/rubens": PERSON,
        "museum.test/manifest": make_manifest("front"),
    }
    one, two = read_catalog(f"{HOST}/search").records
    assert one.makers == two.makers == (EXPECTED_MAKER,)
    assert (one.image, two.image) == (f"{HOST}/front.jpg", None)
    assert mock_server.paths.count("museum.test/rubens") == 1


def test_non_paintings_are_excluded_unless_source_has_one_work(read_catalog, write_file):
    bust = make_work("bust", classified_as=[make_type(300047090, "Sculpture")])
    both = write_file("both.json", {"works": [{"1": bust}, {"2": make_work()}]})
    assert read_catalog(both).left_out == {"Sculpture": 1}
    assert len(read_catalog(both, all_types=True).records) == 2
    assert [r.title for r in read_catalog(both, where={"type": "sculpture"}).records] == ["bust"]
    assert [r.title for r in read_catalog(write_file("bust.json", bust)).records] == ["bust"]
