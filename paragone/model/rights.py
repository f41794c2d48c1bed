"""The copyright status of a painting's image."""

from enum import StrEnum

RESTRICTED_IMAGE_SIDE = 400
"""The default limit in pixels on both sides of an image whose rights are restricted."""


class Rights(StrEnum):
    PUBLIC_DOMAIN = "public domain"
    LICENSED = "licensed"
    """Under a licence that allows redistribution, such as any Creative Commons licence."""
    RESTRICTED = "restricted"
    """In copyright, restricted, undetermined, or with a statement that is not recognised."""
    UNSTATED = "unstated"
