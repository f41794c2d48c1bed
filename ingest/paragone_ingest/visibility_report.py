"""Report which columns of the ingested sources are public, and which images are limited."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from paragone.model.rights import Rights
from paragone.parsing.names import fold_text
from paragone.visibility import select_public_fields
from paragone_ingest.edition_data import EditionData

MAX_REPORTED_STATEMENTS = 3


@dataclass(frozen=True)
class VisibilityReport:
    public_columns: list[str]
    private_columns: list[str]
    notes: list[str]


def build_visibility_report(
    edition_data: EditionData, source_names: Collection[str]
) -> VisibilityReport:
    """Describe the sources named in `source_names`. Empty columns are omitted."""
    sources = {source.id: source for source in edition_data.sources if source.name in source_names}
    public_columns: dict[str, None] = {}
    private_columns: dict[str, None] = {}
    restricted_statements = Counter[str | None]()
    for painting in edition_data.paintings:
        if painting.source in sources:
            columns, _, rights = select_public_fields(painting)
            for heading in painting.record.metadata:
                (public_columns if heading in columns else private_columns)[heading] = None
            if rights is Rights.RESTRICTED:
                restricted_statements[painting.record.rights] += 1

    public_keys = set(map(fold_text, public_columns))
    unmatched_columns = {
        name: None
        for source in sources.values()
        for name in source.options.public_columns
        if fold_text(name) not in public_keys
    }
    headings_by_label = {
        "Public columns": public_columns,
        "Private columns (to show one, pass --publish-column)": private_columns,
        "--publish-column matches no unmapped column that has values": unmatched_columns,
    }
    notes = [f"{label}: {', '.join(names)}." for label, names in headings_by_label.items() if names]
    if restricted_statements:
        notes.append(_describe_restricted_images(restricted_statements))
    return VisibilityReport(list(public_columns), list(private_columns), notes)


def _describe_restricted_images(statement_counts: Counter[str | None]) -> str:
    examples = ", ".join(
        repr(statement[:60])
        for statement, _ in statement_counts.most_common(MAX_REPORTED_STATEMENTS)
        if statement
    )
    return (
        f"Images served at a limited size because of their rights: {statement_counts.total():,}"
        f"{examples and f' (such as {examples})'}. PARAGONE_RESTRICTED_IMAGE_SIDE sets the limit."
    )
