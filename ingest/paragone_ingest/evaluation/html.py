"""Render self-contained HTML pages with embedded images and no scripts or network requests."""

from typing import Any

from paragone.formats.html_templates import encode_data_uri, get_template_environment

_TEMPLATES = get_template_environment("paragone_ingest.evaluation")
_TEMPLATES.filters["data_uri"] = lambda painting, width: encode_data_uri(painting.image(width))


def render_template(template: str, **values: Any) -> bytes:
    return _TEMPLATES.get_template(template).render(values).encode(errors="replace")
