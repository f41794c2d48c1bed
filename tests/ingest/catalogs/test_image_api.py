import pytest
from hypothesis import given
from hypothesis import strategies as st

from paragone.model.records import Record
from paragone.progress import ignore_progress
from paragone_ingest.downloads.image_api import ImageApiInfo
from tests.ingest.mock_server import MockResponse, make_jpeg

V2 = {"@context": "http://iiif.io/api/image/2/context.json", "width": 4000, "height": 2000}
V3 = V2 | {"@context": "http://iiif.io/api/image/3/context.json"}
LEVEL = "http://iiif.io/api/image/2/level{}.json"
SIZES = [{"width": w, "height": w // 2} for w in (250, 500, 1000, 2000)]


@pytest.mark.parametrize(
    ("info", "size"),
    [
        (V3 | {"profile": "level1"}, "1024,"),
        (V3 | {"profile": "level2", "height": 8000}, "512,"),
        (V3 | {"profile": "level1", "maxWidth": 600}, "600,"),
        (V3 | {"profile": "level1", "maxWidth": 600, "height": 8000}, "300,"),
        (V3 | {"profile": "level1", "width": 800, "height": 600}, "max"),
        (V3 | {"profile": "level0"}, "max"),
        (V3 | {"profile": "level0", "sizes": SIZES}, "1000,500"),
        (V3 | {"profile": "level0", "sizes": SIZES[:1]}, "max"),
        (V3 | {"profile": "level0", "extraFeatures": ["sizeByW"]}, "1024,"),
        (V2 | {"profile": [LEVEL.format(0)], "sizes": SIZES}, "1000,500"),
        (V2 | {"profile": [LEVEL.format(0)]}, "full"),
        (V2 | {"profile": [LEVEL.format(2), {"maxWidth": 900, "maxHeight": 300}]}, "600,"),
        (V2 | {"profile": LEVEL.format(1), "width": "800", "height": "600"}, "full"),
    ],
)
def test_selected_size_is_supported_by_service(info, size):
    assert (
        ImageApiInfo.model_validate(info).build_request_paths()[0] == f"/full/{size}/0/default.jpg"
    )


side_lengths = st.integers(200, 20_000)


@given(side_lengths, side_lengths, st.integers(200, 3000), st.integers(40_000, 2_000_000))
def test_size_is_within_limits_and_never_upscaled(width, height, max_width, max_area):
    info = {"width": width, "height": height, "maxWidth": max_width, "maxArea": max_area}
    size = (
        ImageApiInfo.model_validate(V3 | info | {"profile": "level1"})
        .build_request_paths()[0]
        .split("/")[2]
    )
    requested_width = width if size == "max" else int(size[:-1])
    requested_height = -(-requested_width * height // width)
    assert requested_width <= width
    assert max(requested_width, requested_height) <= max_width
    assert requested_width * requested_height <= max_area


@pytest.mark.parametrize(
    ("service", "info", "expected_paths"),
    [
        ("museum.test/a", V3 | {"profile": "level1"}, ["info.json", "full/1024,/0/default.jpg"]),
        ("museum.test/a", {"width": "wide"}, ["info.json", "full/max/0/default.jpg"]),
        (
            "museum.test/files",
            V2 | {"profile": [LEVEL.format(0)], "sizes": SIZES},
            ["info.json", "full/1000,500/0/default.jpg", "full/1000,/0/default.jpg"],
        ),
        ("www.artic.edu/iiif/2/a", V3, ["full/843,/0/default.jpg"]),
    ],
)
def test_service_info_is_fetched_once(mock_server, downloader, service, info, expected_paths):
    mock_server.routes[f"{service}/info.json"] = info
    mock_server.default_handler = lambda request: (
        MockResponse(status=404) if ",500" in request.path else make_jpeg(1)
    )
    for _ in range(2):
        downloader.fetch_images(
            [Record(image=f"https://{service}/full/max/0/default.jpg")], ignore_progress
        )
    assert mock_server.paths == [f"{service}/{path}" for path in expected_paths]
