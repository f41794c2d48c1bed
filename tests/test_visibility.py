"""A museum's table with private columns and restricted images, through every route and export."""

import csv
import io
import json
import shutil
import stat
from dataclasses import replace

import pyarrow.parquet
import pytest
from PIL import Image
from starlette.testclient import TestClient

from paragone import Collection, Filter, Listing, ParagoneError, Sentence, Verdict
from paragone.home import Home
from paragone.model.records import ImageInfo, Record
from paragone.model.rights import Rights
from paragone.queries.export import FORMATS
from paragone.visibility import compute_max_image_width, resolve_rights, select_public_fields
from paragone_graphql.app import create_app
from paragone_ingest.pipeline import run_dry_ingest, run_ingest
from paragone_ingest.record_merge import IngestOptions
from paragone_ingest.sources.base import ReadOptions
from tests.formats.factories import make_painting

HEADINGS = ["title", "artist", "rights", "url", "Technik", "Genre", "Provenance", "Insurance value"]
ROWS = [
    [
        "Restricted",
        "Ada Varne",
        "In copyright",
        "",
        "Öl auf Holz",
        "Portrait; Nude",
        "Duke",
        "secret1",
    ],
    [
        "Open",
        "Ada Varne",
        "CC0",
        "/srv/secret/2.html",
        "öl auf holz",
        "Portrait",
        "Earl",
        "secret2",
    ],
    ["Ink", "Bo Orlov", "", "", "Tusche", "Nude", "Duke", "secret3"],
    ["Plain", "Bo Orlov", "CC BY 4.0", "", "", "", "", "secret4"],
    ["Secret work", "Bo Orlov", "CC0", "", "Secret medium", "Secret genre", "", "secret5"],
]
PAINTINGS_QUERY = """{ paintings(first: 10) {
  facets { columns { name values { value label count } } rights { value count } }
  nodes { id title page fileName sameAs metadata { name value isPublic } image { url width height }
    similar { nodes { title } facets { columns { name values { value } } } } } } }"""


