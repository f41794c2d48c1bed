"""Encode the patch features of images that are not yet in the grid cache."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import batched, groupby

from paragone.analysis.details import quantize_grid
from paragone.detail_index.grid_cache import GridCache
from paragone.errors import ImageError, LimitError, NotFoundError
from paragone.home import Home
from paragone.model.records import ImageInfo
from paragone.progress import Progress
from paragone.settings import Settings
from paragone.vision.encoders.gpu_detection import has_usable_gpu
from paragone.vision.limits import Size
from paragone.vision.patch_encoding import (
    PATCH_ENCODING_SIDE,
    compute_input_size,
    encode_token_batch,
    project_tokens,
)
from paragone.vision.thumbnails import open_stored_image
from paragone_ingest.workers import map_in_threads, run_on_cluster

_CPU_BATCH_SIZE = 2
_GPU_BATCH_SIZE = 16


def encode_missing_grids(
    images: Iterable[ImageInfo], home: Home, settings: Settings, progress: Progress
) -> set[str]:
    """Cache a grid for each of `images`, and return the digests that could not be read."""
    cache, image_by_digest = GridCache(home), {image.digest: image for image in images}
    missing = [image for digest, image in image_by_digest.items() if not cache.has_grid(digest)]
    if not missing:
        return set()
    batch_size = _GPU_BATCH_SIZE if has_usable_gpu() else _CPU_BATCH_SIZE
    jobs = [
        partial(encode_batch, batch, size, home)
        for size, group in groupby(sorted(missing, key=_compute_target_size), _compute_target_size)
        for batch in batched(group, batch_size, strict=False)
    ]
    if settings.ray_address:
        results = run_on_cluster(jobs, settings.ray_address, home.path)
    else:
        results = map_in_threads(lambda job: job(settings), jobs)
    done_count = 0
    progress("Encoding details", 0, len(missing))
    for image_count in results:
        done_count += image_count
        progress("Encoding details", done_count, len(missing))
    return {image.digest for image in missing if not cache.has_grid(image.digest)}


def encode_batch(images: Sequence[ImageInfo], size: Size, home: Home, settings: Settings) -> int:
    """Encode each readable image at `size` and write its grid. Return `len(images)`."""
    decoded = {}
    for image in images:
        with suppress(ImageError, LimitError, NotFoundError):
            decoded[image.digest] = open_stored_image(
                home, image, PATCH_ENCODING_SIDE, compute_input_size
            )
    if decoded:
        cache, batch = GridCache(home), encode_token_batch(list(decoded.values()), size, settings)
        for digest, tokens in zip(decoded, batch, strict=True):
            cache.write_grid(digest, quantize_grid(project_tokens(tokens)))
    return len(images)


def _compute_target_size(image: ImageInfo) -> Size:
    """Use the original's size: the size of a resized image can round to another grid shape."""
    return compute_input_size((image.width, image.height))
