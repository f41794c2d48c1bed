"""Jinja environments for self-contained documents. Every value is escaped."""

import base64
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jinja2 import Environment


@cache
def get_template_environment(package: str = "paragone.formats") -> Environment:
    """Return the environment of the `templates` directory of `package`."""
    from jinja2 import Environment, PackageLoader, StrictUndefined

    return Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def encode_data_uri(jpeg_path: Path) -> str:
    return "data:image/jpeg;base64," + base64.b64encode(jpeg_path.read_bytes()).decode()
