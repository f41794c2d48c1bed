"""An edition's files: its arrays, and each painting's summary and record, in row order."""

import json
import shutil
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from urllib.parse import quote

import numpy as np
from numpy.typing import NDArray
from pydantic import TypeAdapter

from paragone.analysis.array_types import IndexArray
from paragone.analysis.result import AnalysisArrays
from paragone.errors import HomeError
from paragone.home import Home
from paragone.model.graph import ResolvedPainting
from paragone.model.painting_summary import PaintingSummary
from paragone.stores.array_names import deserialize_analysis, serialize_analysis
from paragone.stores.serialization import from_json

_SUMMARIES_ADAPTER = TypeAdapter(list[PaintingSummary])
_WRITE_BUFFER_SIZE = 1 << 20


@dataclass(frozen=True)
class RecordTable:
    """Every painting as JSON, in row order. Reading a row is faster than a Neo4j lookup."""

    data: NDArray[np.uint8]
    starts: IndexArray

    @classmethod
    def from_directory(cls, directory: Path) -> RecordTable:
        return cls(_map_array(directory, "records"), _map_array(directory, "record_starts"))

    def read_painting(self, row: int) -> ResolvedPainting:
        return from_json(ResolvedPainting, self.read_json(row))

    def read_json(self, row: int) -> bytes:
        start, end = self.starts[row : row + 2].tolist()
        return self.data[start:end].tobytes()


def get_edition_directory(home: Home, edition: int) -> Path:
    return home.editions / str(edition)


def write_edition_files(
    home: Home,
    edition: int,
    summaries: list[PaintingSummary],
    records: Iterable[bytes],
    analysis: AnalysisArrays,
) -> None:
    """Write the files of `edition`. Each item of `records` is a painting serialised as JSON.

    The write is not atomic: readers open the directory only after the edition is activated.
    """
    arrays = serialize_analysis(analysis)
    directory = get_edition_directory(home, edition)
    shutil.rmtree(directory, ignore_errors=True)
    directory.mkdir(parents=True)
    for name, array in arrays.items():
        _write_array(directory, name, array)
    write_record_table(directory, records)
    (directory / "arrays.json").write_text(json.dumps([*arrays, "records", "record_starts"]))
    (directory / "cards.json").write_bytes(_SUMMARIES_ADAPTER.dump_json(summaries))


def write_record_table(directory: Path, records: Iterable[bytes]) -> None:
    """Write the files of a `RecordTable`, without holding `records` in memory."""
    with _get_array_path(directory, "records").open("wb", _WRITE_BUFFER_SIZE) as file:

        def write_header(length: int) -> None:
            header = {"descr": "|u1", "fortran_order": False, "shape": (length,)}
            np.lib.format.write_array_header_1_0(file, header)

        # NumPy pads the header, so that the length can be replaced without moving the data.
        write_header(0)
        starts = np.cumsum([0, *map(file.write, records)])
        file.seek(0)
        write_header(int(starts[-1]))
    _write_array(directory, "record_starts", starts)


def read_analysis(home: Home, edition: int) -> AnalysisArrays:
    with _translate_read_errors(home, edition) as directory:
        names = json.loads((directory / "arrays.json").read_bytes())
        return deserialize_analysis({name: _map_array(directory, name) for name in names})


def read_records(home: Home, edition: int) -> RecordTable:
    with _translate_read_errors(home, edition) as directory:
        return RecordTable.from_directory(directory)


def read_summaries(home: Home, edition: int) -> list[PaintingSummary]:
    with _translate_read_errors(home, edition) as directory:
        return _SUMMARIES_ADAPTER.validate_json((directory / "cards.json").read_bytes())


def _write_array(directory: Path, name: str, array: NDArray[Any]) -> None:
    with _get_array_path(directory, name).open("wb") as file:
        # Pass only `write`: given a real file object, NumPy does not report a full disk.
        np.lib.format.write_array(SimpleNamespace(write=file.write), array)


def _map_array(directory: Path, name: str) -> NDArray[Any]:
    """Memory-map an array, so that processes share it and pages load on demand."""
    return np.asarray(np.load(_get_array_path(directory, name), mmap_mode="r"))


def _get_array_path(directory: Path, name: str) -> Path:
    return directory / f"{quote(name, safe='')}.npy"


@contextmanager
def _translate_read_errors(home: Home, edition: int) -> Iterator[Path]:
    try:
        yield get_edition_directory(home, edition)
    except (OSError, ValueError, EOFError, KeyError) as error:
        raise HomeError(
            f"The files of edition {edition} are missing or damaged.\n"
            "Rebuild them with `paragone verify --repair`."
        ) from error


def delete_old_edition_files(home: Home, kept_editions: Collection[int]) -> None:
    for directory in home.editions.glob("[0-9]*"):
        if int(directory.name) not in kept_editions:
            shutil.rmtree(directory, ignore_errors=True)
