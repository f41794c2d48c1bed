"""Parse makers, dates and biographies from Linked Art productions and actors."""

from collections.abc import Callable, Iterator
from dataclasses import fields, replace

from paragone.model.records import Attribution, Biography, DocumentedPair, Maker
from paragone.parsing.roles import apply_roles, parse_role
from paragone_ingest.sources.catalogs import field_parsers
from paragone_ingest.sources.catalogs import linked_art_terms as terms
from paragone_ingest.sources.catalogs.json_ld import Node, get_id, get_nodes, get_text, get_type
from paragone_ingest.sources.catalogs.linked_art_terms import (
    filter_by_type,
    get_content,
    get_label,
    get_name,
)

ACTOR_TYPES = {"Person", "Actor", "Group"}

ReferenceResolver = Callable[[Node], Node]
"""Returns the full record for a reference, or the reference itself if none is available."""


def parse_production_makers(
    production: Node, resolve_reference: ReferenceResolver
) -> tuple[Maker, ...]:
    parts = [production, *get_nodes(production, "part|consists_of")]
    makers = [
        maker for part in parts for maker in parse_part_makers(part, resolve_reference) if maker
    ]
    if not any(maker.attribution.is_own_work and maker.is_person for maker in makers):
        # An unqualified influence counts as an attribution only if there is no known maker.
        unqualified_influences = get_nodes(
            [part for part in parts if not is_qualifier(join_type_labels(part))], "influenced_by"
        )
        people = [
            resolve_reference(node) for node in unqualified_influences if get_type(node) == "Person"
        ]
        makers += filter(None, (parse_actor(person, "manner of") for person in people))
    if len(makers) == 1 and makers[0].is_person and makers[0].born is None:
        makers = [add_life_dates_from_notes(makers[0], get_nodes(production, "referred_to_by"))]
    # Deduplicate: pre-1.0 records list a maker on the production and, in more detail, on a part.
    return tuple({(maker.name, maker.attribution): maker for maker in makers}.values())


def parse_part_makers(part: Node, resolve_reference: ReferenceResolver) -> Iterator[Maker | None]:
    yield from parse_responsible_actors(part, resolve_reference, "")
    for assignment in get_nodes(part, "attributed_by|assigned_by"):
        qualifier = (
            "formerly"
            if filter_by_type([assignment], terms.OBSOLETE)
            else join_type_labels(assignment)
        )
        if get_text(assignment.get("assigned_property")) == "influenced_by":
            qualifier = qualifier if is_qualifier(qualifier) else Attribution.MANNER
        for assigned in get_nodes(assignment, "assigned"):
            assigned_production = (
                {"carried_out_by": assigned} if get_type(assigned) in ACTOR_TYPES else assigned
            )
            yield from (
                maker and apply_roles(maker, Attribution.ATTRIBUTED)
                for maker in parse_responsible_actors(
                    assigned_production, resolve_reference, qualifier
                )
            )
    for influencer in (
        get_nodes(part, "influenced_by") if is_qualifier(join_type_labels(part)) else []
    ):
        if get_type(influencer) in ACTOR_TYPES:
            yield parse_actor(resolve_reference(influencer), join_type_labels(part))


def parse_responsible_actors(
    part: Node, resolve_reference: ReferenceResolver, qualifier: str
) -> Iterator[Maker | None]:
    for actor in map(resolve_reference, get_nodes(part, "carried_out_by")):
        if masters := get_nodes(actor, "formed_by", "influenced_by"):
            relation = f"{join_type_labels(actor)}|{get_name(actor)}"
            relation = relation if is_qualifier(relation) else "workshop of"
            yield from (
                parse_actor(resolve_reference(master), qualifier, relation) for master in masters
            )
        else:
            yield parse_actor(actor, qualifier, role=join_type_labels(part))


def parse_biography(person: Node) -> Biography | None:
    if not (maker := parse_actor(person)) or not maker.is_person:
        return None
    field_values = {field.name: getattr(maker, field.name) for field in fields(Biography)}
    return replace(
        Biography(**field_values),
        styles=terms.get_styles([person]),
        description=get_content(
            filter_by_type(get_nodes(person, "referred_to_by"), terms.BIOGRAPHY)
        )
        or None,
        dates_source=get_content(
            filter_by_type(get_nodes(person, "born|died", "referred_to_by"), terms.CITATION)
        )
        or None,
    )


