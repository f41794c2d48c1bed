"""Parse the makers of a row from parallel multi-valued columns."""

import re
from functools import lru_cache

from paragone.model.records import Maker
from paragone.parsing.authorities import parse_entity_uri
from paragone.parsing.makers import parse_maker, parse_makers
from paragone.parsing.names import PARTICLES, tokenize_name
from paragone.parsing.roles import apply_roles, parse_role
from paragone_ingest.sources.catalogs import field_parsers

MakerColumnValues = tuple[tuple[str, ...], ...]
"""One tuple per maker column: the field name, followed by the column's values."""

NON_PERSON_PATTERN = re.compile(r"corpor|anonym|couple|fund|group|organi[sz]", re.IGNORECASE)
# Cleveland appends the role after a maker's dates.
TRAILING_ROLE_PATTERN = re.compile(r"(?<=\)), ([a-z][a-z ]*)$|, (artist)$")


def split_values(values: list[str], separator: str | None) -> list[str]:
    """Split a multi-valued cell, written as "a|b" or "(a) (b)", into items."""
    if len(values) != 1 or not separator:
        return [value[1:-1] if value[:1] + value[-1:] == "()" else value for value in values]
    cell = values[0]
    if cell.startswith("(") and cell.endswith(")") and f"){separator}(" not in cell:
        return cell[1:-1].split(") (")
    return [item.strip() for item in cell.split(separator)]


@lru_cache(maxsize=1 << 17)
def parse_maker_columns(
    column_values: MakerColumnValues, separator: str | None
) -> tuple[Maker, ...]:
    maker_count = next(
        (
            len(split_values(values, separator))
            for f, *values in column_values
            if f in ("id", "name")
        ),
        0,
    )
    aligned: dict[str, list[str]] = {}
    unaligned: dict[str, str] = {}
    for field, *values in column_values:
        items = split_values(values, separator) if field != "statement" else []
        if maker_count == 1 and len(values) == 1 and len(items) > 1:
            items = values
        if len(items) == maker_count:
            previous_items = aligned.get(field, items)
            aligned[field] = [old or new for old, new in zip(previous_items, items, strict=True)]
        else:
            unaligned.setdefault(field, (separator or "; ").join(values))

    is_free_text = maker_count == 1 and not separator and "id" not in aligned
    if is_free_text and len(parsed_makers := parse_makers(aligned["name"][0])) > 1:
        roles = [aligned.get(field, [""])[0] for field in ("qualifier", "role")]
        candidates = [apply_roles(maker, *roles) for maker in parsed_makers]
    elif "name" in unaligned and not all(aligned.get("name", [""])):
        candidates = list(parse_makers(unaligned["name"]))
    else:
        fields_per_maker = [
            {field: items[i] for field, items in aligned.items()} for i in range(maker_count)
        ]
        candidates = [parse_maker_fields(fields, unaligned) for fields in fields_per_maker]
    # Unaligned qualifiers cannot be assigned to one maker, so they apply to all. Likewise,
    # "A or B" makes both attributions uncertain.
    has_alternative = any(
        re.match(r"or\b", qualifier) for qualifier in aligned.get("qualifier", [])
    )
    shared_qualifiers = [
        qualifier
        for qualifier in split_values([unaligned.get("qualifier", "")], separator)
        if parse_role(qualifier).is_maker
    ]
    makers = (
        apply_roles(maker, *shared_qualifiers, "?" * has_alternative)
        for maker in filter(None, candidates)
    )
    return tuple(dict.fromkeys(filter(None, makers)))


def parse_maker_fields(fields: dict[str, str], unaligned: dict[str, str]) -> Maker | None:
    name, role = fields.get("name", ""), fields.get("role", "")
    if trailing := TRAILING_ROLE_PATTERN.search(name):
        name, role = name[: trailing.start()], trailing[0]
    before, after = extract_qualifier_and_life_dates(
        name.partition(" (")[0], unaligned.get("statement", "")
    )
    suffix = fields.get("suffix", "")
    # The suffix "and workshop" keeps the attribution; "or a follower" makes it uncertain.
    uncertainty_mark = "?" if re.match(r"or\b|\(?\?", suffix) else ""
    authorities = (
        parse_entity_uri(fields.get(key, ""), key) for key in ("ulan", "wikidata", "viaf")
    )
    return field_parsers.build_maker(
        name,
        qualifier=f"{fields.get('qualifier') or before}{uncertainty_mark}",
        role=role,
        life=fields.get("life") or after,
        born=fields.get("born", ""),
        died=fields.get("died", ""),
        nationality=fields.get("nationality", ""),
        uris=tuple(filter(None, (*authorities, fields.get("uri")))),
        is_person=not NON_PERSON_PATTERN.search(fields.get("kind", "")),
    )


def extract_qualifier_and_life_dates(name: str, statement: str) -> tuple[str, str]:
    """Return the qualifier before `name` and the life dates after it in the display `statement`."""
    if not (name and statement):
        return "", ""
    before, match, after = statement.rpartition(name)
    if not match:
        # `statement` uses a variant of `name`; the qualifier is still at its start.
        first, second, *_ = f"{statement}\n".split("\n")
        parsed_maker = parse_maker(first)
        if (
            parsed_maker
            and set(tokenize_name(parsed_maker.name)) & set(tokenize_name(name)) - PARTICLES
        ):
            return parsed_maker.attribution, second
        return "", ""
    life = re.match(
        r"(?:(?! and (?!Workshop|Studio)[A-Z])[^(\n])*(?:\(([^()]*\d[^()]*)\)|\n([^\n(]*)(?:\n|$))",
        after,
    )
    # The text before `name` may be a title or another maker, so only a known role is kept.
    qualifier = re.split(r"\. |[\n,;)]", before)[-1]
    return (
        qualifier if parse_role(qualifier).is_recognised else "",
        (life[1] or life[2] or "") if life else "",
    )
