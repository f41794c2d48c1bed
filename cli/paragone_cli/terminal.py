"""Terminal output. Control characters in catalog text are replaced and markup is not parsed."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager

from paragone.progress import Progress, StageLogger

_CONTROL_CHARACTERS = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)


def sanitize_text(text: object) -> str:
    return _CONTROL_CHARACTERS.sub("\ufffd", str(text))


def print_message(text: object = "", *, to_stderr: bool = False) -> None:
    """Print sanitized `text`. `to_stderr` keeps the message out of piped standard output."""
    print(sanitize_text(text), file=sys.stderr if to_stderr else sys.stdout, flush=True)


def print_json(value: object) -> None:
    text = json.dumps(value, indent=2, ensure_ascii=False)
    print(_CONTROL_CHARACTERS.sub(lambda code: f"\\u{ord(code[0]):04x}", text))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    table = Table(*(Column(heading, overflow="fold") for heading in headings), box=None)
    for row in rows:
        table.add_row(*(Text("" if cell is None else sanitize_text(cell)) for cell in row))
    Console(width=None if sys.stdout.isatty() else 240).print(table)


@contextmanager
def show_progress_bar() -> Iterator[Progress]:
    """Show a progress bar for the current stage, or one line per stage if stderr is not a TTY."""
    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    bar = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
        redirect_stdout=False,
    )
    log_stage = StageLogger()

    def update_progress(stage: str, completed: int, total: int | None) -> None:
        log_stage(stage, completed, total)
        if not bar.tasks or bar.tasks[0].description != stage:
            for task in bar.task_ids:
                bar.remove_task(task)
            bar.add_task(stage, total=total, completed=completed)
            if bar.disable:
                print_message(f"{stage}…", to_stderr=True)
        bar.update(bar.task_ids[0], completed=completed, total=total)

    with bar, closing(log_stage):
        yield update_progress
