"""The Linked Art record of an edition, which exported claims and dossiers cite."""

from paragone.formats import vocabulary as terms
from paragone.formats.linked_art import build_record
from paragone.formats.uris import UriBuilder
from paragone.formats.vocabulary import Node
from paragone.model.edition import EditionDescription


def build_edition_record(edition: EditionDescription, uri_builder: UriBuilder) -> Node:
    """Build a `Set` with one note for each fact that was recorded."""
    facts = {
        "Software": edition.version and f"Paragone {edition.version}",
        "Preset": edition.preset,
        "Model": edition.model,
        "Paintings": edition.painting_count,
        "Artists": edition.artist_count,
    }
    time = edition.created and f"{edition.created:%Y-%m-%dT%H:%M:%SZ}"
    timespan = terms.build_node("TimeSpan", begin_of_the_begin=time, end_of_the_end=time)
    return build_record(
        terms.build_term(uri_builder, "edition", str(edition.number)),
        identified_by=[terms.build_name(f"Edition {edition.number}", terms.PRIMARY_NAME)],
        created_by=time and terms.build_node("Creation", timespan=timespan),
        referred_to_by=[
            terms.build_statement(str(value), terms.NOTE, heading)
            for heading, value in facts.items()
            if value is not None
        ],
    )
