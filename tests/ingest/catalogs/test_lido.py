import re

import pytest

from paragone.errors import InputError
from paragone.model.records import Attribution, Maker
from tests.ingest.catalogs.factories import make_lido_record

ACTORS = """
<eventActor><actorInRole><actor>
  <actorID l:source="ULAN">500011051</actorID><actorID l:source="local">77</actorID>
  <nameActorSet><appellationValue>Rijn, Rembrandt van</appellationValue></nameActorSet>
  <vitalDatesActor><earliestDate>1606-07-15</earliestDate><latestDate>1669</latestDate>
  </vitalDatesActor></actor>
  <attributionQualifierActor>atelier van</attributionQualifierActor></actorInRole></eventActor>
<eventActor><actorInRole><actor>
  <nameActorSet><appellationValue>Jan Six</appellationValue></nameActorSet></actor>
  <roleActor><term>patron</term></roleActor></actorInRole></eventActor>
<eventActor><displayActorInRole>Govert Flinck (1615–1660)</displayActorInRole></eventActor>"""


def wrap_in_oai(body):
    return f'<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">{body}</OAI-PMH>'


def test_record_is_parsed_from_production_event(read_catalog, write_file):
    (record,) = read_catalog(write_file("work.xml", make_lido_record(1, actors=ACTORS))).records
    assert (record.catalog, record.key, record.title) == ("lido:NL-Test", "rec-1", "Work 1")
    assert (record.earliest, record.latest) == (1640, 1642)
    assert record.image == "https://museum.test/1.jpg"
    assert record.makers == (
        Maker(
            name="Rembrandt van Rijn",
            born=1606,
            died=1669,
            uris=("http://vocab.getty.edu/ulan/500011051",),
            attribution=Attribution.WORKSHOP,
        ),
        Maker(name="Govert Flinck", born=1615, died=1660),
    )


def make_actor(name, role_elements):
    return (
        f"<eventActor><actorInRole><actor><nameActorSet><appellationValue>{name}"
        f"</appellationValue></nameActorSet></actor>{role_elements}</actorInRole></eventActor>"
    )


def make_concept(uri="", label=""):
    return (
        '<s:Concept xmlns:s="http://www.w3.org/2004/02/skos/core#" '
        f'xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" r:about="{uri}">'
        f"<s:prefLabel>{label}</s:prefLabel></s:Concept>"
    )


def test_skos_concepts_give_work_type_event_type_and_roles(read_catalog, write_file):
    workshop = make_concept("http://vocab.getty.edu/aat/300404274")
    actors = make_actor(
        "Rubens", f"<attributionQualifierActor>{workshop}</attributionQualifierActor>"
    ) + make_actor("Jan Six", f"<roleActor>{make_concept(label='Auftraggeber')}</roleActor>")
    concepts = {
        "objectWorkType": make_concept(label="Gemälde"),
        "eventType": make_concept("http://terminology.lido-schema.org/lido00007"),
    }
    painting = re.sub(
        r"(<(objectWorkType|eventType)>)<term>(?i:painting|production|creation)</term>",
        lambda match: match[1] + concepts.pop(match[2]),
        make_lido_record(1, actors=actors),
    )
    assert not concepts
    sculpture = painting.replace("Gemälde", "Skulptur")
    source_data = read_catalog(write_file("works.xml", wrap_in_oai(painting + sculpture)))
    assert [record.makers for record in source_data.records] == [
        (Maker(name="Rubens", attribution=Attribution.WORKSHOP),)
    ]
    assert source_data.left_out == {"Skulptur": 1}


def test_unrecognised_role_is_reported_with_its_count(read_catalog, write_file):
    actor = make_actor("Rubens", "<roleActor><term>Zmyslony</term></roleActor>")
    records = "".join(make_lido_record(number, actors=actor) for number in (1, 2))
    source_data = read_catalog(write_file("works.xml", wrap_in_oai(records)))
    assert {record.makers[0].attribution for record in source_data.records} == {"associated with"}
    assert '"Zmyslony" (2)' in source_data.notes[0]


def test_last_oai_page_may_have_only_deleted_records(read_catalog, mock_server):
    pages = {
        None: wrap_in_oai(f"{make_lido_record(1)}<resumptionToken>next</resumptionToken>"),
        "next": wrap_in_oai('<record><header status="deleted"/></record><resumptionToken/>'),
    }
    mock_server.routes["museum.test/oai"] = lambda request: pages[
        request.query.get("resumptionToken")
    ]
    source_data = read_catalog("https://museum.test/oai?verb=ListRecords&metadataPrefix=lido")
    assert (len(source_data.records), source_data.skipped, source_data.complete) == (1, [], True)


def test_oai_resumption_tokens_are_followed(read_catalog, mock_server):
    pages = {
        None: wrap_in_oai(
            f"{make_lido_record(1)}{make_lido_record(2, 'print')}"
            "<resumptionToken>a&amp;b=c</resumptionToken>"
        ),
        "a&b=c": wrap_in_oai(f"{make_lido_record(3, 'schilderij')}<resumptionToken/>"),
    }
    mock_server.routes["museum.test/oai"] = lambda request: pages[
        request.query.get("resumptionToken")
    ]
    source_data = read_catalog("https://museum.test/oai?verb=ListRecords&metadataPrefix=lido")
    assert [record.key for record in source_data.records] == ["rec-1", "rec-3"]
    assert (source_data.left_out, source_data.complete) == ({"print": 1}, True)
    assert mock_server.requests[1].query == {"verb": "ListRecords", "resumptionToken": "a&b=c"}


def test_local_oai_page_is_marked_incomplete(read_catalog, write_file):
    assert not read_catalog(
        write_file(
            "1.xml", wrap_in_oai(f"{make_lido_record(1)}<resumptionToken>2</resumptionToken>")
        )
    ).complete


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        (wrap_in_oai('<error code="badVerb">Illegal verb</error>'), "badVerb: Illegal verb"),
        ("<lido:lidoWrap></lido:lidoWrap>", "unbound prefix: line 1.*xmlns"),
        (make_lido_record(1)[:-9], "not well-formed XML"),
        ('<!DOCTYPE a [<!ENTITY b "c">]>' + make_lido_record("&b;"), "entities"),
        ('<!DOCTYPE a [<!ENTITY b SYSTEM "secret.txt">]>' + make_lido_record("&b;"), "entities"),
    ],
)
def test_invalid_xml_error_names_cause(read_catalog, write_file, document, cause):
    with pytest.raises(InputError, match=cause):
        read_catalog(write_file("work.xml", document))
