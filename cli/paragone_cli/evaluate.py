"""`paragone evaluate`: measure the accuracy of a collection's links and suggestions."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from paragone_cli.options import HomeOption, JsonOption

app = typer.Typer()


@app.callback(invoke_without_command=True)
def run_evaluation(
    context: typer.Context,
    influences: Annotated[
        Path | None,
        typer.Option(
            exists=True,
            dir_okay=False,
            help="A table of documented influence pairs. Default: the collection's pairs.",
        ),
    ] = None,
    lens: Annotated[
        list[str] | None,
        typer.Option(help="An additional lens to score, such as vgg16 or gist+lmnn. Repeatable."),
    ] = None,
    out: Annotated[
        Path,
        typer.Option(file_okay=False, help="Output directory for report.html and scores.json."),
    ] = Path("evaluation"),
    json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """Score the collection against documented influences and style labels."""
    if context.invoked_subcommand:
        if influences or lens or json or home or out != Path("evaluation"):
            context.fail(f"Put options after `{context.invoked_subcommand}`.")
        return
    import paragone
    from paragone_cli.terminal import print_json, print_message, print_table, show_progress_bar
    from paragone_ingest.evaluation.evaluation import evaluate_collection
    from paragone_ingest.evaluation.report import REPORT_FILE, SCORES_FILE, write_report
    from paragone_ingest.evaluation.tables import build_tables

    lenses = [name for names in lens or () for name in names.split(",")]
    with paragone.open(home) as collection, show_progress_bar() as progress:
        # Create `out` first, so that an invalid path fails before the minutes-long evaluation.
        out.mkdir(parents=True, exist_ok=True)
        view = collection.view
        evaluation = evaluate_collection(view, influences, lenses, progress)
        write_report(view, evaluation, out)
    if json:
        print_json(asdict(evaluation))
        return
    for tables in build_tables(evaluation).values():
        for table in tables:
            print_message(f"\n{table.title}\n{table.caption}")
            print_table(table.headings, table.rows)
    print_message()
    for note in evaluation.notes:
        print_message(note)
    if evaluation.unmatched:
        print_message(f"Names that match no artist: {'; '.join(evaluation.unmatched)}.")
    print_message(f"Wrote {out / REPORT_FILE} and {out / SCORES_FILE}.")


@app.command("sheet")
def create_rating_sheet(
    output_directory: Annotated[Path, typer.Argument(file_okay=False, help="Output directory.")],
    seed: Annotated[int, typer.Option(help="Random seed for sampling the links.")] = 0,
    home: HomeOption = None,
) -> None:
    """Sample 100 links into a rating sheet that omits names, titles and dates."""
    import paragone
    from paragone_cli.terminal import print_message
    from paragone_ingest.evaluation.rating_sheet import (
        ANSWERS_FILE,
        KEY_FILE,
        PAGE_FILE,
        write_rating_sheet,
    )

    with paragone.open(home) as collection:
        link_count = write_rating_sheet(collection.view, output_directory, seed)
    print_message(
        f"Wrote a sample of {link_count} links to {output_directory}.\n"
        f"Give each judge {PAGE_FILE} and a copy of {ANSWERS_FILE}. Keep {KEY_FILE}, "
        "which names the paintings.\n"
        "Then score the copies with `paragone evaluate votes FILE...`."
    )


@app.command("votes")
def score_votes(
    sheets: Annotated[
        list[Path],
        typer.Argument(exists=True, dir_okay=False, help="One completed sheet per judge."),
    ],
    json: JsonOption = False,
) -> None:
    """Score completed rating sheets by majority vote."""
    from paragone_cli.terminal import print_json, print_message, print_table
    from paragone_ingest.evaluation.votes import count_votes

    vote_counts = count_votes(sheets)
    if json:
        print_json(asdict(vote_counts))
        return
    print_table(
        ["Sheet", "Yes", "No"], ([judge.sheet, judge.yes, judge.no] for judge in vote_counts.judges)
    )
    judged_count = len(vote_counts.meaningful + vote_counts.not_meaningful + vote_counts.tied)
    share = vote_counts.share
    print_message(
        f"A majority found {len(vote_counts.meaningful)} of {judged_count} links meaningful: "
        f"{share.value:.0%} (95% interval {share.low:.0%} to {share.high:.0%})."
    )
    if vote_counts.tied:
        print_message(f"Tied, so not counted as meaningful: {', '.join(vote_counts.tied)}.")
    if vote_counts.unanswered:
        print_message(f"Excluded because no judge answered: {', '.join(vote_counts.unanswered)}.")
