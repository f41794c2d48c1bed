"""Build the URIs of a collection's paintings, artists and images."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote, urlencode

from paragone.model.graph import ResolvedPainting
from paragone.model.records import ImageInfo
from paragone.model.rights import RESTRICTED_IMAGE_SIDE, Rights
from paragone.settings import Settings
from paragone.visibility import compute_max_image_width, resolve_rights

_UNESCAPED_PERCENT = re.compile(r"%(?![0-9a-fA-F]{2})")


@dataclass(frozen=True)
class UriBuilder:
    base_url: str
    """Must not end with a slash."""
    max_image_width: int | None = None
    restricted_image_side: int = RESTRICTED_IMAGE_SIDE

    @classmethod
    def from_settings(cls, settings: Settings, base_url: str | None = None) -> UriBuilder:
        return cls(
            base_url or settings.public_url,
            settings.max_image_width,
            settings.restricted_image_side,
        )

    def build_painting_uri(self, id: str) -> str:
        return f"{self.base_url}/paintings/{id}"

    def build_artist_uri(self, id: str) -> str:
        return f"{self.base_url}/artists/{quote(id)}"

    def extract_id(self, uri: str) -> str:
        """Return the id in a painting or artist URI under `base_url`; otherwise `uri` unchanged."""
        match = re.fullmatch(rf"{re.escape(self.base_url)}/(?:paintings|artists)/([^/]+)", uri)
        return unquote(match[1]) if match else uri

    def build_term_uri(self, kind: str, label: str) -> str:
        """Build the URI of a term that a catalog gives only as a label, such as a style."""
        return f"{self.base_url}/terms/{kind}/{quote(label, safe='')}"

    def build_manifest_uri(self, painting_id: str) -> str:
        return f"{self.base_url}/iiif/paintings/{painting_id}/manifest"

    def build_canvas_uri(self, painting_id: str) -> str:
        return f"{self.build_manifest_uri(painting_id)}/canvas"

    def build_image_service_uri(self, painting_id: str) -> str:
        return f"{self.base_url}/iiif/paintings/{painting_id}/image"

    def build_links_uri(self, painting_id: str) -> str:
        return f"{self.base_url}/iiif/paintings/{painting_id}/links"

    def build_evidence_uri(self, influenced: str, influencer: str) -> str:
        return f"{self.base_url}/iiif/artists/{quote(influenced)}/evidence/{quote(influencer)}"

    def build_download_uri(self, path: str, parameters: Mapping[str, object]) -> str:
        """Build the URL of a figure or a dossier, without the parameters that are None."""
        query = urlencode({name: value for name, value in parameters.items() if value is not None})
        return f"{self.base_url}/{path}?{query}"

    def compute_image_size(
        self, painting: ResolvedPainting, width: int | None = None
    ) -> tuple[int, int]:
        """Return (width, height), capped by the original, its rights and `max_image_width`."""
        allowed_width = compute_max_image_width(painting, self.restricted_image_side)
        width = min(filter(None, (width, allowed_width, self.max_image_width)))
        return width, max(1, round(painting.picture.height * width / painting.picture.width))

    def build_image_uri(self, painting: ResolvedPainting, width: int | None = None) -> str:
        width, _ = self.compute_image_size(painting, width)
        version = get_image_version(painting.picture)
        return f"{self.base_url}/images/{painting.id}/{version}/{width}.jpg"

    def build_source_image_uri(self, painting: ResolvedPainting, *, originals: bool) -> str:
        """Return the image's source URI if it is public or `originals` is set, else the served URI.

        A URL is not public if it has a query string, which may contain an access key, or if the
        image's size is limited. A URL with credentials is never returned.
        """
        source = painting.record.image or ""
        if not is_http_url(source):
            return Path(source).as_uri() if originals else self.build_image_uri(painting)
        is_restricted = resolve_rights(painting.record) is Rights.RESTRICTED
        is_public = not ("?" in source or self.max_image_width or is_restricted)
        has_password = "@" in source.split("/")[2]
        return (
            encode_uri(source)
            if (is_public or originals) and not has_password
            else self.build_image_uri(painting)
        )


def get_image_version(image_info: ImageInfo) -> str:
    return image_info.digest[:12]


def is_http_url(text: str) -> bool:
    return re.fullmatch(r"https?://[^\s/].*", text, re.IGNORECASE) is not None


def encode_uri(url: str) -> str:
    """Percent-encode the characters of `url` that are invalid in a URI."""
    return quote(_UNESCAPED_PERCENT.sub("%25", url), safe="%/:?#@!$&'()*+,;=")
