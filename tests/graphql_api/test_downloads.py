"""Figures, dossiers and edition records, and the fields that lead to them."""

import base64
import re
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

import paragone
from paragone import Verdict
from paragone.formats.uris import UriBuilder
from paragone.model.rights import Rights
from tests.formats.schemas import validate_linked_art

PUPIL, TEACHER = "signe-lindqvarn", "odile-marchesne"
MARKUP = "<script>alert(1)</script>"
DOSSIER_URL = f"/dossier?influencer={TEACHER}&influenced={PUPIL}&lens=style&first=2"


def list_image_sizes(html):
    images = re.findall(r'src="data:image/jpeg;base64,([^"]+)"', html)
    return [Image.open(BytesIO(base64.b64decode(image))).size for image in images]


def test_figure_urls_serve_png_and_pdf(demo_server, client, riders):
    query = """query ($one: ID!, $other: ID!) {
        comparePaintings(one: $one, other: $other) { figureUrl }
        motifs(first: 1) { nodes { figureUrl(format: PDF) } }
        lineage(from: $one, to: $other, maxSteps: 2) {
          figureUrl paintings { id } steps { source { id } painting { id } distance percentile }
          direct { distance } } }"""
    data = demo_server.query_data(query, one=riders[0].id, other=riders[2].id)
    lineage = data["lineage"]
    assert [step["painting"] for step in lineage["steps"]] == lineage["paintings"][1:]
    for url in (data["comparePaintings"]["figureUrl"], lineage["figureUrl"]):
        figure = Image.open(BytesIO(client.get(url).content))
        assert figure.width / figure.info["dpi"][0] == pytest.approx(7, abs=0.01)
    response = client.get(data["motifs"]["nodes"][0]["figureUrl"])
    assert response.content.startswith(b"%PDF")
    assert response.headers["content-type"] == "application/pdf"
    assert response.headers["content-disposition"].endswith("motif.pdf")


@pytest.mark.usefixtures("undo_reviews")
def test_invalid_or_hidden_subject_is_an_error(client, collection, riders):
    one, other, hidden = (painting.id for painting in riders)
    collection.review(Verdict.HIDE, [hidden])
    for url, status, text in [
        (f"/figures/comparison.png?one={one}&other={hidden}", 404, "No painting"),
        (f"/figures/comparison.png?one={one}&other={riders[2].record.image}", 404, "No painting"),
        (f"/figures/lineage.png?from={one}&to={hidden}", 404, "No painting"),
        (f"/figures/lineage.png?from={one}&to={other}&maxSteps=x", 400, "`maxSteps`"),
        (f"/figures/comparison.gif?one={one}&other={other}", 400, ".png or .pdf"),
        ("/figures/motif.png?id=x", 404, "No motif"),
        ("/figures/motif.png", 400, "`id`"),
        (f"{DOSSIER_URL}&first=21", 400, "from 0 to 20"),
        (f"{DOSSIER_URL}&fromYear=2&toYear=1", 400, "Swap"),
        (f"{DOSSIER_URL}&influenced={TEACHER}", 400, "two different"),
    ]:
        response = client.get(url)
        assert response.status_code == status and text in response.text, url


def test_nested_evidence_and_dossier_inherit_the_years(demo_server, collection):
    year = collection.compute_career_likeness(PUPIL).series[0].periods[0].to_year
    query = """query ($id: ID!, $source: ID!, $year: Int) {
        artist(id: $id) { suggestedInfluences(first: 1, toYear: $year) { edges {
          evidence(first: 8) { painting { earliest } } } } }
        compare(one: $source, other: $id, toYear: $year) { oneOnOther {
          dossierUrl evidence(first: 8, aligned: false) { painting { earliest } } } } }"""
    data = demo_server.query_data(query, id=PUPIL, source=TEACHER, year=year)
    direction = data["compare"]["oneOnOther"]
    for parent in (direction, data["artist"]["suggestedInfluences"]["edges"][0]):
        assert max(pair["painting"]["earliest"] for pair in parent["evidence"]) <= year
    html = demo_server.client.get(f"{direction['dossierUrl']}&first=0").text
    assert f"works of Signe Lindqvarn up to {year}" in html


@pytest.mark.usefixtures("undo_reviews")
def test_dossier_is_self_contained_escaped_and_without_private_data(
    demo_server, client, collection
):
    hidden, shown = (pair.painting for pair in collection.evidence(PUPIL, TEACHER, 2, "style"))
    collection.review(Verdict.CORRECT, [hidden.id], title="A hidden title")
    collection.review(Verdict.HIDE, [hidden.id])
    collection.review(Verdict.CORRECT, [shown.id], title=MARKUP)
    collection.review(Verdict.REJECT, [PUPIL, TEACHER], citation="A rebuttal", note="A secret")
    collection.review(Verdict.CONFIRM, [PUPIL, TEACHER], citation=f"A letter {MARKUP}")

    public = client.get(DOSSIER_URL).text
    private = client.get(DOSSIER_URL, headers={"Authorization": f"Bearer {demo_server.token}"}).text
    assert "A rebuttal" in private and "A rebuttal" not in public
    edition = collection.describe_edition()
    for html in (public, private):
        assert not re.search(r"<script|<link|A secret|A hidden title|(src|href)=\"(?!data:)", html)
        assert len(list_image_sizes(html)) == 4
        for text in ("A letter &lt;script&gt;", "<circle", paragone.__version__, edition.model):
            assert text in html
        assert f"{demo_server.url}/terms/edition/{edition.number}" in html


@pytest.mark.usefixtures("undo_reviews")
def test_dossier_states_impossible_dates_and_shows_a_borrowing(collection, riders):
    def render_dossier(influenced, influencer, **options):
        collection.write_dossier(influenced, influencer, file := BytesIO(), **options)
        return file.getvalue().decode()

    html = render_dossier("ines-carvallar", PUPIL)
    assert "The dates rule it out" in html and not list_image_sizes(html)

    source, painting = riders[0], riders[2]
    collection.review(Verdict.BORROWING, [painting.id, source.id], citation="A catalogue, p. 12")
    html = render_dossier(painting.artist.id, source.artist.id, first=1, public_only=True)
    assert "A catalogue, p. 12" in html and html.count('class="box"') == 2


def test_dossier_reduces_restricted_images(collection, monkeypatch):
    monkeypatch.setattr("paragone.visibility.resolve_rights", lambda _: Rights.RESTRICTED)
    uri_builder = replace(UriBuilder.from_settings(collection.settings), restricted_image_side=90)
    collection.write_dossier(PUPIL, TEACHER, file := BytesIO(), lens="style", addresses=uri_builder)
    assert max(map(max, list_image_sizes(file.getvalue().decode()))) == 90


def test_edition_record_is_valid_linked_art(client, shared_data):
    validate_linked_art(client.get("/terms/edition/1").json(), shared_data)


def test_edition_is_described_only_if_it_has_existed(client, collection):
    edition = collection.describe_edition()
    record = client.get(f"/terms/edition/{edition.number}").json()
    assert edition.model in [note["content"] for note in record["referred_to_by"]]
    assert edition.model in client.get(f"/terms/edition/{edition.number}?format=turtle").text
    for label in (edition.number + 1, 0, -1, "01", "x", "1/2", "", "9" * 5000):
        assert client.get(f"/terms/edition/{label}").status_code == 404
