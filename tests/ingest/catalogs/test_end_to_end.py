"""End-to-end tests that ingest museum catalogs and query them through the CLI."""

import json

from tests.fixtures import build_environment, run_paragone
from tests.ingest.catalogs.factories import make_chicago_work, make_cleveland_work, make_met_work
from tests.ingest.mock_server import MockResponse, make_jpeg, mock_museum_apis

SIMILAR_QUERY = """{ paintings(first: 100) { edges { node {
  collection similar(first: 1) { edges { distance node { id } } } } } } }"""


def run_json_command(settings, *arguments):
    process = run_paragone(*arguments, env=build_environment(settings))
    assert process.returncode == 0, process.stderr
    return json.loads(process.stdout)


def test_museum_samples_are_ingested_and_return_similar_paintings(
    mock_server, shared_data, empty_settings
):
    catalogs = shared_data / "catalogs"
    mock_museum_apis(mock_server)
    # The National Gallery of Art sample has no published_images.csv.
    mock_server.routes |= {
        f"nga.test/{p.name}": p.read_bytes() for p in (catalogs / "nga").iterdir()
    }
    mock_server.routes["nga.test/published_images.csv"] = (
        "iiifurl,viewtype,depictstmsobjectid\n"
        "https://nga.test/iiif/1,primary,70238\nhttps://nga.test/iiif/2,primary,70367\n"
    )
    sources = [
        catalogs / "met/MetObjects.csv",
        catalogs / "tate/artwork_data_20col_ruskin.csv",
        catalogs / "moma/Artworks.csv",
        "https://nga.test/objects_28col_ruskin.csv",
        catalogs / "aic/artworks",
        catalogs / "cleveland/data_sample.csv",
    ]
    report = run_json_command(
        empty_settings, "ingest", *sources, "--all-types", "--limit", "2", "--json"
    )
    assert (report["added"], report["skipped"]) == (12, [])
    response = run_json_command(empty_settings, "query", SIMILAR_QUERY)
    paintings = [edge["node"] for edge in response["data"]["paintings"]["edges"]]
    assert len({painting["collection"] for painting in paintings}) == 6
    assert all(painting["similar"]["edges"] for painting in paintings)


def test_second_run_fetches_only_failed_image(mock_server, empty_settings):
    works = {
        "chicago": [make_chicago_work(1)],
        "cleveland": [make_cleveland_work(1)],
        "met": [make_met_work(1)],
    }
    mock_museum_apis(mock_server, **works)
    mock_server.routes["images.metmuseum.org/1.jpg"] = (
        MockResponse("<html>", 403),
        make_jpeg("met"),
    )
    command = ["ingest", "chicago:", "cleveland:", "met:", "--json"]

    def list_requested_images():
        return [path for path in mock_server.paths if path.endswith(".jpg")]

    assert len(run_json_command(empty_settings, *command, "--dry-run")["records"]) == 3
    assert not list_requested_images()
    assert not empty_settings.home.exists()
    first = run_json_command(empty_settings, *command)
    assert (first["added"], len(first["skipped"])) == (2, 1)
    second = run_json_command(empty_settings, *command)
    assert (second["added"], second["unchanged"], second["skipped"]) == (1, 2, [])
    assert list_requested_images()[3:] == ["images.metmuseum.org/1.jpg"]
