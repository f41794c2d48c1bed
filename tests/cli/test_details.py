import json

import pytest
from PIL import Image
from typer.testing import CliRunner

from paragone import Region
from paragone.errors import InputError
from paragone.model.region import format_box
from paragone_cli.main import app
from tests.detail_samples import get_rider_box, is_on_rider


@pytest.fixture
def run_command(demo_server):
    def run(*arguments):
        arguments = [*map(str, arguments), "--home", str(demo_server.home)]
        return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout

    return run


def test_compare_prints_the_matches_and_writes_a_figure(run_command, riders, tmp_path):
    png, pdf = tmp_path / "figure.png", tmp_path / "figure.PDF"
    output = run_command("compare", riders[0].id, riders[1].picture.path, "--json", "--figure", png)
    best = json.loads(output)["matches"][0]
    assert best["mirrored"] and is_on_rider(riders[1], Region(**best["other_box"]))
    with Image.open(png) as figure:
        assert figure.width > riders[0].picture.width + riders[1].picture.width

    assert "unreviewed" in run_command("compare", riders[0].id, riders[1].id, "--figure", pdf)
    assert pdf.read_bytes().startswith(b"%PDF")
    for arguments, message in [
        ((riders[1].id, "--figure", png), "--force"),
        ((riders[1].id, "--figure", tmp_path / "figure.gif"), r"\.png or \.pdf"),
        (("missing.jpg",), "neither a painting id nor"),
    ]:
        with pytest.raises(InputError, match=message):
            run_command("compare", riders[0].id, *arguments)


def test_similar_searches_by_detail(run_command, riders):
    region = format_box(get_rider_box(riders[0]))
    command = "similar", riders[0].id, "--detail", "--region", region, "--first", 2
    _, *rows = run_command(*command, "--by-date").splitlines()
    assert [(row.split()[1], row.split()[-1]) for row in rows] == [
        (riders[1].id, "yes"),
        (riders[2].id, "no"),
    ]
    edges = json.loads(run_command(*command, "--no-mirrored", "--json"))["edges"]
    assert edges[0]["node"]["id"] == riders[2].id
    with pytest.raises(InputError, match="--detail needs a painting id or an image file"):
        run_command("similar", "a horse", "--detail")
