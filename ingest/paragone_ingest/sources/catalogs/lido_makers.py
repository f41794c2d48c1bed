"""Parse the makers of a LIDO production event."""

import re
from xml.etree.ElementTree import Element

from paragone.model.records import Maker
from paragone.parsing.makers import parse_makers
from paragone.parsing.roles import apply_roles, parse_role
from paragone_ingest.sources.catalogs import field_parsers
from paragone_ingest.sources.catalogs.lido_elements import (
    find_concept_ids,
    find_concept_label,
    find_concept_labels,
    find_elements,
    find_text,
    find_texts,
    get_attribute,
    get_element_text,
)

ORGANIZATION_PATTERN = re.compile(
    r"corpor|organi[sz]ation|group|körperschaft|lido00(16[56]|413)", re.IGNORECASE
)


def parse_event_actor(event_actor: Element) -> list[Maker]:
    qualifier = _join_role_terms(event_actor, "attributionQualifierActor")
    # The author of a production event made the work; in a museum's table, the author wrote a text.
    role = re.sub(r"(?i)\bauthor\b", "creator", _join_role_terms(event_actor, "roleActor"))
    displayed_makers = parse_makers(find_text(event_actor, "displayActorInRole") or "")
    name = find_text(event_actor, "nameActorSet/appellationValue")
    if not name:
        return list(filter(None, (apply_roles(m, qualifier, role) for m in displayed_makers)))
    if not qualifier and len(displayed_makers) == 1 and not displayed_makers[0].unrecognised_role:
        qualifier = displayed_makers[0].attribution
    ids = [
        (get_attribute(id, "source"), get_element_text(id))
        for id in find_elements(event_actor, "actorID")
    ]
    maker = field_parsers.build_maker(
        name,
        qualifier=qualifier,
        role=role,
        born=find_text(event_actor, "vitalDatesActor/earliestDate") or "",
        died=find_text(event_actor, "vitalDatesActor/latestDate") or "",
        nationality=find_concept_label(event_actor, "nationalityActor") or "",
        uris=(
            *(f"{source}:{id}" if id.isdigit() else id for source, id in ids),
            *find_texts(event_actor, "actor/sameAs"),
        ),
        is_person=not any(
            ORGANIZATION_PATTERN.search(get_attribute(actor, "type"))
            for actor in find_elements(event_actor, "actor")
        ),
    )
    return [maker] if maker else []


def _join_role_terms(event_actor: Element, path: str) -> str:
    """Return all labels at `path`, which is plain text or a concept, and its usable ids."""
    plain_texts = ((element.text or "").strip() for element in find_elements(event_actor, path))
    labels = [*find_concept_labels(event_actor, path), *filter(None, plain_texts)]
    ids = find_concept_ids(event_actor, path)
    return "|".join(labels + [id for id in ids if not labels or parse_role(id).is_recognised])
