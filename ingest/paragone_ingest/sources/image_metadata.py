"""Read artwork metadata from the EXIF, IPTC and XMP tags of an image."""

import warnings
from contextlib import suppress
from pathlib import Path

from defusedxml import ElementTree
from PIL import ExifTags, Image, IptcImagePlugin
from PIL.ImageFile import ImageFile

# Date tags refer to the photograph and are ignored, except IPTC's "artwork or object" dates.
_EXIF_TAGS = {
    "artist": ExifTags.Base.Artist,
    "title": ExifTags.Base.ImageDescription,
    "rights": ExifTags.Base.Copyright,
}
_IPTC_TAGS = {"artist": (2, 80), "title": (2, 5), "rights": (2, 116)}
_XMP_FIELDS = {
    "creator": "artist",
    "title": "title",
    "rights": "rights",
    "AOCreator": "artist",
    "AOTitle": "title",
    "AODateCreated": "date",
    "AOCircaDateCreated": "date",
}


def read_embedded_metadata(image_path: Path) -> dict[str, str]:
    """Return the artist, title, date and rights tags present. Corrupt metadata is ignored."""
    fields: dict[str, str] = {}
    # Pillow raises many exception types on corrupt files, and these values are only suggestions.
    with (
        suppress(Exception),
        warnings.catch_warnings(action="ignore"),
        Image.open(image_path) as image,
    ):
        for read_tags in (_read_exif, _read_iptc, _read_xmp):
            tag_values = {
                field: " ".join(text.strip("\0").split())
                for field, text in read_tags(image).items()
            }
            fields |= {field: text for field, text in tag_values.items() if text}
    return fields


def _read_exif(image: ImageFile) -> dict[str, str]:
    tags = image.getexif()
    # Pillow decodes EXIF strings as Latin-1, but applications write UTF-8.
    return {
        field: str(tags.get(tag, "")).encode("latin-1").decode(errors="replace")
        for field, tag in _EXIF_TAGS.items()
    }


def _read_iptc(image: ImageFile) -> dict[str, str]:
    tags = IptcImagePlugin.getiptcinfo(image) or {}
    values = {field: tags.get(tag, b"") for field, tag in _IPTC_TAGS.items()}
    return {
        field: (b"; ".join(value) if isinstance(value, list) else value).decode(errors="replace")
        for field, value in values.items()
    }


def _read_xmp(image: ImageFile) -> dict[str, str]:
    tag_values = {}
    for element in ElementTree.fromstring(image.info.get("xmp", b"<none/>").strip(b"\0")).iter():
        texts = [text.strip() for text in element.itertext() if text.strip()]
        name = element.tag.rpartition("}")[2]
        # Multiple creators are distinct people; multiple titles are translations of one title.
        tag_values[name] = "; ".join(texts if _XMP_FIELDS.get(name) == "artist" else texts[:1])
        tag_values |= {key.rpartition("}")[2]: text for key, text in element.attrib.items()}
    return {field: tag_values[name] for name, field in _XMP_FIELDS.items() if tag_values.get(name)}
