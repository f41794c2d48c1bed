"""`Collection` methods that exchange data with other systems."""

from os import PathLike
from typing import BinaryIO

from paragone.collection.base import CollectionBase
from paragone.formats.uris import UriBuilder
from paragone.formats.vocabulary import Node
from paragone.progress import Progress, ignore_progress
from paragone.queries import export, reconciliation
from paragone.queries.evidence_export import EvidenceSelection
from paragone.queries.reconciliation import Candidate, ReconciliationQuery


class ExportsMixin(CollectionBase):
    def export(
        self,
        format: str,
        to: str | PathLike[str] | BinaryIO,
        *,
        of: str | None = None,
        originals: bool = False,
        evidence: EvidenceSelection | None = None,
        addresses: UriBuilder | None = None,
        progress: Progress = ignore_progress,
    ) -> None:
        """Write the collection to a file.

        Args:
            format: A format from docs/linked-data.md, such as "linked-art", "turtle" or "csv".
            to: A path, which is replaced atomically, or a file opened in binary mode.
            of: The table or graph to write, for formats that have several.
            originals: Whether to give each image's original path or URL instead of the served one.
            evidence: With `of="evidence"`, the artists, years and number of pairs to write.
            addresses: Builds the URIs. By default they start with PARAGONE_BASE_URI.
            progress: Called with a stage name, the completed count and the total count.

        Raises:
            ParagoneError: BAD_INPUT for an unknown `format` or `of`, or if `to` is a directory;
                NOT_FOUND for an unknown artist id in `evidence`.
        """
        export.export_collection(
            self.view,
            format,
            to,
            of=of,
            originals=originals,
            evidence=evidence,
            uri_builder=addresses,
            progress=progress,
        )

    def linked_art(self, id: str, addresses: UriBuilder | None = None) -> Node:
        """Get one Linked Art record.

        Args:
            id: A painting id or an artist id.
            addresses: Builds the record's URIs. By default they start with PARAGONE_BASE_URI.

        Returns:
            The JSON-LD document.

        Raises:
            ParagoneError: NOT_FOUND for an unknown id.
        """
        uri_builder = addresses or UriBuilder.from_settings(self.settings)
        return export.get_linked_art_record(self.view, id, uri_builder)

    def iiif_manifest(self, id: str, addresses: UriBuilder | None = None) -> Node:
        """Get a painting's IIIF manifest, with its shared details and borrowings as annotations.

        Args:
            id: A painting id.
            addresses: Builds the manifest's URIs. By default they start with PARAGONE_BASE_URI.

        Returns:
            The JSON-LD document.

        Raises:
            ParagoneError: NOT_FOUND for an unknown id.
        """
        uri_builder = addresses or UriBuilder.from_settings(self.settings)
        return export.get_iiif_manifest(self.view, id, uri_builder)

    def reconcile(self, row: ReconciliationQuery) -> list[Candidate]:
        """Match a row of external data to artists and paintings.

        Args:
            row: A name, title or identifier, with properties such as dates to compare.

        Returns:
            The candidates, highest score first.
        """
        return reconciliation.find_candidates(self.view, row)
