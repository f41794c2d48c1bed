import csv
import json
from dataclasses import replace
from io import BytesIO

import numpy as np
import pytest
from pyarrow import parquet

from paragone import Verdict
from paragone.errors import InputError
from paragone.queries import export
from paragone_ingest.record_merge import IngestOptions
from paragone_ingest.sources.base import ReadOptions
from tests.formats.museum import ingest_and_open, write_museum
from tests.formats.schemas import validate_linked_art

ALL_EXPORTS = [(name, of) for name, format in export.FORMATS.items() for of in format.datasets]
TEACHER, PUPIL = "ines-carvallar", "liesbeth-oudewinter"


def export_bytes(collection, format, **options):
    file = BytesIO()
    collection.export(format, file, **options)
    return file.getvalue()


def export_table(collection, of):
    text = export_bytes(collection, "csv", of=of).decode("utf-8-sig")
    return list(csv.DictReader(text.splitlines()))


def test_each_painting_is_exported_once_across_batches(collection, monkeypatch):
    monkeypatch.setattr(export, "BATCH_SIZE", 7)
    ids = [painting.id for painting in collection.paintings(first=None)]
    assert [row["id"] for row in export_table(collection, "paintings")] == ids


def test_links_are_each_paintings_nearest_neighbours(collection):
    painting = collection.paintings()[0].id
    links = [row for row in export_table(collection, "links") if row["painting_id"] == painting]
    matches = collection.similar(painting, first=3)
    assert [link["linked_id"] for link in links] == [match.painting.id for match in matches]


def test_parquet_vectors_reproduce_search_distances(collection):
    columns = parquet.read_table(BytesIO(export_bytes(collection, "parquet"))).to_pydict()
    vectors = dict(zip(columns["id"], np.array(columns["vector_style"]), strict=True))
    painting = columns["id"][5]
    for match in collection.similar(painting, lens="style"):
        distance = np.linalg.norm(vectors[painting] - vectors[match.painting.id])
        assert distance == pytest.approx(match.distance, abs=1e-3)


def test_exports_omit_hidden_paintings_notes_and_local_paths(collection, undo_reviews):
    hidden = collection.similar(collection.paintings()[0].id)[0].painting
    collection.review(Verdict.HIDE, [hidden.id], note="A private note")
    collection.review(Verdict.CONFIRM, [PUPIL, TEACHER], note="A private note")
    for format, of in ALL_EXPORTS:
        content = export_bytes(collection, format, of=of)
        if format == "parquet":
            content = str(parquet.read_table(BytesIO(content)).to_pydict()).encode()
        # The reviews table is for the owner, and lists hides and notes.
        review_data = () if of == "reviews" else (hidden.id, "A private note")
        for secret in (*review_data, hidden.source):
            assert secret.encode() not in content, (format, of)


def test_reviews_apply_to_exports_immediately(collection, undo_reviews):
    def list_influences():
        rows = export_table(collection, "influences")
        pair_rows = (
            row for row in rows if (row["influenced_id"], row["influencer_id"]) == (PUPIL, TEACHER)
        )
        return [(row["kind"], row["citation"]) for row in pair_rows]

    collection.review(Verdict.CONFIRM, [PUPIL, TEACHER], citation="Diary")
    assert list_influences() == [("confirmed", "Diary"), ("suggested", "")]
    collection.review(Verdict.REJECT, [PUPIL, TEACHER])
    assert list_influences() == []
    painting = collection.paintings()[0].id
    collection.review(Verdict.CORRECT, [painting], title="@Renamed")
    assert export_table(collection, "paintings")[0]["title"] == "'@Renamed"


def test_failed_export_preserves_previous_file(collection, tmp_path):
    def raise_interrupt(*_):
        raise KeyboardInterrupt

    (tmp_path / "all.ttl").write_text("previous export")
    with pytest.raises(KeyboardInterrupt):
        collection.export("turtle", tmp_path / "all.ttl", progress=raise_interrupt)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["previous export"]


@pytest.mark.parametrize(("format", "of"), [("xml", None), ("graphml", "paintings")])
def test_invalid_format_or_dataset_error_lists_valid_choices(collection, format, of):
    with pytest.raises(InputError, match=r"Choose from: (linked-art|influences), "):
        export_bytes(collection, format, of=of)


def test_demo_export_validates_against_linked_art_schema(collection, shared_data):
    for record in json.loads(export_bytes(collection, "linked-art"))[::4]:
        validate_linked_art(record, shared_data)


def read_contents(collection):
    """Return the contents of `collection` without the ids and URIs specific to its home."""
    return {
        "paintings": {
            p.picture.digest: (
                (p.title, p.makers, p.date, p.earliest, p.latest),
                replace(p.record, key=None, catalog=None, uris=(), makers=()),
            )
            for p in collection.paintings(first=None)
        },
        "artists": [
            (a.id, a.name, a.born, a.died, [uri for uri in a.uris if "/artists/" not in uri])
            for a in collection.artists()
        ],
        "influences": [
            row for row in export_table(collection, "influences") if row["kind"] == "documented"
        ],
    }


def test_linked_art_round_trip_preserves_collection(tmp_path, demo_directory, settings):
    options, file = write_museum(tmp_path / "museum", demo_directory), tmp_path / "out/all.json"
    # Private columns are not exported, so only a published one can make the round trip.
    options = replace(options, read_options=ReadOptions(public_columns=("Room",)))
    with ingest_and_open(options, settings) as museum:
        original_contents = read_contents(museum)
        museum.export("linked-art", file, originals=True)
        museum.review(Verdict.DISPUTE, [museum.artist("Орлов").id, "zoe-muller"])
        assert b"documented influence" not in export_bytes(museum, "linked-art")
        museum.database.connection.driver.execute_query("MATCH (node) DETACH DELETE node")
    assert (len(original_contents["paintings"]), len(original_contents["influences"])) == (7, 1)

    other_settings = settings.model_copy(update={"home": tmp_path / "other"})
    with ingest_and_open(
        IngestOptions(sources=[str(file)], read_options=ReadOptions(images=tmp_path / "museum")),
        other_settings,
    ) as copy:
        assert read_contents(copy) == original_contents
