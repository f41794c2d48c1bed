import pytest

from paragone.stores.edition_files import RecordTable, write_record_table


@pytest.mark.parametrize("records", [[], [b"{}"], [b"a" * 3_000_000, b"", "é".encode()]])
def test_streamed_records_are_read_by_row(tmp_path, records):
    write_record_table(tmp_path, iter(records))
    table = RecordTable.from_directory(tmp_path)
    assert [table.read_json(row) for row in range(len(table.starts) - 1)] == records
    assert table.data.tobytes() == b"".join(records)
