"""What a request without a token may see of a painting.

Every route, search and export gets a painting's columns, page and rights from
`select_public_fields`, and never from its record. docs/privacy.md describes the rules.
"""

import re
from collections.abc import Collection
from typing import NamedTuple

from paragone.model.graph import ResolvedPainting
from paragone.model.records import Record
from paragone.model.rights import Rights
from paragone.parsing.descriptive_columns import classify_heading
from paragone.parsing.names import fold_text
from paragone.parsing.rights import classify_rights, has_copyright_notice, is_rights_heading

_PUBLISHED_CATALOGS = ("iiif", "linked-art")
"""Catalogs whose records a museum has already published, with arbitrary headings."""
_LOCAL_PATH = re.compile(r"[/\\~.]|[a-z]:[/\\]|(?:file|smb|afp):", re.IGNORECASE)


class PublicFields(NamedTuple):
    columns: dict[str, str]
    """The public entries of `record.metadata`."""
    page: str | None
    """`record.page`, unless it is a local path."""
    rights: Rights


def select_public_fields(painting: ResolvedPainting) -> PublicFields:
    record = painting.record
    return PublicFields(
        columns={
            heading: value
            for heading, value in record.metadata.items()
            if is_public_column(heading, record, painting.public_columns)
        },
        page=None if _LOCAL_PATH.match(record.page or "") else record.page,
        rights=resolve_rights(record),
    )


def is_public_column(heading: str, record: Record, public_columns: Collection[str]) -> bool:
    """Return whether a column of `record` is public, given its source's `--publish-column`s."""
    return (
        classify_heading(heading) is not None
        or record.catalog in _PUBLISHED_CATALOGS
        or fold_text(heading) in map(fold_text, public_columns)
    )


def resolve_rights(record: Record) -> Rights:
    """Return the status of the record's image. An unrecognised statement counts as restricted.

    A restriction may also be in an unmapped column, such as "Image rights", or, if there is no
    statement, in the credit line.
    """
    rights = classify_rights(record.rights or "") or Rights.RESTRICTED
    statements = [value for heading, value in record.metadata.items() if is_rights_heading(heading)]
    if rights is Rights.UNSTATED:
        # A credit line may name a "restricted gift", so only a copyright notice counts there.
        if has_copyright_notice(credit := record.credit or ""):
            statements.append(credit)
    elif rights is Rights.LICENSED:
        # Classify them together with the licence, so that naming the licensor is no restriction.
        statements = [f"{record.rights}; {statement}" for statement in statements]
    return Rights.RESTRICTED if Rights.RESTRICTED in map(classify_rights, statements) else rights


def compute_max_image_width(painting: ResolvedPainting, restricted_side: int) -> int:
    """Return the width of the largest full image that may be served. Crops use the same scale."""
    width, height = painting.picture.width, painting.picture.height
    if resolve_rights(painting.record) is not Rights.RESTRICTED:
        return width
    return max(1, min(width, width * restricted_side // max(width, height)))
