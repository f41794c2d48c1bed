import json
import shutil

import pytest
from PIL import Image
from typer.testing import CliRunner

from paragone import Collection, Verdict
from paragone.errors import EmptyCollectionError, NotFoundError
from paragone.home import Home
from paragone_cli.main import app
from paragone_ingest.api import IngestError
from tests.fixtures import build_environment


@pytest.fixture
def cli_runner(settings):
    def run_command(*arguments):
        return CliRunner().invoke(app, [*map(str, arguments)], env=build_environment(settings))

    return run_command


def test_sources_are_listed_and_removed_without_losing_reviews(
    cli_runner, settings, paintings_directory, tmp_path
):
    def run_json(*arguments):
        result = cli_runner(*arguments, "--json")
        assert result.exception is None
        return json.loads(result.stdout)

    def count_thumbnails():
        return len(list(home.thumbnails.glob("*/*.jpg")))

    home = Home.open(settings.home)
    directory = next(paintings_directory.iterdir())
    images = sorted(directory.glob("*.jpg"))
    (directory / "broken.jpg").write_bytes(b"")
    result = cli_runner("ingest", directory, "--name", "museum", "--strict", "--json")
    ids = json.loads(result.stdout)["added_ids"]
    assert (type(result.exception), len(ids)) == (IngestError, 8)

    with Collection(home, settings) as collection:
        [hidden] = (p for p in collection.paintings() if p.file_name == images[0].name)
        hide = collection.review(Verdict.HIDE, [hidden.id])
        (mistake := tmp_path / "mistake").mkdir()
        Image.open(images[0]).save(mistake / "a.png")
        shutil.copy(images[1], mistake / "b.jpg")
        report = run_json("ingest", mistake, "--strict")
        assert (report["added"], len(report["hidden_ids"]), report["paintings"]) == (2, 1, 8)
        collection.undo(hide.id)
        assert collection.paintings().total == 10
        assert [(s["name"], s["paintings"]) for s in run_json("source", "list")["sources"]] == [
            ("mistake", 2),
            ("museum", 8),
        ]

        assert isinstance(cli_runner("source", "remove", "unknown").exception, NotFoundError)
        assert run_json("source", "remove", "mistake")["removed_ids"] == report["added_ids"]
        assert (count_thumbnails(), len(list(mistake.iterdir()))) == (8, 2)

        collection.review(Verdict.CORRECT, [hidden.id], title="Corrected")
        assert run_json("source", "remove", "museum")["removed_ids"] == ids
        assert (count_thumbnails(), run_json("source", "list")["sources"]) == (0, [])
        with pytest.raises(EmptyCollectionError):
            collection.paintings()
        assert run_json("ingest", directory)["added_ids"] == ids
        assert collection.painting(hidden.id).title == "Corrected"
