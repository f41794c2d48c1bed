"""Write an evaluation as JSON scores and an HTML report."""

import math
from pathlib import Path

from pydantic import TypeAdapter

from paragone.home import write_atomically
from paragone.queries.view import CollectionView
from paragone_ingest.evaluation import figures
from paragone_ingest.evaluation.evaluation import Evaluation
from paragone_ingest.evaluation.html import render_template
from paragone_ingest.evaluation.tables import build_tables

SCORES_FILE, REPORT_FILE = "scores.json", "report.html"


def write_report(view: CollectionView, evaluation: Evaluation, output_directory: Path) -> None:
    write_atomically(
        output_directory / SCORES_FILE, TypeAdapter(Evaluation).dump_json(evaluation, indent=2)
    )
    charts = figures.build_recall_curves(evaluation.influence) if evaluation.influence else {}
    max_recalls = (max(curve.recall.values()) for curves in charts.values() for curve in curves)
    page = render_template(
        "report.html",
        evaluation=evaluation,
        tables=build_tables(evaluation),
        charts=charts,
        top=10 * math.ceil(10 * max([0.1, *max_recalls])),
        map=figures.build_artist_map(view),
        map_size=figures.MAP_SIZE,
        grey=figures.GREY,
        closest=figures.find_closest_cross_style_pairs(view),
    )
    write_atomically(output_directory / REPORT_FILE, page)