def parse_documented_influences(person: Node) -> Iterator[DocumentedPair]:
    """Yield the documented influences in a Paragone export, omitting even confirmed suggestions."""
    assignments = get_nodes(person, "attributed_by")
    for assignment in (
        assignment
        for assignment in assignments
        if join_type_labels(assignment) == "documented influence"
    ):
        for influencer in get_nodes(assignment, "assigned"):
            source = get_content(get_nodes(assignment, "referred_to_by")) or None
            yield DocumentedPair(
                influenced=get_id(person), influencer=get_id(influencer), source=source
            )


def parse_actor(node: Node, qualifier: str = "", role: str = "") -> Maker | None:
    names = get_nodes(node, "identified_by")
    nationalities = filter_by_type(get_nodes(node, "classified_as"), terms.NATIONALITY)
    born, died = get_nodes(node, "born|brought_into_existence_by"), get_nodes(node, "died")
    is_group = get_type(node) == "Group"
    maker = field_parsers.build_maker(
        get_name(node),
        qualifier=qualifier,
        role=role,
        born=get_first_timestamp(born),
        died=get_first_timestamp(died + get_nodes(node, "taken_out_of_existence_by")),
        life="" if born or died else find_life_dates_text(get_nodes(node, "referred_to_by")),
        nationality=next(map(get_label, nationalities), ""),
        # The URI of a group such as "Workshop of Rubens" does not identify the artist.
        uris=()
        if is_group
        else tuple(map(get_id, [node, *get_nodes([node, *names], terms.EQUIVALENCE_PROPERTIES)])),
        is_person=not is_group or is_qualifier(get_name(node).partition(" of ")[0]),
    )
    for activity in filter_by_type(get_nodes(node, "carried_out"), terms.ACTIVE) if maker else []:
        first, last = map(field_parsers.parse_catalog_year, get_timespan_bounds(activity))
        return maker and replace(maker, active_from=first, active_to=last)
    return maker


def parse_activity_date(activity: Node) -> tuple[str, int | None, int | None]:
    spans = get_nodes(activity, "timespan") or get_nodes(activity, "part|consists_of", "timespan")
    date = get_name(spans[0]) if spans else ""
    return date, *field_parsers.resolve_year_range(date, *get_timespan_bounds({"timespan": spans}))


def get_timespan_bounds(activity: Node) -> tuple[str, str]:
    span = next(iter(get_nodes(activity, "timespan")), {})
    return get_text(span.get("begin_of_the_begin")), get_text(span.get("end_of_the_end"))


def get_first_timestamp(events: list[Node]) -> str:
    return next(
        (get_timespan_bounds(event)[0] or get_timespan_bounds(event)[1] for event in events), ""
    )


def find_life_dates_text(notes: list[Node]) -> str:
    """Return a short note such as "Dutch, 1853–1890". Years in prose may refer to other people."""
    lines = filter_by_type(notes, terms.BIOGRAPHY) + [n for n in notes if "Dates" in get_label(n)]
    texts = (get_content([line]) for line in lines)
    return next((line for line in texts if len(line) < 100 and not line.endswith(".")), "")


def add_life_dates_from_notes(maker: Maker, notes: list[Node]) -> Maker:
    """Add life dates from production notes, where the Getty and Princeton put a sole maker's."""
    parsed_maker = field_parsers.build_maker(maker.name, life=find_life_dates_text(notes))
    if parsed_maker and parsed_maker.born is not None:
        return replace(
            maker,
            born=parsed_maker.born,
            died=parsed_maker.died,
            nationality=parsed_maker.nationality,
        )
    return maker


def join_type_labels(node: Node) -> str:
    return "|".join(get_label(term) or get_id(term) for term in get_nodes(node, "classified_as"))


def is_qualifier(label_text: str) -> bool:
    role = parse_role(label_text)
    return role.is_recognised and role.attribution is not Attribution.BY
