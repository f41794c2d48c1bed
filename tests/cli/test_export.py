import json

from typer.testing import CliRunner

from paragone.queries.export import FORMATS
from paragone_cli.export import ExportFormat
from paragone_cli.main import app


def invoke_export(*arguments, env=None):
    return CliRunner().invoke(app, ["export", *map(str, arguments)], env=env)


def test_command_supports_every_format():
    assert set(ExportFormat) == {*FORMATS, "cypher"}


def test_stdout_contains_only_the_export_and_uses_base_uri(demo_server):
    env = {"PARAGONE_BASE_URI": "https://art.example.org/"}
    result = invoke_export("linked-art", "--home", demo_server.home, env=env)
    assert json.loads(result.stdout)[0]["id"].startswith("https://art.example.org/artists/")


def test_existing_file_is_overwritten_only_with_force(demo_server, tmp_path):
    file = tmp_path / "all.jsonl"
    file.write_text("mine")
    assert "--force" in str(invoke_export("linked-art", file, "--home", demo_server.home).exception)
    assert file.read_text() == "mine"
    result = invoke_export("linked-art", file, "--force", "--home", demo_server.home)
    assert "PARAGONE_BASE_URI" in result.stderr
    assert len([json.loads(line) for line in file.read_bytes().splitlines()]) == 12 + 96


def test_cypher_export_requires_no_collection(tmp_path):
    assert "favorites.zip" in invoke_export("cypher", tmp_path / "queries").stdout
    suffixes = {file.suffix for file in (tmp_path / "queries").iterdir()}
    assert suffixes == {".cypher", ".grass", ".zip"}
