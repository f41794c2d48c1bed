"""Select an image size that a IIIF Image API service (version 1, 2 or 3) supports."""

import re
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field, PositiveInt

TARGET_LONG_SIDE = 1024
"""Requested length of the longer side, in pixels: sufficient for the encoders and for display."""
FIXED_SIZE_REQUESTS = {"https://www.artic.edu/iiif/2/": "/full/843,/0/default.jpg"}
"""Request paths for services whose operators ask clients to use one pre-rendered size."""
FULL_IMAGE_URL_PATTERN = re.compile(r"(?P<service>.+)/full/[^/]+/0/(default|native)\.jpg")


class Size(BaseModel):
    width: PositiveInt
    height: PositiveInt


class ImageApiProfile(BaseModel):
    """Size limits and features: nested in `profile` in version 2, top-level in version 3."""

    max_width: PositiveInt | None = Field(None, alias="maxWidth")
    max_height: PositiveInt | None = Field(None, alias="maxHeight")
    max_area: PositiveInt | None = Field(None, alias="maxArea")
    supports: list[str] = []
    extra_features: list[str] = Field([], alias="extraFeatures")


class ImageApiInfo(Size, ImageApiProfile):
    """A parsed `info.json` document."""

    context: Any = Field("", alias="@context")
    profile: Annotated[
        list[str | ImageApiProfile], BeforeValidator(lambda v: v if isinstance(v, list) else [v])
    ] = []
    sizes: list[Size] = []

    def build_request_paths(self) -> list[str]:
        """Return the service URL suffixes to try, in order, for the size nearest the target."""
        quality = "native" if re.search(r"image-api/1|image/1/", str(self.context)) else "default"
        return [f"/full/{size}/0/{quality}.jpg" for size in self._list_size_parameters()]

    def _list_size_parameters(self) -> list[str]:
        is_version_3 = "image/3/" in str(self.context)
        profiles = [
            self,
            *(profile for profile in self.profile if isinstance(profile, ImageApiProfile)),
        ]
        max_width = min(self.width, *(self._compute_max_width(profile) for profile in profiles))
        target_width = min(
            max_width, max(1, TARGET_LONG_SIDE * self.width // max(self.width, self.height))
        )
        features = {
            name for profile in profiles for name in profile.supports + profile.extra_features
        }
        supports_scaling = "sizeByW" in features or re.search(r"level[12]", str(self.profile))
        if supports_scaling and target_width < self.width:
            return [f"{target_width},"]
        allowed_sizes = [size for size in self.sizes if size.width <= max_width]
        large_sizes = [size for size in allowed_sizes if size.width >= target_width / 2]
        if not supports_scaling and (
            candidates := large_sizes or (allowed_sizes if max_width < self.width else [])
        ):
            size = min(candidates, key=lambda size: abs(size.width - target_width))
            # Version 2 specifies "w,h", but a static service has only the canonical "w," form.
            return [f"{size.width},{size.height}", *([] if is_version_3 else [f"{size.width},"])]
        return ["max" if is_version_3 or max_width < self.width else "full"]

    def _compute_max_width(self, limits: ImageApiProfile) -> int:
        aspect_ratio = self.width / self.height
        # If only `maxWidth` is set, it also limits the height.
        max_height = limits.max_height or limits.max_width or self.height
        max_width = min(limits.max_width or self.width, max_height * self.width // self.height)
        if limits.max_area and limits.max_area < self.width * self.height:
            # Leave a one-pixel margin, because the server may round the height up.
            max_width = min(
                max_width, int((limits.max_area * aspect_ratio) ** 0.5 - max(1, aspect_ratio))
            )
        return max(1, max_width)
