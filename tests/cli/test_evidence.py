import csv
import io
import json

import pytest
from typer.testing import CliRunner

from paragone import EvidenceSelection, Verdict
from paragone.errors import InputError, NotFoundError
from paragone_cli.main import app


@pytest.fixture
def run_command(demo_server):
    def run(*arguments):
        arguments = [*map(str, arguments), "--home", str(demo_server.home)]
        return CliRunner().invoke(app, arguments, catch_exceptions=False).output

    return run


@pytest.fixture
def suggestion(collection):
    """The last of the youngest artist's suggestions, which no path may use."""
    suggestion = collection.suggested_sources(collection.artists(order="born")[-1].id)[-1]
    assert suggestion.rank > 5
    return suggestion


def read_rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def test_evidence_command_prints_the_rank_and_the_pairs(run_command, collection, suggestion):
    names = suggestion.influencer.name, suggestion.influenced.name
    expected = collection.evidence(*suggestion.pair, 2)
    output = run_command("evidence", *names, "--first", 2)
    assert f"ranks {suggestion.rank} of" in output and suggestion.assessment in output
    assert all(pair.source.id in output and pair.description in output for pair in expected)

    year = expected[0].painting.earliest
    output = run_command("evidence", *names, "--from-year", year, "--to-year", year, "--json")
    assert [p["painting"]["id"] for p in json.loads(output)["evidence"]] == [
        expected[0].painting.id
    ]
    assert "The dates rule it out" in run_command("evidence", *names, "--to-year", 1000)
    with pytest.raises(InputError, match="Pass two artists"):
        run_command("evidence", names[0], suggestion.influencer.id)


def test_cli_and_download_write_the_same_table_for_a_pair(
    run_command, demo_server, collection, suggestion, tmp_path
):
    influenced, influencer = suggestion.pair
    options = "--influenced", suggestion.influenced.name, "--influencer", influencer, "--first", 6
    run_command("export", "csv", tmp_path / "pairs.csv", "--of", "evidence", *options)
    rows = read_rows((tmp_path / "pairs.csv").read_bytes())
    assert [(row["painting_id"], row["source_painting_id"], row["likeness"]) for row in rows] == [
        (pair.painting.id, pair.source.id, pair.likeness)
        for pair in collection.evidence(influenced, influencer, 6)
    ]
    assert {(row["kind"], row["rank"]) for row in rows} == {("suggested", str(suggestion.rank))}

    query = "query ($a: ID!, $b: ID!) { compare(one: $a, other: $b) { oneOnOther { url: "
    data = demo_server.query_data(query + "evidenceTableUrl } } }", a=influencer, b=influenced)
    url = data["compare"]["oneOnOther"]["url"]
    downloaded = read_rows(demo_server.client.get(url).content)
    assert [row["description"] for row in downloaded] == [row["description"] for row in rows]
    for suffix, status in [("&first=-1", 400), ("&first=1001", 400), ("&influencer=", 404)]:
        assert demo_server.client.get(url + suffix).status_code == status
    with pytest.raises(InputError, match="--influenced needs --of evidence"):
        run_command("export", "csv", "--influenced", influenced)


def test_table_covers_every_rank_but_no_rejected_suggestion(collection, suggestion, undo_reviews):
    def export_pairs(selection=None):
        collection.export("csv", file := io.BytesIO(), of="evidence", evidence=selection)
        return {(row["influenced_id"], row["influencer_id"]) for row in read_rows(file.getvalue())}

    suggestions = [s for a in collection.artists() for s in collection.suggested_sources(a.id)]
    assert export_pairs() == {s.pair for s in suggestions}
    collection.review(Verdict.REJECT, suggestion.pair)
    assert export_pairs(EvidenceSelection(influenced=suggestion.influenced.id)) == {
        s.pair for s in suggestions if s.influenced == suggestion.influenced
    } - {suggestion.pair}
    with pytest.raises(NotFoundError):
        export_pairs(EvidenceSelection(influencer="nobody"))


def test_similar_states_percentiles_or_that_nothing_fits(run_command, collection):
    assert "% of links" in run_command("similar", collection.paintings(first=1)[0].id)
    assert "No painting fits" in run_command("similar", "a smartphone on a skateboard")
