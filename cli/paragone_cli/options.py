"""Options that several commands share."""

import re
from pathlib import Path
from typing import Annotated

import typer

from paragone.errors import InputError

HomeOption = Annotated[
    Path | None,
    typer.Option(
        "--home",
        help="The collection's directory. Default: PARAGONE_HOME, or else the user data directory.",
    ),
]
ImageArgument = Annotated[str, typer.Argument(help="A painting id or an image file.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
ForceOption = Annotated[bool, typer.Option("--force", help="Overwrite an existing file.")]
FromYearOption = Annotated[
    int | None, typer.Option(help="Use only the influenced artist's works of this year or later.")
]
ToYearOption = Annotated[
    int | None, typer.Option(help="Use only the influenced artist's works of this year or earlier.")
]
HostOption = Annotated[str, typer.Option(help="The address to listen on.")]
PortOption = Annotated[
    int, typer.Option(min=0, max=65535, help="The port to listen on; 0 selects a free port.")
]


def split_assignments(option: str, assignments: list[str] | None) -> list[tuple[str, str]]:
    """Split each NAME=VALUE that was passed to `option`."""
    parts = [text.partition("=") for text in assignments or ()]
    for name, separator, _ in parts:
        if not separator:
            raise InputError(f"{option} {name} has no value. Use the form {option} NAME=VALUE.")
    return [(name.strip(), value.strip()) for name, _, value in parts]


def parse_region(text: str) -> dict[str, float]:
    """Parse the value of `--region` as a GraphQL `Region`."""
    try:
        numbers = [float(number) for number in text.replace(",", " ").split()]
        if all(0 <= number <= 1 for number in numbers):
            return dict(zip(("x", "y", "width", "height"), numbers, strict=True))
    except ValueError:
        pass
    raise InputError(
        f"--region must be X,Y,WIDTH,HEIGHT in fractions of the image, such as 0.1,0.2,0.5,0.5; "
        f"got {text!r}."
    )


def parse_image_argument(text: str) -> str | Path:
    if re.fullmatch("[0-9a-f]{16}", text):
        return text
    if not (path := Path(text).expanduser()).is_file():
        raise InputError(f"{text!r} is neither a painting id nor an existing image file.")
    return path


def check_overwrite(path: Path, *, force: bool) -> None:
    """Require `force` to overwrite `path`, which may be an ingested file such as paintings.csv."""
    if path.is_file() and not force:
        raise InputError(f"{path} exists. Specify another path, or pass --force to overwrite it.")
