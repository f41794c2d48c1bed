"""Source identity, remembered options and pruning, without stores."""

import csv
import shutil
from datetime import UTC, datetime

import pytest

from paragone.errors import InputError
from paragone.model.reviews import Review, Verdict
from paragone.model.sources import generate_source_name

JPEG_SIGNATURE = b"\xff\xd8\xff\xe0"
COLUMN_MAP = """catalog = "museum"
[fields]
id = "{id}"
image = "image"
title = "title"
[makers]
name = "artist"
"""


def write_image(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(JPEG_SIGNATURE + content.encode())


def make_rows(directory, count=10, label="Work", without=()):
    """Create `count` images in `directory` and return their rows, `without` some columns."""
    rows = []
    for number in range(1, count + 1):
        write_image(directory / f"{number}.jpg", f"{label} {number}")
        row = {
            "id": number,
            "image": f"{number}.jpg",
            "title": f"{label} {number}",
            "artist": "Ann Lee",
            "accession": f"{label}.{number}",
            "Publish": "no" if number == 1 else "yes",
        }
        rows.append({heading: cell for heading, cell in row.items() if heading not in without})
    return rows


def write_table(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    return path


def get_counts(report):
    return report.added, report.updated, report.unchanged, report.removed


def get_life_dates(memory):
    return [(artist.born, artist.died) for artist in memory.edition_data.artists]


def hide_painting(memory, title):
    subjects, now = (memory.ids_by_title[title],), datetime.now(UTC)
    memory.stored.reviews.append(
        Review(id="review:1", verdict=Verdict.HIDE, subjects=subjects, created=now)
    )


@pytest.mark.parametrize("without", [(), ("id",), ("id", "accession")])
@pytest.mark.parametrize("next_name", ["export-01-07.csv", "Tuesday.csv"])
def test_next_export_is_the_same_source(memory, tmp_path, without, next_name):
    rows = make_rows(tmp_path, without=without)
    memory.ingest(write_table(tmp_path / "export-01-06.csv", rows), where={"Publish": "yes"})
    expected = memory.ids_by_title
    withdrawn_id = expected.pop(rows.pop()["title"])
    rows[3]["image"] = "4.png" if "accession" in without else "rephotographed.jpg"
    write_image(tmp_path / rows[3]["image"], "new photograph")
    report = memory.ingest(write_table(tmp_path / next_name, rows), prune=True)
    assert (get_counts(report), report.removed_ids) == ((0, 1, 7, 1), [withdrawn_id])
    assert (memory.ids_by_title, memory.names) == (expected, ["export"])


def test_withdrawn_painting_regains_its_id_with_a_new_photograph(memory, tmp_path):
    rows = make_rows(tmp_path)
    memory.ingest(table := write_table(tmp_path / "t.csv", rows))
    expected = memory.ids_by_title
    assert "--prune" in memory.ingest(write_table(table, rows[1:])).notes[-1]
    memory.ingest(table, prune=True)
    write_image(tmp_path / "1.jpg", "new photograph")
    assert memory.ingest(write_table(table, rows)).added_ids == [expected["Work 1"]]


def test_ids_follow_paintings_when_row_numbers_shift(memory, tmp_path):
    rows = make_rows(tmp_path)
    memory.ingest(write_table(tmp_path / "export-1.csv", rows))
    expected = memory.ids_by_title
    del expected["Work 1"]
    shifted = [row | {"id": number} for number, row in enumerate(rows[1:], 1)]
    memory.ingest(write_table(tmp_path / "export-2.csv", shifted), prune=True)
    assert memory.ids_by_title == expected


def test_doubtful_table_is_refused_until_it_is_named(memory, tmp_path):
    rows = make_rows(tmp_path)
    memory.ingest(write_table(tmp_path / "export.csv", rows))
    table = write_table(tmp_path / "highlights.csv", rows[:6])
    with pytest.raises(InputError, match=r"6 of the 10 paintings(.|\n)*--name export"):
        memory.ingest(table, prune=True)
    assert get_counts(memory.ingest(table, name="export", prune=True)) == (0, 0, 6, 4)


@pytest.mark.parametrize("name", ["room-2.csv", "loans.csv"])
def test_unrelated_table_with_the_same_ids_is_a_second_source(memory, tmp_path, name):
    memory.ingest(write_table(tmp_path / "room-1.csv", make_rows(tmp_path)))
    rows = make_rows(tmp_path / "other", label="Loan")
    report = memory.ingest(write_table(tmp_path / "other" / name, rows))
    assert (get_counts(report), len(memory.names)) == ((10, 0, 0, 0), 2)


@pytest.mark.parametrize("option", ["images", "column_map"])
def test_remembered_options_do_not_make_an_unrelated_table_match(memory, tmp_path, option):
    (column_map := tmp_path / "map.toml").write_text(COLUMN_MAP.format(id="id"))
    options = {option: tmp_path if option == "images" else column_map}
    rows = make_rows(tmp_path)
    memory.ingest(write_table(tmp_path / "export-1.csv", rows), **options)
    loans = make_rows(tmp_path / "other", label="Loan")
    assert memory.ingest(write_table(tmp_path / "other" / "loans.csv", loans)).added == 10
    report = memory.ingest(write_table(tmp_path / "export-2.csv", rows[1:]), prune=True)
    assert get_counts(report) == (0, 0, 9, 1)


def test_small_export_with_a_withheld_row_is_not_published_as_a_new_source(memory, tmp_path):
    rows = make_rows(tmp_path)
    memory.ingest(write_table(tmp_path / "export.csv", rows), where={"Publish": "yes"})
    with pytest.raises(InputError, match="--name"):
        memory.ingest(write_table(tmp_path / "changes.csv", rows[:2]))


@pytest.mark.parametrize("id_column", ["id", "accession"])
@pytest.mark.parametrize("name", ["paintings.csv", "t.csv"])
def test_column_map_changes_no_id(memory, tmp_path, name, id_column):
    table = write_table(tmp_path / name, make_rows(tmp_path))
    memory.ingest(table)
    expected = memory.ids_by_title
    hide_painting(memory, "Work 2")
    (column_map := tmp_path / "map.toml").write_text(COLUMN_MAP.format(id=id_column))
    write_image(tmp_path / "3.jpg", "new photograph")
    assert any("stays hidden" in n for n in memory.ingest(table, column_map=column_map).notes)
    assert get_counts(memory.ingest(table)) == (0, 0, 10, 0)
    memory.ingest(table, reset_options=True)
    assert (memory.ids_by_title, len(memory.names)) == (expected, 1)


@pytest.mark.parametrize("table_name", [None, "paintings.csv", "t.csv"])
def test_copy_of_directory_is_the_same_source(memory, tmp_path, table_name):
    rows = make_rows(original := tmp_path / "original")
    if table_name:
        memory.ingest(write_table(original / table_name, rows), where={"Publish": "yes"})
    else:
        memory.ingest(original)
    expected = set(memory.stored.paintings)
    copy = shutil.copytree(original, tmp_path / "backup")
    write_image(copy / "5.jpg", "new photograph")
    assert memory.ingest(copy).added == 0
    assert (set(memory.stored.paintings), len(memory.names)) == (expected, 1)
    assert all(p.picture.path.startswith(str(copy)) for p in memory.stored.paintings.values())


def test_subdirectory_does_not_replace_its_parent(memory, tmp_path):
    make_rows(tmp_path / "all" / "Ann Lee", count=10)
    make_rows(tmp_path / "all" / "Bo Ek", count=1, label="Other")
    memory.ingest(tmp_path / "all")
    assert memory.ingest(tmp_path / "all" / "Ann Lee", prune=True).removed == 0
    assert len(memory.stored.paintings) == 11


def test_options_are_remembered_extended_and_reset(memory, tmp_path):
    rows = [row | {"Hand": "Bo Ek"} for row in make_rows(tmp_path, without=["artist"])]
    table = write_table(tmp_path / "paintings.csv", rows)
    memory.ingest(tmp_path, where={"Publish": "yes"}, columns={"artist": "Hand"})
    assert get_counts(memory.ingest(tmp_path)) == (0, 0, 9, 0)
    assert get_counts(memory.ingest(table, where={"Hand": "Bo Ek"})) == (0, 0, 9, 0)
    assert [artist.name for artist in memory.edition_data.artists] == ["Bo Ek"]
    assert memory.ingest(tmp_path, reset_options=True).added == 1


def test_next_export_without_the_filtered_column_is_refused(memory, tmp_path):
    rows = make_rows(tmp_path)
    memory.ingest(write_table(tmp_path / "export-1.csv", rows), where={"Publish": "yes"})
    table = write_table(tmp_path / "export-2.csv", make_rows(tmp_path, without=["Publish"]))
    with pytest.raises(InputError, match=r"--where Publish=yes.*--reset-options"):
        memory.ingest(table)


def test_name_renames_a_source_and_selects_its_last_location(memory, tmp_path):
    table = write_table(tmp_path / "t.csv", make_rows(tmp_path))
    memory.ingest(table, where={"Publish": "yes"})
    assert get_counts(memory.ingest(table, name="Museum")) == (0, 0, 9, 0)
    assert (get_counts(memory.ingest(name="Museum")), memory.names) == ((0, 0, 9, 0), ["Museum"])
    for sources, name in [((), "unknown"), ((table,), ""), ((table, tmp_path), "two")]:
        with pytest.raises(InputError, match="name"):
            memory.ingest(*sources, name=name)


@pytest.mark.parametrize("name", ["paintings.csv", "t.csv"])
@pytest.mark.parametrize("step", ["table", "directory", "artists", "second table"])
def test_corrected_life_dates_replace_the_old_ones(memory, tmp_path, name, step):
    table, artists = write_table(tmp_path / name, make_rows(tmp_path)), tmp_path / "artists.csv"
    write_table(artists, [{"name": "Ann Lee", "born": 1700, "died": 1760}])
    memory.ingest(table, artists=artists)
    expected = memory.ids_by_title
    artists = tmp_path / "artists-2.csv" if step == "second table" else artists
    write_table(artists, [{"name": "Ann Lee", "born": 1800, "died": 1860}])
    if step == "second table" and name == "paintings.csv":
        (tmp_path / "artists.csv").unlink()
    sources = {"table": [table], "directory": [tmp_path], "artists": [], "second table": [table]}
    memory.ingest(*sources[step], artists=None if step in ("table", "directory") else artists)
    assert (get_life_dates(memory), memory.ids_by_title) == ([(1800, 1860)], expected)


@pytest.mark.parametrize("is_remembered", [False, True])
def test_later_table_of_artists_corrects_an_earlier_one(memory, tmp_path, is_remembered):
    old, new = (
        write_table(tmp_path / name, [{"name": "Ann Lee", "born": born, "died": 1860}])
        for name, born in [("old.csv", 1700), ("new.csv", 1800)]
    )
    table = write_table(tmp_path / "t.csv", make_rows(tmp_path))
    memory.ingest(table, artists=old if is_remembered else None)
    memory.ingest(artists=old)
    for sources, artists in ([], new), ([table], None):
        memory.ingest(*sources, artists=artists)
        assert get_life_dates(memory) == [(1800, 1860)]


def test_missing_table_of_artists_keeps_its_dates(memory, tmp_path):
    table = write_table(tmp_path / "t.csv", make_rows(tmp_path))
    artists = write_table(tmp_path / "a.csv", [{"name": "Ann Lee", "born": 1800, "died": 1860}])
    memory.ingest(table, artists=artists)
    artists.unlink()
    assert any("a.csv is missing" in note for note in memory.ingest(table).notes)
    assert get_life_dates(memory) == [(1800, 1860)]


@pytest.mark.parametrize("without", [(), ("id",), ("id", "accession")])
@pytest.mark.parametrize("cell", ["", "../outside.jpg"])
def test_prune_keeps_a_listed_row_whose_image_cell_is_invalid(memory, tmp_path, without, cell):
    rows = make_rows(tmp_path, without=without)
    memory.ingest(table := write_table(tmp_path / "t.csv", rows))
    withdrawn_id = memory.ids_by_title[rows.pop()["title"]]
    rows[0]["image"] = cell
    report = memory.ingest(write_table(table, rows), prune=True)
    assert (report.removed_ids, len(report.skipped)) == ([withdrawn_id], 1)


def test_removing_a_source_restores_the_records_that_it_replaced(memory, tmp_path):
    rows = make_rows(tmp_path, count=12, without=["id"])
    memory.ingest(write_table(tmp_path / "t.csv", rows[:10]))
    expected = memory.stored.paintings
    mistake = [row | {"title": f"Wrong {row['title']}"} for row in rows[9:]]
    added_ids = memory.ingest(write_table(tmp_path / "mistake.csv", mistake)).added_ids
    assert get_counts(memory.remove("mistake")) == (0, 1, 0, 2)
    assert (memory.stored.paintings, memory.names) == (expected, ["t"])
    assert memory.ingest(tmp_path / "mistake.csv").added_ids == added_ids


def test_table_of_influences_can_be_removed(memory, tmp_path):
    rows = make_rows(tmp_path)
    rows[0]["artist"] = "Bo Ek"
    pairs = write_table(tmp_path / "pairs.csv", [{"influenced": "Bo Ek", "influencer": "Ann Lee"}])
    memory.ingest(write_table(tmp_path / "t.csv", rows), influences=pairs)
    assert len(memory.edition_data.documented_influences) == 1
    memory.remove("pairs")
    assert (memory.edition_data.documented_influences, memory.names) == ([], ["t"])


def test_second_source_inherits_a_hide_by_image_or_accession_number(memory, tmp_path):
    memory.ingest(write_table(tmp_path / "t.csv", make_rows(tmp_path)))
    hide_painting(memory, "Work 2")
    rows = make_rows(tmp_path / "loans", label="Loan")
    write_image(tmp_path / "loans" / "7.jpg", "Work 2")
    rows[7]["accession"] = "Work.2"
    rows[8] |= {"accession": "Work.2", "artist": "Bo Ek"}
    report = memory.ingest(write_table(tmp_path / "loans" / "loans.csv", rows))
    assert set(report.hidden_ids) == {memory.ids_by_title[f"Loan {number}"] for number in (7, 8)}
    assert {"image", "accession"} == {
        note.partition("has the same ")[2].split()[0] for note in report.notes if "hidden" in note
    }
    assert sum(painting.hidden for painting in memory.edition_data.paintings) == 3


def test_hiding_one_row_with_a_placeholder_image_hides_no_other(memory, tmp_path):
    rows = [row | {"image": "1.jpg"} for row in make_rows(tmp_path)]
    memory.ingest(table := write_table(tmp_path / "t.csv", rows[:5]))
    hide_painting(memory, "Work 2")
    report = memory.ingest(write_table(table, rows))
    assert (report.added, report.hidden_ids) == (5, [])


@pytest.mark.parametrize(
    ("location", "expected"),
    [
        ("/data/Export 2027-01-06.csv", "export-2"),
        ("C:\\Gemälde", "gemälde"),
        ("/scans/2019", "2019"),
        ("https://example.org/iiif/collection.json?page=1", "collection"),
        ("chicago:claude monet", "chicago-claude-monet"),
    ],
)
def test_generated_name_is_readable_and_unused(location, expected):
    assert generate_source_name(location, {"export"}) == expected