@pytest.fixture
def options(tmp_path, demo_directory):
    directory = tmp_path / "secret-directory"
    directory.mkdir()
    with (directory / "export.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "image", *HEADINGS])
        images = sorted(demo_directory.glob("*/*.jpg"))[::8]
        for number, (row, image) in enumerate(zip(ROWS, images, strict=False)):
            shutil.copy(image, directory / f"{number}.jpg")
            writer.writerow([number, f"{number}.jpg", *row])
    return IngestOptions(
        sources=[str(directory / "export.csv")],
        read_options=ReadOptions(public_columns=("provenance", "Provnance")),
    )


def post_query(client, query, **headers):
    return client.post("/graphql", json={"query": query}, headers=headers).json()


def iter_public_responses(collection, client):
    yield json.dumps(post_query(client, PAINTINGS_QUERY)["data"])
    for painting in collection.paintings():
        for path in (
            *(f"/paintings/{painting.id}?format={name}" for name in ("jsonld", "turtle")),
            *(f"/iiif/paintings/{painting.id}/{name}" for name in ("manifest", "links")),
            f"/reconcile/preview?id={painting.id}",
        ):
            yield client.get(path).raise_for_status().text
    for format, (_, datasets) in FORMATS.items():
        for dataset in set(datasets) & {"everything", "paintings", "links", "artists"}:
            collection.export(format, file := io.BytesIO(), of=dataset)
            if format == "parquet":
                yield str(pyarrow.parquet.read_table(file).to_pydict())
            else:
                yield file.getvalue().decode()


def assert_no_private_data(collection, client):
    for response in iter_public_responses(collection, client):
        assert "secret" not in response.lower() and "insurance" not in response.lower()
    assert not collection.paintings("secret")
    with pytest.raises(ParagoneError, match=r"Public columns: Genre, Provenance, Technik\.$"):
        collection.paintings(filter=Filter(columns={"Insurance value": ("secret1",)}))
    owner_response = post_query(client, PAINTINGS_QUERY, authorization="Bearer token")
    assert '"value": "secret1", "isPublic": false' in json.dumps(owner_response)


def assert_restricted_image_is_limited(collection, client):
    nodes = post_query(client, PAINTINGS_QUERY)["data"]["paintings"]["nodes"]
    images = {node["title"]: node["image"] for node in nodes}
    assert max(images["Open"]["width"], images["Open"]["height"]) > 400
    [painting], image = collection.paintings("restricted"), images["Restricted"]
    service_path = f"/iiif/paintings/{painting.id}/image"
    for url, max_side in (
        (image["url"], 400),
        (f"{service_path}/full/max/0/default.jpg", 400),
        (f"{service_path}/pct:0,0,50,50/max/0/default.jpg", 200),
    ):
        assert max_side - 2 <= max(Image.open(io.BytesIO(client.get(url).content)).size) <= max_side
    assert client.get(image["url"].replace(f"/{image['width']}.jpg", "/401.jpg")).status_code == 404


def assert_filters_and_facets_use_public_columns(collection):
    for filter, expected_titles in (
        (Filter(columns={"technik": ("OL AUF HOLZ",)}), {"Restricted", "Open"}),
        (Filter(columns={"Genre": ("Nude",), "Provenance": ("Duke",)}), {"Restricted", "Ink"}),
        (Filter(columns={"Genre": ("Portrait; Nude", "Secret genre")}), {"Restricted"}),
        (Filter(rights=(Rights.PUBLIC_DOMAIN, Rights.LICENSED)), {"Open", "Plain"}),
    ):
        assert {p.title for p in collection.paintings(filter=filter)} == expected_titles
        matches = collection.similar(Sentence("a portrait"), filter=filter)
        assert {match.painting.title for match in matches} == expected_titles
    facets = collection.facets(Listing(filter=Filter(columns={"Technik": ("Tusche",)})))
    assert facets.columns == {
        "Genre": {"Nude": 1},
        "Provenance": {"Duke": 1},
        "Technik": {"Öl auf Holz": 2, "Tusche": 1},
    }
    assert facets.rights == {Rights.UNSTATED: 1}
    assert [painting.title for painting in collection.paintings("tusche")] == ["Ink"]
    collection.export("csv", file := io.BytesIO())
    rows = csv.DictReader(io.StringIO(file.getvalue().decode("utf-8-sig")))
    assert {row["title"]: row["Provenance"] for row in rows}["Open"] == "Earl"


def test_only_public_data_is_served_searched_and_exported(options, settings):
    for report in run_dry_ingest(options, settings), run_ingest(options, settings):
        assert set(report.public_columns) == {"Technik", "Genre", "Provenance"}
        assert report.private_columns == ["Insurance value"]
        assert all(text in " ".join(report.notes) for text in ("Provnance", "'In copyright'"))
    with Collection(Home.open(settings.home), settings) as collection:
        collection.review(Verdict.HIDE, [collection.paintings("secret work")[0].id])
        collection.review(Verdict.CORRECT, [collection.paintings("open")[0].id], date="1900")
        with TestClient(create_app(collection, "token"), base_url="http://localhost") as client:
            assert_no_private_data(collection, client)
            assert_restricted_image_is_limited(collection, client)
        assert_filters_and_facets_use_public_columns(collection)


def test_new_and_existing_homes_are_accessible_only_to_their_owner(tmp_path):
    home = Home.create(tmp_path / "home")
    assert stat.S_IMODE(home.path.stat().st_mode) == 0o700
    home.path.chmod(0o755)
    assert stat.S_IMODE(Home.open(home.path).path.stat().st_mode) == 0o700


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"rights": "Estate of the artist"}, Rights.RESTRICTED),
        ({"credit": "Gift of the artist. © DACS"}, Rights.RESTRICTED),
        ({"rights": "CC0", "metadata": {"Image rights": "Do not publish"}}, Rights.RESTRICTED),
        ({"metadata": {"Bildrechte": "© Nachlass"}}, Rights.RESTRICTED),
        ({"rights": "CC BY 4.0", "metadata": {"Copyright": "© Museum"}}, Rights.LICENSED),
        ({"credit": "Purchase, Restricted Fund"}, Rights.UNSTATED),
        ({"metadata": {"Rights checked by": "Ada"}}, Rights.UNSTATED),
    ],
)
def test_restriction_is_found_in_any_rights_column_or_the_credit_line(fields, expected):
    assert resolve_rights(Record(image=None, **fields)) is expected


@pytest.mark.parametrize(
    ("size", "side", "expected"),
    [
        ((8000, 4000), 400, 400),
        ((4000, 8000), 400, 200),
        ((300, 200), 400, 300),
        ((8000, 10), 1200, 1200),
    ],
)
def test_limit_applies_to_the_longer_side_of_a_restricted_image(size, side, expected):
    picture = ImageInfo(path="", digest="", width=size[0], height=size[1])
    painting = replace(make_painting("id", record={"rights": "©"}), picture=picture)
    assert compute_max_image_width(painting, side) == expected


@pytest.mark.parametrize(("catalog", "is_public"), [("iiif", True), ("own-map", False)])
def test_only_published_catalogs_keep_arbitrary_columns(catalog, is_public):
    painting = make_painting("id", record={"catalog": catalog, "metadata": {"Room": "12"}})
    assert ("Room" in select_public_fields(painting).columns) is is_public
