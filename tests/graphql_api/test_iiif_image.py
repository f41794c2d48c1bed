from io import BytesIO
from itertools import product
from math import ceil

import numpy as np
import pytest
from PIL import Image

from paragone.model.reviews import Verdict
from paragone_graphql.routes import iiif_image


@pytest.fixture
def painting(collection):
    return collection.paintings()[0]


@pytest.mark.parametrize("max_image_width", [None, 201])
def test_advertised_tiles_compose_the_image_at_each_scale(
    client_factory, painting, max_image_width, monkeypatch
):
    monkeypatch.setattr(iiif_image, "TILE_SIDE", 128)
    client = client_factory(max_image_width=max_image_width)
    service = client.get(f"/iiif/paintings/{painting.id}/image").json()
    width, height, [tiling] = service["width"], service["height"], service["tiles"]
    assert (service["profile"], width) == ("level1", max_image_width or painting.picture.width)
    for scale in tiling["scaleFactors"]:
        mosaic = Image.new("RGB", (ceil(width / scale), ceil(height / scale)))
        step = tiling["width"] * scale
        for x, y in product(range(0, width, step), range(0, height, step)):
            region_width, region_height = min(step, width - x), min(step, height - y)
            size = ceil(region_width / scale), ceil(region_height / scale)
            path = f"{x},{y},{region_width},{region_height}/{size[0]},{size[1]}/0/default.jpg"
            tile = Image.open(BytesIO(client.get(f"{service['id']}/{path}").content))
            assert tile.size == size
            mosaic.paste(tile, (x // scale, y // scale))
        with Image.open(painting.record.image) as original:
            assert np.abs(np.array(mosaic, float) - original.resize(mosaic.size)).mean() < 5
    assert max(mosaic.size) <= tiling["width"]


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("0,0,50,50/51,/0/default.jpg", 400),
        ("100,0,50,50/max/0/default.jpg", 400),
        ("full/^200,/0/default.jpg", 501),
        ("full/max/90/default.jpg", 400),
        ("full/max/0/default.png", 400),
    ],
)
def test_request_beyond_maximum_size_or_level_is_refused(client_factory, painting, path, status):
    client = client_factory(max_image_width=100)
    assert client.get(f"/iiif/paintings/{painting.id}/image/{path}").status_code == status


@pytest.mark.usefixtures("undo_reviews")
def test_hidden_painting_has_no_tiles(client, collection, painting):
    path = f"/iiif/paintings/{painting.id}/image/square/50,/0/default.jpg"
    assert client.get(path).status_code == 200
    collection.review(Verdict.HIDE, [painting.id])
    assert client.get(path).status_code == 404
