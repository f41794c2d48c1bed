"""User-facing errors. Each message names the input, the cause and the next step."""

from typing import ClassVar

REPAIR_HINT = "If its files are damaged, `paragone verify --repair` recovers the collection."


class ParagoneError(Exception):
    """An error that is displayed without a traceback. API clients switch on `code`."""

    code: ClassVar[str] = "ERROR"


class InputError(ParagoneError):
    """An argument, file or row is invalid."""

    code = "BAD_INPUT"


class ImageError(InputError):
    """An image cannot be read or decoded."""

    code = "BAD_PICTURE"


class LimitError(InputError):
    """The input exceeds a documented limit."""

    code = "LIMIT_EXCEEDED"


class NotFoundError(ParagoneError):
    """No painting, artist or review has this id or name."""

    code = "NOT_FOUND"


class RemovedError(NotFoundError):
    """The painting was in the collection, and has been removed."""


class EmptyCollectionError(ParagoneError):
    """Nothing has been ingested yet."""

    code = "EMPTY_COLLECTION"


class UnavailableError(ParagoneError):
    """A store, model or remote host is unreachable."""

    code = "UNAVAILABLE"


class MissingExtraError(UnavailableError):
    """An optional dependency is not installed."""

    def __init__(self, extra: str, required_by: str) -> None:
        super().__init__(extra, required_by)
        self.extra, self.required_by = extra, required_by

    def __str__(self) -> str:
        return (
            f"{self.required_by} needs the extra `{self.extra}`, which is not installed.\n"
            f'In Paragone\'s directory, run `pip install ".[{self.extra}]"` '
            f"or `python3 run.py install {self.extra}`."
        )


class HomeError(ParagoneError):
    """The home is locked, has a newer format version, or is paired with another database."""

    code = "BAD_HOME"


class DataLossError(HomeError):
    """Neo4j lacks records or reviews that the home is known to have had."""


class CorruptStoreError(UnavailableError):
    """Neo4j cannot start on its files or read them, possibly because they are damaged."""


class ForbiddenError(ParagoneError):
    """The user is not allowed to do this."""

    code = "FORBIDDEN"
