from paragone.model.records import ImageInfo, Record, StoredRecord
from paragone_ingest.edition_data import build_edition_data


def test_style_spelling_is_normalized_across_collection():
    image = ImageInfo(path="a.jpg", digest="a", width=1, height=1)
    stored_records = {
        id: StoredRecord(
            id=id, source="", record=Record(image=None, styles=(style,)), picture=image
        )
        for id, style in zip(
            "abcd", ["art_nouveau", "Art Nouveau", "Art Nouveau", "Baroque"], strict=True
        )
    }
    styles = [
        painting.style for painting in build_edition_data(stored_records, [], [], []).paintings
    ]
    assert styles == ["Art Nouveau"] * 3 + ["Baroque"]
