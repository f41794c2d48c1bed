import json
import shutil
import socket
from dataclasses import replace

import psutil
import pytest

from paragone import Filter, Region
from paragone_ingest.demo.synthetic_collection import LINEAGES
from tests.fixtures import build_environment, run_paragone, run_server

COUNT_QUERY = "{ paintings { totalCount } }"


@pytest.fixture
def cli_runner(demo_server):
    return lambda *arguments, **options: run_paragone(
        *arguments, "--home", demo_server.home, **options
    )


def test_query_prints_response_and_exits_nonzero_on_errors(cli_runner):
    valid_result = cli_runner("query", "-", input=COUNT_QUERY)
    invalid_result = cli_runner("query", "{ nothing }")
    assert json.loads(valid_result.stdout) == {"data": {"paintings": {"totalCount": 96}}}
    assert (valid_result.returncode, invalid_result.returncode) == (0, 1)


def test_similar_accepts_id_image_or_text(cli_runner, collection):
    painting = collection.paintings()[0]
    assert (
        collection.similar(painting.id)[0].painting.id in cli_runner("similar", painting.id).stdout
    )
    assert painting.id in cli_runner("similar", painting.record.image, "--first", 1).stdout
    assert len(json.loads(cli_runner("similar", "the sea", "--json").stdout)["edges"]) == 10


def test_similar_applies_region_and_filters(cli_runner, collection):
    painting, artist = collection.paintings(order="date")[0], collection.artists(order="born")[-1]
    options = ["--region", "0,0,0.5,0.5", "--without-artist", artist.name, "--from-year", 1700]
    options += [
        "--max-per-artist",
        1,
        "--later",
        "--rights",
        "unstated",
        "--rights",
        "public-domain",
    ]
    edges = json.loads(cli_runner("similar", painting.id, *options, "--json").stdout)["edges"]
    expected = collection.similar(
        painting.id,
        region=Region(0, 0, 0.5, 0.5),
        filter=Filter(without_artists=(artist.id,), from_year=1700),
        max_per_artist=1,
        later=True,
    )
    assert [edge["node"]["id"] for edge in edges] == [match.painting.id for match in expected] != []
    assert "--region must be" in cli_runner("similar", painting.id, "--region", "9,9,90,90").stderr


def test_path_prints_each_step_or_reports_no_path(cli_runner):
    influencer, influenced, *_, last = LINEAGES[0]
    result = cli_runner("path", influencer, influenced.lower(), env={"PYTHONIOENCODING": "cp1252"})
    assert f"{influencer} → {influenced}: suggested" in result.stdout
    assert cli_runner("path", last, influencer).stdout.startswith("No path")


def test_status_reports_counts_and_server_url(cli_runner, demo_server):
    status = json.loads(cli_runner("status", "--json").stdout)
    assert (status["artistCount"], status["server"]) == (12, demo_server.url)


@pytest.mark.usefixtures("undo_reviews")
def test_reviews_are_created_listed_without_control_codes_and_undone(cli_runner, collection):
    cli_runner("review", "merge", *LINEAGES[0][:2], "--note", "\x1b[2J[bold]")
    list_output = cli_runner("review", "list").stdout
    assert "[2J[bold]" in list_output and "\x1b" not in list_output
    cli_runner("review", "undo", collection.reviews()[0].id)
    assert collection.reviews()[0].undone


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["status"], "There is no collection in"),
        (["ingest", "no-such-directory"], "no-such-directory"),
        (["ingest", ".", "--preset", "vasari"], "Choose from: default"),
        (["ingest", ".", "--column", "Bild"], "NAME=VALUE"),
    ],
)
def test_invalid_input_prints_message_without_traceback(tmp_path, arguments, message):
    result = run_paragone(*arguments, "--home", tmp_path / "home")
    assert (result.returncode, message in result.stderr) == (1, True)
    assert "Traceback" not in result.stderr


def test_port_in_use_is_reported(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as bound_socket:
        result = run_paragone("serve", "--port", bound_socket.getsockname()[1], "--home", tmp_path)
    assert "Choose another with --port" in result.stderr


def test_dry_run_prints_records_and_creates_no_home(tmp_path, demo_directory):
    result = run_paragone(
        "ingest", demo_directory, "--dry-run", "--json", "--home", tmp_path / "home"
    )
    report = json.loads(result.stdout)
    assert (report["added"], len(report["records"])) == (96, 96)
    assert {"id", "title", "makers", "earliest", "latest", "image"} <= report["records"][0].keys()
    assert not (tmp_path / "home").exists()


def test_workers_serve_new_edition_without_restart_and_exit_with_parent(
    settings, demo_directory, tmp_path
):
    env, source_directory = build_environment(settings), tmp_path / "paintings"
    artist_directory = next(path for path in demo_directory.iterdir() if path.is_dir())
    shutil.copytree(artist_directory, source_directory / artist_directory.name)
    (source_directory / artist_directory.name / "corrupt.jpg").write_bytes(b"corrupt")
    with run_server("serve --workers 2", settings.home, env) as server:
        assert server.query_data("{ edition { number } }") == {"edition": None}
        result = run_paragone("ingest", source_directory, "--json", env=env)
        assert server.query_data(COUNT_QUERY) == {"paintings": {"totalCount": 8}}
        workers = psutil.Process(server.process.pid).children()
        psutil.Process(server.process.pid).suspend()
        assert replace(server).query_data(COUNT_QUERY) == {"paintings": {"totalCount": 8}}
        server.process.kill()
    assert not any(worker.status() != "zombie" for worker in psutil.wait_procs(workers, 20)[1])
    report = json.loads(result.stdout)
    assert (result.returncode, report["added"], report["removed"]) == (0, 8, 0)
    assert report["skipped"][0]["source"].endswith("corrupt.jpg")
    assert "corrupt.jpg" in (settings.home / "skipped.csv").read_text(encoding="utf-8")
    assert json.loads(run_paragone("query", COUNT_QUERY, env=env).stdout)["data"]["paintings"]
