"""Match records to local images by the accession number or id in the filename."""

import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path, PurePosixPath

from paragone.model.records import Record
from paragone.parsing.names import fold_text

# A caption after the number, as in "1335.1917_web" or "436535 Wheat Field". Starts with letters.
CAPTION_PATTERN = re.compile(r"(?<=\d)[ _-]+[^\W\d_]{2}.*")


class LocalImageIndex:
    def __init__(self, paths: Iterable[Path]) -> None:
        self._paths = list(paths)

    @cached_property
    def _path_by_name(self) -> dict[str, str]:
        """Built at the first lookup, since most directories have no catalog."""
        path_by_name: dict[str, str] = {}
        for path in (sorted_paths := sorted(self._paths)):
            path_by_name.setdefault(fold_text(path.stem), str(path))
        for path in sorted_paths:
            path_by_name.setdefault(fold_text(CAPTION_PATTERN.sub("", path.stem)), str(path))
        path_by_name.pop("", None)
        return path_by_name

    def find_image(self, record: Record) -> str | None:
        """Return the file named after the record's accession number, id or image filename."""
        image_stem = PurePosixPath((record.image or "").replace("\\", "/")).stem
        names = [record.accession, (record.key or "").rpartition("/")[2]]
        if image_stem not in ("default", "native") and "#" not in (record.image or ""):
            names.append(image_stem)
        return next(
            filter(None, (self._path_by_name.get(fold_text(name)) for name in names if name)), None
        )
