import inspect
import shutil

import pytest
import typer

import paragone
from paragone import ParagoneError
from paragone_cli.main import app
from paragone_ingest import IngestError, ingest
from tests.fixtures import build_environment


def test_ingest_takes_and_documents_every_option_of_the_command():
    options = {option.name for option in typer.main.get_command(app).commands["ingest"].params}
    plurals = {"lens": "lenses", "column": "columns", "publish_column": "publish_columns"}
    parameters = inspect.signature(ingest).parameters
    options -= {"as_json", "verbose", "draft_table"}
    assert {plurals.get(name, name) for name in options} | {"progress"} == set(parameters)
    assert [name for name in parameters if f"\n    {name}: " not in inspect.getdoc(ingest)] == []
    with pytest.raises(AttributeError, match="from paragone_ingest import ingest"):
        paragone.ingest  # noqa: B018


@pytest.mark.parametrize(
    "arguments", [{"lenses": "hog"}, {"publish_columns": "Notes"}, {"where": "a=b"}, {"limit": 0}]
)
def test_invalid_argument_is_rejected_before_a_home_is_created(tmp_path, arguments):
    with pytest.raises(ParagoneError, match=f"`{next(iter(arguments))}` must be"):
        ingest(tmp_path, home=tmp_path / "home", **arguments)
    assert not (tmp_path / "home").exists()


def test_ingests_are_reported_and_their_editions_stay_described(
    settings, paintings_directory, monkeypatch
):
    for name, value in build_environment(settings).items():
        monkeypatch.setenv(name, value)
    report = ingest(paintings_directory)
    assert (report.added, report.artists, report.edition) == (24, 3, 1)
    with paragone.open() as collection:
        first_edition = collection.describe_edition()
        assert (first_edition.painting_count, first_edition.version) == (24, paragone.__version__)
        # An earlier release kept no history.
        shutil.rmtree(settings.home / "history")
        assert collection.describe_edition().created == first_edition.created

        next(paintings_directory.glob("*/*.jpg")).unlink()
        (paintings_directory / "corrupt.jpg").write_text("not an image")
        with pytest.raises(IngestError, match=r"corrupt\.jpg") as error:
            ingest([paintings_directory], prune=True, strict=True)
        assert (error.value.report.removed, error.value.report.edition) == (1, 2)
        assert collection.describe_edition().painting_count == 23
        assert collection.describe_edition(1).created == first_edition.created
        with pytest.raises(ParagoneError, match="The current one is 2"):
            collection.describe_edition(3)
