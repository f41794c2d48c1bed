"""Optional dependencies, which are installed as extras of the package."""

from importlib.util import find_spec

from paragone.errors import MissingExtraError

_MODULES_BY_EXTRA = {"torch": ("torch", "torchcodec", "torchvision", "timm"), "ray": ("ray",)}


def has_extra(extra: str) -> bool:
    """Return whether the packages of `extra` are installed, without importing them."""
    return all(map(find_spec, _MODULES_BY_EXTRA[extra]))


def require_extra(extra: str, required_by: str) -> None:
    if not has_extra(extra):
        raise MissingExtraError(extra, required_by)
