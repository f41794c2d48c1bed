"""Text and JSON output of an ingest report."""

from pathlib import Path
from textwrap import shorten
from typing import Any

from paragone.formats.csv_writer import write_csv
from paragone.model.records import Attribution, Maker, Record
from paragone_cli.terminal import print_message, print_table
from paragone_ingest.report import IngestReport

MAX_PRINTED_ROWS = 10


def print_report(report: IngestReport, skipped_file: Path | None) -> None:
    if report.records:
        rows = (
            (record.title, "; ".join(map(_format_maker, record.makers)), record.date, record.image)
            for _, record in report.records[:MAX_PRINTED_ROWS]
        )
        print_table(["Title", "Makers", "Date", "Image"], rows)
        print_message(f"\nDry run of {len(report.records):,} records. Nothing was changed.")
    if report.sources:
        print_message(f"Source: {', '.join(report.sources)}")
    print_message(
        f"{report.added:,} added, {report.updated:,} updated, {report.unchanged:,} unchanged, "
        f"{report.removed:,} removed, {len(report.skipped):,} skipped."
    )
    for skipped in report.skipped[:MAX_PRINTED_ROWS]:
        print_message(f"  {skipped.source}: {' '.join(skipped.reason.splitlines())}")
    if skipped_file:
        print_message(f"All skipped items are listed in {skipped_file}")
    if report.left_out:
        counts_by_kind = ", ".join(
            f"{count:,} {kind}" for kind, count in report.left_out.most_common()
        )
        print_message(
            shorten(
                f"Excluded {report.left_out.total():,}: {counts_by_kind}", 300, placeholder=" …"
            )
        )
    for note in report.notes:
        print_message(shorten(note, 600, placeholder=" … (use --json for the full list)"))
    if report.edition:
        print_message(
            f"Edition {report.edition} has {report.paintings:,} paintings "
            f"and {report.artists:,} artists."
        )
    if details := report.details:
        print_message(
            f"Its detail index has {details.matches:,} matches and {details.motifs:,} motifs."
        )
    if report.hint:
        print_message(report.hint)


def serialize_report(report: IngestReport) -> dict[str, Any]:
    fields = {
        **vars(report),
        "details": report.details and report.details._asdict(),
        "skipped": [{"source": item.source, "reason": item.reason} for item in report.skipped],
    }
    if records := fields.pop("records"):
        return fields | {"records": [_serialize_record(id, record) for id, record in records]}
    return fields if records is None else fields | {"records": []}


def write_skipped_items(report: IngestReport, home: Path) -> Path | None:
    """Write `report.skipped` to skipped.csv in `home`, or delete that file if there are none."""
    file = home / "skipped.csv"
    if not report.skipped:
        file.unlink(missing_ok=True)
        return None
    write_csv(file, ["source", "reason"], ([item.source, item.reason] for item in report.skipped))
    return file


def _serialize_record(id: str, record: Record) -> dict[str, Any]:
    field_names = (
        "title",
        "date",
        "earliest",
        "latest",
        "image",
        "catalog",
        "key",
        "accession",
        "uris",
    )
    fields = {name: getattr(record, name) for name in field_names}
    return {"id": id, "makers": [_format_maker(maker) for maker in record.makers], **fields}


def _format_maker(maker: Maker) -> str:
    return (
        maker.name if maker.attribution is Attribution.BY else f"{maker.attribution} {maker.name}"
    )
