"""`Collection` methods that make something to print or cite."""

from pathlib import Path

from paragone.collection.base import CollectionBase
from paragone.formats.uris import UriBuilder
from paragone.model.edition import EditionDescription
from paragone.queries import dossiers, editions, figures
from paragone.queries.detail_results import Comparison, Motif
from paragone.queries.evidence import EvidenceRequest
from paragone.queries.lineages import Lineage
from paragone.queries.outputs import Output
from paragone.queries.paths import DEFAULT_MAX_STEPS


class FiguresMixin(CollectionBase):
    def draw_comparison(
        self,
        one: str | Path | bytes,
        other: str | Path | bytes,
        to: Output,
        *,
        lens: str | None = None,
        format: str | None = None,
    ) -> Comparison:
        """Compare two images, and write them side by side with their regions, captions and credits.

        Args:
            one: A painting id (`str`) or an image (`Path` or `bytes`).
            other: A painting id or an image.
            to: A path, which is replaced atomically, or a file opened in binary mode.
            lens: The name of the lens for `distance`.
            format: "png" or "pdf". The default is the path's extension, or "png" for a file.

        Returns:
            The result of `compare_paintings`. The figure numbers its matches from 1.

        Raises:
            ParagoneError: As `compare_paintings`; BAD_INPUT for another format.
        """
        return figures.draw_comparison(self.view, one, other, to, lens, format)

    def draw_motif(self, id: str, to: Output, *, format: str | None = None) -> Motif:
        """Write the first 12 paintings of a motif, with its boxes, captions and credits.

        Args:
            id: The motif's id.
            to: A path, which is replaced atomically, or a file opened in binary mode.
            format: "png" or "pdf". The default is the path's extension, or "png" for a file.

        Returns:
            The motif.

        Raises:
            ParagoneError: NOT_FOUND for an unknown id; BAD_INPUT for another format.
        """
        return figures.draw_motif(self.view, id, to, format)

    def draw_lineage(
        self,
        start: str,
        end: str,
        to: Output,
        *,
        max_steps: int = DEFAULT_MAX_STEPS,
        lens: str | None = None,
        format: str | None = None,
    ) -> Lineage:
        """Find a lineage, and write its paintings with their captions, credits and distances.

        Args:
            start: The id of the earlier painting.
            end: The id of the later painting.
            to: A path, which is replaced atomically, or a file opened in binary mode.
            max_steps: The maximum number of steps.
            lens: The name of a lens. The default is the preset's lens for links.
            format: "png" or "pdf". The default is the path's extension, or "png" for a file.

        Returns:
            The result of `find_lineage`.

        Raises:
            ParagoneError: As `find_lineage`; BAD_INPUT for another format.
        """
        return figures.draw_lineage(self.view, start, end, to, max_steps, lens, format)

    def write_dossier(
        self,
        influenced: str,
        influencer: str,
        to: Output,
        *,
        first: int = dossiers.DEFAULT_PAIR_COUNT,
        lens: str | None = None,
        from_year: int | None = None,
        to_year: int | None = None,
        public_only: bool = False,
        addresses: UriBuilder | None = None,
    ) -> None:
        """Write one HTML file with the claim, evidence, chart and citations for an influence.

        Args:
            influenced: The id of the influenced artist.
            influencer: The id of the influencer.
            to: A path, which is replaced atomically, or a file opened in binary mode.
            first: The number of pairs of paintings, up to 20.
            lens: The name of a lens, to measure under that lens alone.
            from_year: Use only the influenced artist's works of this year or later.
            to_year: Use only the influenced artist's works of this year or earlier.
            public_only: Whether to omit the citations that a request without a token cannot see.
                Reviewers' names and notes are never included.
            addresses: Builds the dossier's URIs. By default they start with PARAGONE_BASE_URI.

        Raises:
            ParagoneError: As `evidence`; BAD_INPUT if the artists are the same; LIMIT_EXCEEDED if
                `first` is out of range.
        """
        dossiers.write_dossier(
            self.view,
            EvidenceRequest(influenced, influencer, first, lens, from_year, to_year),
            to,
            public_only=public_only,
            uri_builder=addresses or UriBuilder.from_settings(self.settings),
        )

    def describe_edition(self, number: int | None = None) -> EditionDescription:
        """Describe the current edition or an earlier one, such as one that an export cites.

        Args:
            number: The edition's number. The default is the current edition.

        Returns:
            When it was published, by which version and model, and with how many paintings.

        Raises:
            ParagoneError: NOT_FOUND if no edition has had this number.
        """
        return editions.describe_edition(self.view, number)
