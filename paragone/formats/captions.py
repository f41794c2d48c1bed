"""The caption and credit line that accompany a painting in a figure or a dossier."""

from paragone.formats.iiif import format_makers
from paragone.model.graph import ResolvedPainting


def format_caption(painting: ResolvedPainting) -> str:
    """Return the maker, title and date, and on a second line the collection and accession."""
    record, title = painting.record, painting.title or painting.file_name or "Untitled"
    work = ", ".join(filter(None, (format_makers(painting), title, painting.date)))
    location = ", ".join(filter(None, (record.collection, record.accession)))
    return "\n".join(filter(None, (work, location)))


def format_credit_line(painting: ResolvedPainting) -> str:
    credit, rights = painting.record.credit, painting.record.rights
    return f"{credit.rstrip('. ')}; {rights}" if credit and rights else credit or rights or ""
