import cProfile
import pstats

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paragone.model.records import ImageInfo, Record, StoredRecord
from paragone_ingest.record_matching import IncomingRecord, match_records


def make_incoming(image, digest, source="folder", **fields):
    return IncomingRecord(source, Record(image=str(image), **fields), digest)


def make_stored_records(*incoming_records):
    return {
        id: StoredRecord(
            id=id,
            source=incoming.source,
            record=incoming.record,
            picture=ImageInfo(
                path=incoming.record.image, digest=incoming.digest, width=1, height=1
            ),
        )
        for id, incoming in zip(match_records(incoming_records, {}), incoming_records, strict=True)
    }


@given(
    st.permutations([make_incoming(f"/{n % 3}/{n % 2}.jpg", f"digest{n % 4}") for n in range(6)])
)
def test_ids_are_independent_of_row_order(incoming_records):
    def assign_ids(records):
        return {
            incoming.record.image: id
            for incoming, id in zip(records, match_records(records, {}), strict=True)
        }

    assert assign_ids(incoming_records) == assign_ids(sorted(incoming_records, key=str))
    assert len(set(assign_ids(incoming_records).values())) == len(incoming_records)


def test_moved_and_renamed_file_keeps_id(tmp_path):
    stored = make_stored_records(make_incoming(tmp_path / "old" / "a.jpg", "x"))
    assert match_records(
        [make_incoming(tmp_path / "new" / "b.jpg", "x", source="new")], stored
    ) == [*stored]


def test_images_keep_ids_when_file_names_are_swapped(tmp_path):
    first, second = tmp_path / "1.jpg", tmp_path / "2.jpg"
    stored = make_stored_records(make_incoming(first, "x"), make_incoming(second, "y"))
    assert match_records([make_incoming(second, "x"), make_incoming(first, "y")], stored) == [
        *stored
    ]


def test_new_image_at_same_path_keeps_id(tmp_path):
    stored = make_stored_records(make_incoming(tmp_path / "a.jpg", "x"))
    assert match_records([make_incoming(tmp_path / "a.jpg", "y")], stored) == [*stored]


def test_copy_of_existing_file_gets_new_id(tmp_path):
    (original := tmp_path / "a.jpg").touch()
    stored = make_stored_records(make_incoming(original, "x"))
    assert match_records(
        [make_incoming(tmp_path / "copy" / "a.jpg", "x", source="copy")], stored
    ) != [*stored]


def test_same_key_in_different_tables_gets_new_id():
    stored = make_stored_records(make_incoming("/one/1.jpg", "x", source="one", key="1"))
    assert match_records([make_incoming("/two/1.jpg", "y", source="two", key="1")], stored) != [
        *stored
    ]


def test_catalog_key_matches_across_export_and_api():
    stored = make_stored_records(
        make_incoming("https://a.example/1", "x", source="export", catalog="m", key="1")
    )
    api_record = make_incoming("https://b.example/2", "y", source="api", catalog="m", key="1")
    assert match_records([api_record], stored) == [*stored] == match_records([api_record], {})


def test_records_with_different_keys_can_share_image():
    stored = make_stored_records(make_incoming("/a.jpg", "x", key="recto"))
    assert match_records([make_incoming("/a.jpg", "x", key="verso")], stored) != [*stored]


@pytest.mark.parametrize("has_keys", [False, True])
def test_work_is_linear_in_rows_that_share_one_image(has_keys):
    def count_calls(row_count):
        def make_rows(start):
            return [
                make_incoming("/placeholder.jpg", "x", key=str(number) if has_keys else None)
                for number in range(start, start + row_count)
            ]

        with cProfile.Profile() as profile:
            stored = make_stored_records(*make_rows(0))
            ids = match_records(make_rows(row_count // 2), stored)
        assert len(set(ids)) == row_count
        return pstats.Stats(profile).total_calls

    assert count_calls(1500) < 11 * count_calls(150)


def test_generated_ids_equal_those_of_format_1():
    records = [
        make_incoming("/a/1.jpg", "x"),
        make_incoming("/b/1.jpg", "x"),
        make_incoming("/a/2.jpg", "y", key="7"),
        make_incoming("https://example.org/3/", "z"),
        make_incoming("https://example.org/4", "z", catalog="met", key="7"),
    ]
    assert match_records(records, {}) == [
        "f80b93d7947b3f29",
        "b2d955cf158fa42d",
        "744ef4297eafd23e",
        "3fb1eb06a8f7c6da",
        "a5a09f558a370fda",
    ]


@pytest.mark.parametrize(
    ("stored_key", "key"), [("42", "00042"), ("1933.11", "1933.110"), ("42", "INV-042")]
)
@pytest.mark.parametrize(("image", "digest"), [("/b.jpg", "a"), ("/a.jpg", "b"), ("/a.jpg", None)])
def test_id_is_kept_when_number_format_of_key_changes(stored_key, key, image, digest):
    stored = make_stored_records(make_incoming("/a.jpg", "a", key=stored_key))
    assert match_records([make_incoming(image, digest, key=key)], stored) == list(stored)
    assert match_records([make_incoming("/c.jpg", "c", key=key)], stored) != list(stored)


def test_id_follows_image_when_keys_of_equal_value_become_distinct():
    stored = make_stored_records(make_incoming("/a.jpg", "a", key="1933.11"))
    incoming = [
        make_incoming("/b.jpg", "b", key="1933.11"),
        make_incoming("/a.jpg", "a", key="1933.110"),
    ]
    assert match_records(incoming, stored)[1:] == list(stored)
