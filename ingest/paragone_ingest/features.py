"""Decode image files into thumbnails and raw features, skipping cached results."""

import logging
import os
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import batched

import numpy as np

from paragone.errors import ImageError, LimitError, MissingExtraError
from paragone.extras import has_extra
from paragone.home import Home
from paragone.model.records import ImageInfo
from paragone.progress import Progress
from paragone.settings import Settings
from paragone.vision.encoders import Matrix
from paragone.vision.encoders.gpu_detection import has_nvidia_driver
from paragone.vision.encoding import ENCODING_SIDE, encode_images, get_batch_size
from paragone.vision.image_loading import (
    DecodedImage,
    build_read_error,
    compute_image_digest,
    decode_original,
)
from paragone.vision.limits import Size
from paragone.vision.thumbnails import (
    compute_thumbnail_size,
    has_thumbnail,
    open_stored_image,
    write_thumbnail,
)
from paragone_ingest.feature_cache import CachedMatrix, FeatureCache, FileVersion, open_cache
from paragone_ingest.workers import run_in_thread_pool, run_on_cluster

logger = logging.getLogger(__name__)

ImageFailure = ImageError | LimitError
ImageLoader = Callable[[], DecodedImage]

_SECONDS_BETWEEN_COMMITS = 2
_HASH_BATCH_SIZE = 8
_MIN_IMAGES_FOR_GPU_HINT = 5000


@dataclass
class EncodedBatch:
    """Encoding results by digest. Each `features` matrix has one row per entry of `sizes`."""

    sizes: dict[str, Size] = field(default_factory=dict)
    errors: dict[str, ImageFailure] = field(default_factory=dict)
    features: dict[str, Matrix] = field(default_factory=dict)


def read_images(
    paths: Sequence[str],
    feature_names: Collection[str],
    home: Home,
    settings: Settings,
    progress: Progress,
) -> dict[str, ImageInfo | ImageFailure]:
    """Cache the thumbnail and features of each path; return its `ImageInfo` or its error."""
    with open_cache(home, feature_names) as cache:
        digests = _compute_digests(paths, home, cache, progress)
        path_by_digest = {
            digest: path for path, digest in digests.items() if isinstance(digest, str)
        }

        def make_loader(digest: str) -> ImageLoader:
            path = home.path / path_by_digest[digest]
            return partial(decode_original, path, digest, ENCODING_SIDE, compute_thumbnail_size)

        sizes = cache.read_sizes()
        digests_to_decode = {
            d for d in path_by_digest if d not in sizes or not has_thumbnail(home, d)
        }
        encoded = _encode_missing_features(
            path_by_digest,
            make_loader,
            digests_to_decode,
            feature_names,
            home,
            settings,
            cache,
            progress,
        )
        sizes, errors = sizes | encoded.sizes, encoded.errors

    def get_result(path: str) -> ImageInfo | ImageFailure:
        if not isinstance(digest := digests[path], str):
            return digest
        if digest in errors:
            return errors[digest]
        width, height = sizes[digest]
        return ImageInfo(path=path, digest=digest, width=width, height=height)

    return {path: get_result(path) for path in paths}


def load_features(
    images: Sequence[ImageInfo],
    feature_names: Collection[str],
    home: Home,
    settings: Settings,
    progress: Progress,
) -> dict[str, Matrix]:
    """Return one matrix per feature with one row per image, encoding on a cache miss."""
    features = open_features(images, feature_names, home, settings, progress)
    return {name: matrix[:] for name, matrix in features.items()}


def open_features(
    images: Sequence[ImageInfo],
    feature_names: Collection[str],
    home: Home,
    settings: Settings,
    progress: Progress,
) -> dict[str, CachedMatrix]:
    """Like `load_features`, but the rows stay in the cache until they are indexed."""
    image_by_digest = {image.digest: image for image in images}

    def make_loader(digest: str) -> ImageLoader:
        return partial(_reload_image, home, image_by_digest[digest])

    with open_cache(home, feature_names) as cache:
        encoded = _encode_missing_features(
            image_by_digest, make_loader, (), feature_names, home, settings, cache, progress
        )
        for image in images:
            if image.digest in encoded.errors:
                raise ImageError(
                    f"{image.path} is missing or modified, and its thumbnail is damaged.\n"
                    "Restore the file and ingest its source again."
                )
    digests = np.array([image.digest for image in images], object)
    return {name: CachedMatrix(home, name, digests) for name in feature_names}


