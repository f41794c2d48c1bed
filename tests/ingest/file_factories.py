"""Create source directories for tests. Image files are empty, because readers never open them."""


def create_files(directory, *image_paths, **tables):
    """Create empty images, and a table per keyword: `artists_csv="..."` writes artists.csv."""
    for image_path in image_paths:
        (directory / image_path).parent.mkdir(parents=True, exist_ok=True)
        (directory / image_path).touch()
    for name, text in tables.items():
        (directory / name.replace("_", ".")).write_text(text, encoding="utf-8")
    return directory


def get_artist_names(source_data):
    return [record.makers[0].name if record.makers else None for record in source_data.records]
