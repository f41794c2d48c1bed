"""Score the judges' completed rating sheets by majority vote."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from scipy.stats import binomtest

from paragone.analysis.recall_metrics import Estimate
from paragone.errors import InputError
from paragone.model.records import SkippedItem
from paragone.parsing.names import fold_text
from paragone_ingest.sources.tables import open_table

LINK_COLUMN, ANSWER_COLUMN = "link", "meaningful"
CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
"""Alphabet of the label prefix. It has no vowels, so it is never parsed as a word or a date."""

_LABEL_PATTERN = re.compile(rf"([{CODE_LETTERS.lower()}]{{4}}) ?(\d{{1,3}})")
_ANSWER_VALUES = dict.fromkeys(("yes", "y", "true", "1", "1 0"), True) | dict.fromkeys(
    ("no", "n", "false", "0", "0 0"), False
)


@dataclass(frozen=True, kw_only=True)
class Judge:
    sheet: str
    yes: int
    no: int


@dataclass(frozen=True, kw_only=True)
class VoteSummary:
    judges: list[Judge]
    meaningful: list[str]
    """Labels of the links for which more than half of the answers are yes."""
    not_meaningful: list[str]
    tied: list[str]
    unanswered: list[str]
    share: Estimate
    """Fraction of answered links that are meaningful (ties are not), with a Wilson interval."""


def count_votes(sheets: Sequence[Path]) -> VoteSummary:
    """Count the votes in `sheets`, one file per judge."""
    for sheet, count in Counter(sheet.resolve() for sheet in sheets).items():
        if count > 1:
            raise InputError(f"{sheet} is named {count} times. Give each judge's sheet once.")
    answers_by_sheet = {sheet: read_answers(sheet) for sheet in sheets}
    _check_single_sample(answers_by_sheet)

    votes: dict[str, list[bool]] = {
        link: [] for answers in answers_by_sheet.values() for link in answers
    }
    for answers in answers_by_sheet.values():
        for link, answer in answers.items():
            if answer is not None:
                votes[link].append(answer)
    margins = {
        link: 2 * sum(link_votes) - len(link_votes)
        for link, link_votes in sorted(votes.items())
        if link_votes
    }
    meaningful = [link for link, margin in margins.items() if margin > 0]
    low, high = binomtest(len(meaningful), len(margins)).proportion_ci(method="wilson")
    answer_counts = {
        sheet: Counter(answers.values()) for sheet, answers in answers_by_sheet.items()
    }
    return VoteSummary(
        judges=[Judge(sheet=str(s), yes=t[True], no=t[False]) for s, t in answer_counts.items()],
        meaningful=meaningful,
        not_meaningful=[link for link, margin in margins.items() if margin < 0],
        tied=[link for link, margin in margins.items() if margin == 0],
        unanswered=sorted(votes.keys() - margins.keys()),
        share=Estimate(len(meaningful) / len(margins), float(low), float(high)),
    )


def read_answers(sheet: Path) -> dict[str, bool | None]:
    """Return one judge's answer for each link label, or None for an empty cell."""
    table = open_table(sheet, (LINK_COLUMN, ANSWER_COLUMN))
    link_column, answer_column = table.find_heading(LINK_COLUMN), table.find_heading(ANSWER_COLUMN)
    if not link_column or not answer_column:
        raise InputError(
            f"{sheet.name} needs the columns {LINK_COLUMN} and {ANSWER_COLUMN}. "
            f"Found: {', '.join(table.headings)}.\n"
            "Fill in a copy of the answers.csv that `paragone evaluate sheet` wrote."
        )
    answers: dict[str, bool | None] = {}
    skipped_rows: list[SkippedItem] = []
    for row in table.iter_rows(skipped_rows):
        label, text = row.cells[link_column], row.cells[answer_column]
        if not (parts := _LABEL_PATTERN.fullmatch(fold_text(label))):
            if not text:
                continue  # a title, a signature or a remark
            raise InputError(
                f"{table.describe_row(row)}: {label!r} is not a link's label, such as KQXT-017. "
                "Restore the label, or delete the row."
            )
        link, answer = f"{parts[1].upper()}-{parts[2]:0>3}", _ANSWER_VALUES.get(fold_text(text))
        if text and (answer is None or text[0] == "-" or "?" in text):
            raise InputError(
                f"{table.describe_row(row)}: {text!r} is neither yes nor no. "
                "Write one of those, or leave the cell empty."
            )
        if answers.setdefault(link, answer) != answer:
            raise InputError(
                f"{table.describe_row(row)}: {link} has two different answers. Keep one."
            )
    if skipped_rows:
        raise InputError(f"{skipped_rows[0].source}: {skipped_rows[0].reason}")
    if all(answer is None for answer in answers.values()):
        raise InputError(
            f"{sheet} has no answers. Write yes or no under {ANSWER_COLUMN}, and save it."
        )
    return answers


def _check_single_sample(answers_by_sheet: dict[Path, dict[str, bool | None]]) -> None:
    sheets_by_code = defaultdict(set)
    for sheet, answers in answers_by_sheet.items():
        for link in answers:
            sheets_by_code[link.partition("-")[0]].add(str(sheet))
    if len(sheets_by_code) > 1:
        details = "; ".join(
            f"{code} in {', '.join(sorted(sheets_by_code[code]))}" for code in sheets_by_code
        )
        raise InputError(
            f"These sheets are about different links: {details}. Score them separately."
        )
