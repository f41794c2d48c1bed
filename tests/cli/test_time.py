"""`influences`, `career`, `lineage`, `motifs` and `dossier`, run in this process for speed."""

import json

import pytest
from typer.testing import CliRunner

from paragone import ParagoneError
from paragone_cli.main import app

PUPIL = "signe-lindqvarn"


@pytest.fixture
def cli_runner(demo_server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run_command(*arguments):
        arguments = [*map(str, arguments), "--home", str(demo_server.home)]
        result = CliRunner().invoke(app, arguments, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    return run_command


def test_influences_takes_a_range_of_years(cli_runner, collection):
    year = collection.compute_career_likeness(PUPIL).series[0].periods[0].to_year
    best = collection.suggested_sources(PUPIL, to_year=year)[0]
    output = json.loads(cli_runner("influences", "Lindqvarn", "--to-year", year, "--json"))
    assert output["suggested"]["edges"][0]["score"] == pytest.approx(best.score)
    assert best.influencer.name in cli_runner("influences", "Lindqvarn")
    assert "Nobody is suggested" in cli_runner("influences", "Lindqvarn", "--to-year", 1000)


def test_commands_print_tables_and_write_files(cli_runner, collection, riders, tmp_path):
    output = cli_runner("career", "Lindqvarn", "--source", "Marchesne", "--figure", "career.svg")
    assert "Odile Marchesne" in output and "Marchesne" in (tmp_path / "career.svg").read_text()

    ends = riders[0].id, riders[2].id
    assert riders[2].title in cli_runner("lineage", *ends, "--figure", "lineage.pdf")
    assert (tmp_path / "lineage.pdf").read_bytes().startswith(b"%PDF")
    paintings = json.loads(cli_runner("lineage", *ends, "--json"))["paintings"]
    assert (paintings[0]["id"], paintings[-1]["id"]) == ends

    motif = collection.motifs()[0]
    assert motif.id in cli_runner("motifs")
    assert motif.occurrences[0].painting.id in cli_runner("motifs", motif.id, "--figure", "m.png")
    assert (tmp_path / "m.png").read_bytes().startswith(b"\x89PNG")

    dossier_command = "dossier", "Marchesne", "Lindqvarn", "case.html", "--first", 0
    cli_runner(*dossier_command)
    assert "Did Odile Marchesne" in (tmp_path / "case.html").read_text(encoding="utf-8")
    with pytest.raises(ParagoneError, match="--force"):
        cli_runner(*dossier_command)
