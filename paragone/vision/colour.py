"""Convert images of any mode and colour profile to 8-bit sRGB."""

import io
from functools import lru_cache

from PIL import Image, ImageCms

_WHITE = (255, 255, 255)


def to_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """Return `image` as RGB without metadata, with transparency composited over white."""
    if image.mode.startswith("I;16"):
        image = image.point(lambda level: level / 257).convert("L")
    alpha = None
    if image.has_transparency_data:
        image = image.convert("LA" if image.mode == "LA" else "RGBA")
        alpha = image.getchannel("A")
        image = image.convert(image.mode.removesuffix("A"))
    transform = _build_transform(profile, image.mode) if profile else None
    image = transform.apply(image) if transform else image.convert("RGB")
    if alpha:
        image = Image.composite(image, Image.new("RGB", image.size, _WHITE), alpha)
    image.info = {}
    return image


@lru_cache(maxsize=32)
def _build_transform(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    """Return None if `profile` is invalid or does not match `mode`; browsers also ignore those."""
    try:
        return ImageCms.buildTransform(
            io.BytesIO(profile),
            ImageCms.createProfile("sRGB"),
            mode,
            "RGB",
            flags=ImageCms.Flags.NOCACHE,  # The one-pixel cache is not thread-safe.
        )
    except ImageCms.PyCMSError:
        return None
