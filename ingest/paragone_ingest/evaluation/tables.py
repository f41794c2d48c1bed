"""Format scores as text tables, shared by the terminal output and the HTML report."""

from collections.abc import Iterator
from dataclasses import dataclass

from paragone.analysis.origin.scores import OriginScores
from paragone.analysis.recall_metrics import Estimate
from paragone_ingest.evaluation.centrality import Centrality
from paragone_ingest.evaluation.evaluation import Evaluation
from paragone_ingest.evaluation.influence import DISTANCE, K_VALUES, InfluenceScores, Recall
from paragone_ingest.evaluation.styles import StyleSection

MAX_CENTRALITY_ROWS = 15


@dataclass(frozen=True)
class Table:
    """A text table whose first column labels the rows; the other columns are numeric."""

    title: str
    caption: str
    headings: list[str]
    rows: list[list[str]]


def format_percent(estimate: Estimate, sign: str = "") -> str:
    value, low, high = (100 * part for part in (estimate.value, estimate.low, estimate.high))
    return f"{value:{sign}z.1f} ({low:{sign}z.1f} to {high:{sign}z.1f})"


def build_tables(evaluation: Evaluation) -> dict[str, list[Table]]:
    """Return the tables of each section; the list is empty if the section was not scored."""
    return {
        "influence": list(_build_influence_tables(evaluation.influence))
        if evaluation.influence
        else [],
        "styles": [_build_style_table(evaluation.styles)] if evaluation.styles else [],
        "origins": list(_build_origin_tables(evaluation.origins)) if evaluation.origins else [],
        "centrality": [_build_centrality_table(evaluation.centrality)]
        if evaluation.centrality
        else [],
    }


def _build_influence_tables(scores: InfluenceScores) -> Iterator[Table]:
    first_k = K_VALUES[0]
    impossible_note = (
        f" {scores.impossible_pairs} of them cannot be suggested, because of their dates or "
        "missing works, and count as misses."
    )
    yield Table(
        "Recall of documented influences",
        f"Percent of {scores.pairs:,} documented pairs, for {scores.influenced_artists:,} "
        "artists, found among the influenced artist's first k suggestions. In brackets, a 95% "
        "interval from resampling artists." + (impossible_note if scores.impossible_pairs else ""),
        ["Ranker", *(f"k={k}" for k in K_VALUES)],
        [_build_recall_row(r) for r in scores.recalls if r.ranker.q in (None, scores.q)],
    )
    yield Table(
        f"Gains in recall@{first_k}",
        "In points, with paired 95% intervals. One that spans zero shows no difference.",
        ["Comparison", "Gain"],
        [[f"{g.ranker} vs {g.over}", format_percent(g.at[first_k], "+")] for g in scores.gains],
    )
    distance_recalls = {
        (r.ranker.lens, r.ranker.q): r for r in scores.recalls if r.ranker.method == DISTANCE
    }
    lenses, q_values = (
        list(dict.fromkeys(values)) for values in zip(*distance_recalls, strict=True)
    )
    yield Table(
        f"Recall@{first_k} by percentile",
        "By distance alone. A low q requires one close work, a high q a whole oeuvre.",
        ["Lens", *(f"q={q:g}" for q in q_values)],
        [
            [lens, *(f"{100 * distance_recalls[lens, q].at[first_k].value:.1f}" for q in q_values)]
            for lens in lenses
        ],
    )


def _build_recall_row(recall: Recall) -> list[str]:
    first, *rest = recall.at.values()
    return [
        str(recall.ranker),
        format_percent(first),
        *(f"{100 * estimate.value:.1f}" for estimate in rest),
    ]


def _build_style_table(section: StyleSection) -> Table:
    inferred_note = (
        f" {section.inferred:,} of these styles are inferred from the artist, and not given for "
        "the painting."
    )
    single_artist_note = (
        f" Styles with one artist, which the split by artist cannot predict: {section.lone}."
    )
    return Table(
        "Style classification",
        f"Percent of {section.paintings:,} paintings, in {section.styles} styles, whose style a "
        "one-vs-all SVM predicts, and of their links that stay within the style. A random split "
        "overestimates accuracy: the SVM is trained on the same artists."
        + (inferred_note if section.inferred else "")
        + (single_artist_note if section.lone else ""),
        ["Lens", "Random split", "Split by artist", "Links in style"],
        [
            [
                lens,
                format_percent(scores.random_split),
                format_percent(scores.by_artist),
                format_percent(scores.links),
            ]
            for lens, scores in {"chance": section.chance, **section.lenses}.items()
        ],
    )


def _build_origin_tables(scores: OriginScores) -> Iterator[Table]:
    if artists := scores.artists:
        yield Table(
            "Estimated artists",
            f"For {artists.works:,} works that were left out with their copies. The AUROC compares "
            "them with works whose whole artist was left out; chance is 0.5.",
            ["Measure", "Value"],
            [
                ["First artist right, percent", format_percent(artists.accuracy)],
                ["Calibration error", f"{artists.calibration_error:.3f}"],
                ["Absent artists, AUROC", f"{artists.absent_auroc:.3f}"],
            ],
        )
    if dates := scores.dates:
        yield Table(
            "Estimated dates",
            f"For {dates.works:,} dated works whose artist was left out.",
            ["Measure", "Value"],
            [
                ["Inside the 80% range, percent", format_percent(dates.coverage)],
                ["Median width of the range, years", f"{dates.median_width:.0f}"],
                ["Median error, years", f"{dates.median_error:.1f}"],
                ["Median error of the ten nearest works", f"{dates.baseline_median_error:.1f}"],
            ],
        )


def _build_centrality_table(centrality: Centrality) -> Table:
    spearman = centrality.degree_with_works
    return Table(
        "Most central artists",
        "In the graph of resemblance. Spearman's correlation of degree with number of works: "
        + ("none, as one of them does not vary." if spearman is None else f"{spearman:z.2f}."),
        ["Artist", "Works", "Degree", "Closeness", "Betweenness"],
        [
            [a.name, f"{a.works:,}", str(a.degree), f"{a.closeness:.2f}", f"{a.betweenness:.2f}"]
            for a in centrality.artists[:MAX_CENTRALITY_ROWS]
        ],
    )
