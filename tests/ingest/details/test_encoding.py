import numpy as np
import pytest

from paragone.analysis.details import quantize_grid
from paragone.detail_index.grid_cache import GridCache
from paragone.home import Home
from paragone.model.records import ImageInfo
from paragone.progress import ignore_progress
from paragone.settings import Settings
from paragone.vision.image_loading import compute_image_digest
from paragone.vision.patch_encoding import compute_input_size, encode_token_batch, project_tokens
from paragone_ingest.details.encoding import encode_missing_grids
from tests.vision.samples import make_random_image


@pytest.mark.slow
def test_each_image_of_a_batch_gets_its_own_grid_in_the_shape_of_its_original(tmp_path):
    """A GPU decodes straight to the input size, which here would round to 45 rows, not 44."""
    home, width, height = Home.create(tmp_path / "home"), 1000, 1400
    size = compute_input_size((width, height))
    assert compute_input_size(size) != size
    images = []
    for seed in range(2):
        (decoded := make_random_image(seed, *size)).save(path := tmp_path / f"{seed}.bmp")
        digest = compute_image_digest(path)
        images.append(ImageInfo(path=str(path), digest=digest, width=width, height=height))

    assert not encode_missing_grids(images, home, Settings(), ignore_progress)

    first, last = (GridCache(home).read_grid(image.digest) for image in images)
    [tokens] = encode_token_batch([decoded], size, Settings())
    expected = quantize_grid(project_tokens(tokens))
    assert first.shape == last.shape == (44, 31, 64)
    assert np.mean(last == expected) > 0.9 > np.mean(first == expected)
