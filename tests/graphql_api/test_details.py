"""The detail fields on the demo, in which three painters share a rider."""

import io
import json

import pytest
from PIL import Image

from paragone import Region
from tests.detail_samples import get_rider_box, is_on_rider

BOX = "{ x y width height }"


def post_files(server, query, **files):
    form = {
        "operations": json.dumps({"query": query, "variables": dict.fromkeys(files)}),
        "map": json.dumps({name: [f"variables.{name}"] for name in files}),
    }
    return server.client.post("/graphql", data=form, files=files).json()


def test_search_returns_boxes_and_crops_that_the_server_serves(demo_server, riders):
    query = f"""query ($id: ID!, $region: Region!) {{ edition {{ hasDetailIndex }}
        painting(id: $id) {{
            crop(region: $region, size: 64) {{ url width height }}
            detailMatches(region: $region, first: 2, orderBy: DATE) {{ edges {{
                mirrored status box {BOX} node {{ id }} crop {{ url width height }} }} }} }} }}"""
    data = demo_server.query_data(query, id=riders[0].id, region=get_rider_box(riders[0])._asdict())
    edges = data["painting"]["detailMatches"]["edges"]
    assert data["edition"]["hasDetailIndex"]
    assert [(e["node"]["id"], e["mirrored"], e["status"]) for e in edges] == [
        (riders[1].id, True, "UNREVIEWED"),
        (riders[2].id, False, "UNREVIEWED"),
    ]
    assert is_on_rider(riders[1], Region(**edges[0]["box"]))
    for crop in (data["painting"]["crop"], edges[0]["crop"]):
        image = Image.open(io.BytesIO(demo_server.client.get(crop["url"]).content))
        assert image.size == (crop["width"], crop["height"])


def test_motifs_shared_details_and_evidence_agree(demo_server, riders):
    query = f"""query ($id: ID!, $one: ID!, $other: ID!) {{
        motifs {{ nodes {{ id occurrenceCount
            occurrences {{ painting {{ id }} }} earliest: occurrences(first: 1) {{ id }} }} }}
        sharedDetails {{ totalCount }}
        painting(id: $id) {{ motifs {{ totalCount }}
            sharedDetails(orderBy: DATE, first: 1) {{ edges {{ ...Edge node {{ id }} }} }} }}
        compare(one: $one, other: $other) {{
            oneOnOther {{ evidence {{ ...Pair }} }} otherOnOne {{ evidence {{ ...Pair }} }} }} }}
        fragment Edge on SharedDetailEdge {{ id motifId ownBox {BOX} box {BOX} ownCrop {{ url }} }}
        fragment Pair on Evidence {{ painting {{ id }} source {{ id }} order
            detail {{ id motifId ownBox {BOX} box {BOX} ownCrop {{ url }} }} }}"""
    ids = [rider.id for rider in riders]
    data = demo_server.query_data(
        query, id=ids[1], one=riders[0].artist_id, other=riders[1].artist_id
    )
    [motif], [edge] = data["motifs"]["nodes"], data["painting"]["sharedDetails"]["edges"]
    assert [occurrence["painting"]["id"] for occurrence in motif["occurrences"]] == ids
    assert (motif["occurrenceCount"], len(motif["earliest"])) == (3, 1)
    assert (data["sharedDetails"]["totalCount"], data["painting"]["motifs"]["totalCount"]) == (3, 1)
    assert (edge.pop("node")["id"], edge["motifId"]) == (ids[0], motif["id"])
    assert ids[1] in edge["ownCrop"]["url"]

    leading, *others = data["compare"]["oneOnOther"]["evidence"]
    assert (leading["painting"]["id"], leading["source"]["id"]) == (ids[1], ids[0])
    assert (leading["detail"], leading["order"]) == (edge, "SOURCE_EARLIER")
    assert [pair["detail"] for pair in others] == [None, None]
    assert {p[side]["id"] for p in others for side in ("painting", "source")}.isdisjoint(ids)
    assert not any(pair["detail"] for pair in data["compare"]["otherOnOne"]["evidence"])


def test_upload_is_compared_and_searched_for(demo_server, riders):
    picture = riders[1].image(640).read_bytes()
    query = f"""query ($picture: Upload!) {{
        comparePaintings(one: "{riders[0].id}", otherPicture: $picture) {{
            one {{ id }} other {{ id }}
            matches {{ mirrored kind transform otherBox {BOX} }} }} }}"""
    comparison = post_files(demo_server, query, picture=picture)["data"]["comparePaintings"]
    best = comparison["matches"][0]
    assert (comparison["one"], comparison["other"]) == ({"id": riders[0].id}, None)
    assert (best["mirrored"], best["kind"]) == (True, "DETAIL") and best["transform"][0] < 0
    assert is_on_rider(riders[1], Region(**best["otherBox"]))

    query = "query ($picture: Upload!) { searchByDetail(picture: $picture) { nodes { id } } }"
    nodes = post_files(demo_server, query, picture=picture)["data"]["searchByDetail"]["nodes"]
    assert nodes[0]["id"] == riders[1].id


@pytest.mark.usefixtures("undo_reviews")
def test_mutations_need_a_token_and_a_borrowing_is_public(demo_server, riders):
    mutation = f"""mutation ($one: ID!, $other: ID!, $box: Region, $otherBox: Region) {{
        judgeMatch(one: $one, other: $other, isMatch: false) {{ verdict boxes {BOX} }}
        recordBorrowing(painting: $one, source: $other, box: $box, sourceBox: $otherBox,
            citation: "Letters, p. 4") {{ verdict boxes {BOX} }} }}"""
    box, other_box = (get_rider_box(riders[index])._asdict() for index in (1, 0))
    variables = {"one": riders[1].id, "other": riders[0].id, "box": box, "otherBox": other_box}
    assert demo_server.query_error(mutation, **variables)[0] == "UNAUTHENTICATED"
    assert demo_server.query_data(mutation, as_owner=True, **variables) == {
        "judgeMatch": {"verdict": "NOT_MATCH", "boxes": []},
        "recordBorrowing": {"verdict": "BORROWING", "boxes": [box, other_box]},
    }
    query = f"""query ($id: ID) {{
        painting(id: $id) {{ borrowings {{ citation sourceBox {BOX} }} }} }}"""
    assert demo_server.query_data(query, id=riders[0].id)["painting"]["borrowings"] == [
        {"citation": "Letters, p. 4", "sourceBox": other_box}
    ]


@pytest.mark.parametrize(
    ("selection", "code"),
    [
        ("comparePaintings(one: 1) { distance }", "BAD_INPUT"),
        ('comparePaintings(one: 1, otherPicture: "scan.jpg") { distance }', "BAD_INPUT"),
        ("comparePaintings(one: 1, other: 2) { distance }", "NOT_FOUND"),
        ("motifs { nodes { occurrences(first: -1) { id } } }", "BAD_INPUT"),
        ("sharedDetails { edges { crop(size: 0) { url } } }", "BAD_INPUT"),
        ("paintings(first: 4) { nodes { detailMatches { totalCount } } }", "LIMIT_EXCEEDED"),
        (
            "motifs { nodes { occurrences { painting { motifs { totalCount } } } } }",
            "LIMIT_EXCEEDED",
        ),
    ],
)
def test_invalid_or_expensive_query_is_refused(demo_server, selection, code):
    assert demo_server.query_error(f"{{ {selection} }}")[0] == code
