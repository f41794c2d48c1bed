"""The destination of a figure or a dossier: a path or an open file."""

from contextlib import AbstractContextManager, nullcontext
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from paragone.queries.export import open_atomically

Output = str | PathLike[str] | BinaryIO


def open_output(to: Output) -> AbstractContextManager[BinaryIO]:
    """Open a path so that it is replaced atomically. An open file is used as it is."""
    return open_atomically(Path(to)) if isinstance(to, str | PathLike) else nullcontext(to)
