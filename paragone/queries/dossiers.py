"""Write the case for an influence as one self-contained HTML file."""

from datetime import UTC, datetime

from paragone.errors import InputError, LimitError
from paragone.formats.captions import format_caption, format_credit_line
from paragone.formats.html_templates import encode_data_uri, get_template_environment
from paragone.formats.percentiles import describe_distance
from paragone.formats.uris import UriBuilder
from paragone.model.reviews import Review
from paragone.model.year_range import YearRange
from paragone.queries.borrowings import list_borrowings
from paragone.queries.careers import compute_career_likeness
from paragone.queries.evidence import EvidenceRequest, find_evidence
from paragone.queries.influences import compare_artists
from paragone.queries.outputs import Output, open_output
from paragone.queries.results import Painting
from paragone.queries.view import CollectionView
from paragone.version import __version__

DEFAULT_PAIR_COUNT = 6
MAX_PAIRS = 20
_MAX_IMAGE_SIDE = 1000
"""300 dots per inch for half the width of a page."""


def write_dossier(
    view: CollectionView,
    request: EvidenceRequest,
    to: Output,
    *,
    public_only: bool,
    uri_builder: UriBuilder,
) -> None:
    if not 0 <= request.first <= MAX_PAIRS:
        raise LimitError(f"`first` must be from 0 to {MAX_PAIRS}; got {request.first}.")
    years, lens = YearRange(request.from_year, request.to_year), request.lens
    comparison = compare_artists(view, request.influenced, request.influencer, lens, years=years)
    pair = influenced_id, influencer_id = comparison.influenced.id, comparison.influencer.id
    if influenced_id == influencer_id:
        raise InputError(f"A dossier needs two different artists; got {influenced_id!r} twice.")

    def encode_image(painting: Painting) -> str:
        width, height = painting.picture.width, painting.picture.height
        width = max(1, width * _MAX_IMAGE_SIDE // max(width, height))
        return encode_data_uri(painting.image(uri_builder.compute_image_size(painting, width)[0]))

    template = get_template_environment().get_template("dossier.html")
    html = template.render(
        comparison=comparison,
        years=years,
        evidence=find_evidence(view, [request])[0],
        career=compute_career_likeness(view, influenced_id, [influencer_id], lens),
        borrowings=[
            borrowing
            for borrowing in list_borrowings(view, None)
            if (borrowing.painting.artist_id, borrowing.source.artist_id) == pair
        ],
        is_rejected=pair in view.review_state.rejected,
        reviews=[] if public_only else _list_citing_reviews(view, pair),
        edition=view.snapshot.edition,
        revision=view.version[1],
        lens=lens and view.snapshot.resolve_lens(lens),
        version=__version__,
        created=datetime.now(UTC),
        uri_builder=uri_builder,
        encode_image=encode_image,
        format_caption=format_caption,
        format_credit_line=format_credit_line,
        describe_distance=describe_distance,
    )
    with open_output(to) as file:
        file.write(html.encode(errors="replace"))


def _list_citing_reviews(view: CollectionView, pair: tuple[str, str]) -> list[Review]:
    """List the reviews of the influence that cite a publication and are not undone."""
    state = view.review_state
    return [
        review
        for review in state.list_valid_reviews()
        if review.citation
        and not review.undone
        and review.verdict.is_about_influence
        and state.get_current_ids(review.subjects) == pair
    ]
