"""Read a directory of images from its paintings table, or else from directory and file names."""

from pathlib import Path

from paragone.errors import InputError
from paragone.model.records import SkippedItem
from paragone.parsing.names import make_word_set
from paragone.vision.image_loading import FORMAT_NAMES, IMAGE_SUFFIXES
from paragone_ingest.sources.base import ReadOptions, SourceData
from paragone_ingest.sources.painting_table import merge_artist_table, read_painting_table
from paragone_ingest.sources.path_metadata import infer_records
from paragone_ingest.sources.tables import TABLE_SUFFIXES, find_table
from paragone_ingest.sources.walk import DirectoryListing, walk_directory

_UNSUPPORTED_IMAGE_SUFFIXES = make_word_set(".cr2 .cr3 .dng .jxl .nef .psb .psd .svg")


def read_image_directory(
    path: Path, options: ReadOptions, listing: DirectoryListing | None = None
) -> SourceData:
    """Read the directory at `path`. Pass its `listing` if it has already been walked."""
    directory = path.resolve()
    if table := find_table("paintings", directory):
        return read_painting_table(table, options)
    if options.columns or options.where:
        raise InputError(
            f"--column and --where need a table, but {directory} has no paintings.csv."
        )
    listing = listing or walk_directory(directory)
    image_paths = listing.image_paths
    if not image_paths:
        raise InputError(f"{directory} contains no supported images: {FORMAT_NAMES}.")
    source_data = SourceData(source=str(directory), skipped=[*listing.skipped])
    merge_artist_table(directory, source_data)
    source_data.records = infer_records(directory, image_paths, source_data.biographies)[
        : options.limit
    ]
    source_data.complete = not listing.skipped and len(source_data.records) == len(image_paths)
    _report_other_files(listing, source_data)
    _add_artist_notes(source_data)
    return source_data


def _report_other_files(listing: DirectoryListing, source_data: SourceData) -> None:
    for file in listing.files:
        suffix = file.suffix.lower()
        if suffix in _UNSUPPORTED_IMAGE_SUFFIXES:
            reason = f"{suffix[1:].upper()} is not supported. Save it as JPEG, PNG or TIFF."
            source_data.skipped.append(SkippedItem(str(file), reason))
        elif suffix == ".zip":
            source_data.notes.append(f"{file} is a ZIP archive. Unpack it to ingest its images.")
        elif suffix in TABLE_SUFFIXES - {".txt"}:
            if file.stem.lower() != "artists" or str(file.parent) != source_data.source:
                source_data.left_out[
                    "tables other than the directory's paintings.csv or artists.csv"
                ] += 1
        elif suffix not in IMAGE_SUFFIXES:
            source_data.left_out["files that are not pictures"] += 1


def _add_artist_notes(source_data: SourceData) -> None:
    advice = "edit the tables written by `paragone ingest --draft-table DIRECTORY`."
    maker_names = {maker.name for record in source_data.records for maker in record.makers}
    unlisted_names = sorted(maker_names - {artist.name for artist in source_data.biographies})
    if unlisted_names:
        examples = "; ".join(unlisted_names[:10]) + "; …" * (len(unlisted_names) > 10)
        subject = (
            "Directories not listed in artists.csv" if source_data.biographies else "Directories"
        )
        source_data.notes.append(
            f"{subject} were read as artists: {examples}. If incorrect, {advice}"
        )
    if unattributed_count := sum(not record.makers for record in source_data.records):
        source_data.notes.append(
            f"Images with no artist: {unattributed_count}. To set their artists, {advice}"
        )
