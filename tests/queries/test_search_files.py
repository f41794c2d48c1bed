from dataclasses import replace

from paragone.model.filters import Filter
from paragone.queries.search_files import ensure_search_files, read_column_index, read_text_index
from tests.formats.factories import UNDATED


def test_files_have_only_public_columns_and_are_rebuilt_if_malformed(tmp_path):
    metadata = {"Medium": "Oil; Gold leaf", "Insurance value": "confidential"}
    paintings = [UNDATED, replace(UNDATED, record=replace(UNDATED.record, metadata=metadata))]
    ensure_search_files(tmp_path, paintings)
    for path in tmp_path.iterdir():
        assert b"confidential" not in path.read_bytes()
        path.write_bytes(path.read_bytes()[:50])
    assert (read_text_index(tmp_path), read_column_index(tmp_path)) == (None, None)

    ensure_search_files(tmp_path, paintings)
    assert read_text_index(tmp_path).find_phrase("gold leaf").rows.tolist() == [1]
    mask = read_column_index(tmp_path).build_mask(Filter(columns={"medium": ("gold leaf",)}))
    assert mask.tolist() == [False, True]