def encode_batch(
    loaders: Mapping[str, ImageLoader],
    feature_names: Collection[str],
    home: Home,
    settings: Settings,
) -> EncodedBatch:
    """Decode a batch of images, write their thumbnails and encode them. Runs in a worker."""
    batch = EncodedBatch()
    images = []
    for digest, loader in loaders.items():
        try:
            decoded = loader()
        except (ImageError, LimitError) as image_error:
            # Copy the error: its traceback would keep the partially decoded image in memory.
            batch.errors[digest] = type(image_error)(str(image_error))
            continue
        if not has_thumbnail(home, digest):
            write_thumbnail(home, digest, decoded.image)
        batch.sizes[digest] = decoded.full_size
        images.append(decoded.image)
    batch.features = encode_images(images, feature_names, settings)
    return batch


def _reload_image(home: Home, image: ImageInfo) -> DecodedImage:
    return DecodedImage(open_stored_image(home, image, ENCODING_SIDE), (image.width, image.height))


def _compute_digests(
    paths: Sequence[str], home: Home, cache: FeatureCache, progress: Progress
) -> dict[str, str | ImageFailure]:
    # Use str paths: constructing a `Path` is slower than the `stat` call.
    root, cached_digests = str(home.path), cache.read_digests()
    digests: dict[str, str | ImageFailure] = {}
    uncached_versions: dict[str, FileVersion] = {}
    for path in paths:
        try:
            file_stat = os.stat(os.path.join(root, path))  # noqa: PTH116, PTH118
        except (OSError, ValueError) as error:
            digests[path] = build_read_error(error)
            continue
        version = os.fsencode(path), file_stat.st_size, file_stat.st_mtime_ns
        if digest := cached_digests.get(version):
            digests[path] = digest
        else:
            uncached_versions[path] = version

    def hash_batch(batch: Sequence[str]) -> dict[str, str | ImageFailure]:
        batch_digests: dict[str, str | ImageFailure] = {}
        for path in batch:
            try:
                batch_digests[path] = compute_image_digest(home.path / path)
            except (ImageError, LimitError) as image_error:
                batch_digests[path] = image_error
        return batch_digests

    cached_count = len(digests)
    jobs = [
        partial(hash_batch, batch)
        for batch in batched(uncached_versions, _HASH_BATCH_SIZE, strict=False)
    ]
    for batch_digests in _commit_periodically(run_in_thread_pool(jobs), cache):
        cache.add_digests(
            {uncached_versions[path]: d for path, d in batch_digests.items() if isinstance(d, str)}
        )
        digests |= batch_digests
        progress("Reading images", len(digests) - cached_count, len(uncached_versions))
    return {path: digests[path] for path in paths}


def _encode_missing_features(
    digests: Collection[str],
    make_loader: Callable[[str], ImageLoader],
    digests_to_decode: Collection[str],
    feature_names: Collection[str],
    home: Home,
    settings: Settings,
    cache: FeatureCache,
    progress: Progress,
) -> EncodedBatch:
    """Encode and cache missing features. `digests_to_decode` are decoded even if cached."""
    missing_by_feature = {name: cache.find_missing_digests(name, digests) for name in feature_names}
    digests_by_missing_features: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
    pending_digests = set[str]().union(*missing_by_feature.values())
    if (
        len(pending_digests) >= _MIN_IMAGES_FOR_GPU_HINT
        and has_nvidia_driver()
        and not has_extra("torch")
    ):
        logger.warning("%s", MissingExtraError("torch", "Encoding on this machine's GPU"))
    for digest in digests:
        if digest in pending_digests or digest in digests_to_decode:
            digests_by_missing_features[
                tuple(name for name in feature_names if digest in missing_by_feature[name])
            ].append(digest)
    jobs = [
        partial(encode_batch, {digest: make_loader(digest) for digest in batch}, missing, home)
        for missing, group in digests_by_missing_features.items()
        for batch in batched(group, get_batch_size(), strict=False)
    ]
    encoded_count, combined = 0, EncodedBatch()
    if settings.ray_address and pending_digests:
        batches = run_on_cluster(jobs, settings.ray_address, home.path)
    else:
        batches = run_in_thread_pool([partial(job, settings) for job in jobs])
    for batch in _commit_periodically(batches, cache):
        for name, matrix in batch.features.items():
            cache.add_vectors(name, batch.sizes, matrix)
        cache.add_sizes(batch.sizes)
        combined.sizes |= batch.sizes
        combined.errors |= batch.errors
        encoded_count += len(pending_digests.intersection(batch.sizes))
        pending_digests.difference_update(batch.sizes, batch.errors)
        # Invalid images are retried on every run, so exclude them from the progress count.
        if encoded_count:
            progress("Encoding", encoded_count, encoded_count + len(pending_digests))
    return combined


def _commit_periodically[Result](
    results: Iterable[Result], cache: FeatureCache
) -> Iterator[Result]:
    """Yield `results`, committing `cache` every `_SECONDS_BETWEEN_COMMITS` seconds."""
    last_commit_time = time.monotonic()
    for result in results:
        yield result
        if time.monotonic() - last_commit_time > _SECONDS_BETWEEN_COMMITS:
            cache.commit()
            last_commit_time = time.monotonic()
