"""Saved queries and a style sheet for Neo4j Browser."""

from importlib.resources import files
from io import BytesIO
from zipfile import ZipFile


def load_browser_files() -> dict[str, bytes]:
    """Return each file's content by name, plus a zip of the queries for Browser's Favorites."""
    contents = {
        file.name: file.read_bytes()
        for file in sorted(files(__name__).iterdir(), key=lambda file: file.name)
        if file.name.endswith((".cypher", ".grass"))
    }
    zip_buffer = BytesIO()
    with ZipFile(zip_buffer, "w") as archive:
        for name, content in contents.items():
            if name.endswith(".cypher"):
                archive.writestr(f"Paragone/{name}", content)
    return contents | {"favorites.zip": zip_buffer.getvalue()}
