"""Draw query results as figures."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from string import ascii_lowercase

from paragone.errors import NotFoundError
from paragone.formats.figures import (
    MAX_IMAGE_HEIGHT,
    Panel,
    build_painting_panel,
    render_figure,
    resolve_figure_format,
    write_figure,
)
from paragone.formats.percentiles import describe_distance
from paragone.formats.uris import UriBuilder
from paragone.model.reviews import MatchStatus
from paragone.queries.comparison import compare_paintings
from paragone.queries.detail_inputs import ImageInput
from paragone.queries.detail_results import Comparison, Correspondence, Motif
from paragone.queries.lineages import Lineage, find_lineage
from paragone.queries.motifs import find_motif
from paragone.queries.outputs import Output, open_output
from paragone.queries.view import CollectionView
from paragone.version import __version__
from paragone.vision.image_loading import open_image

MAX_MOTIF_PAINTINGS = 12


def draw_comparison(
    view: CollectionView,
    one: ImageInput,
    other: ImageInput,
    to: Output,
    lens: str | None,
    format: str | None,
) -> Comparison:
    format = _resolve_format(to, format)
    comparison = compare_paintings(view, one, other, lens)
    matches = comparison.matches
    panels = [
        _build_panel(view, one)._replace(boxes=[match.one_box for match in matches]),
        _build_panel(view, other)._replace(boxes=[match.other_box for match in matches]),
    ]
    notes = [_describe_match(number, match) for number, match in enumerate(matches, 1)]
    _write_panels(view, panels, notes or ["No corresponding regions were found."], to, format)
    return comparison


def draw_motif(view: CollectionView, id: str, to: Output, format: str | None) -> Motif:
    format = _resolve_format(to, format)
    if not (motif := find_motif(view, id)):
        raise NotFoundError(f"No motif has the id {id!r}. An ingest may have regrouped it.")
    painting_ids = [*dict.fromkeys(occurrence.painting.id for occurrence in motif.occurrences)]
    panels = [
        _build_panel(view, painting_id)._replace(
            boxes=[item.box for item in motif.occurrences if item.painting.id == painting_id],
            is_numbered=False,
        )
        for painting_id in painting_ids[:MAX_MOTIF_PAINTINGS]
    ]
    note = f"A motif in {len(painting_ids)} paintings, in order of date, suggested by software."
    if len(panels) < len(painting_ids):
        note += f" The first {len(panels)} are shown."
    _write_panels(view, _label_panels(panels), [note], to, format)
    return motif


def draw_lineage(
    view: CollectionView,
    start: str,
    end: str,
    to: Output,
    max_steps: int,
    lens: str | None,
    format: str | None,
) -> Lineage:
    format = _resolve_format(to, format)
    lineage = find_lineage(view, start, end, max_steps, lens)
    panels = _label_panels([_build_panel(view, painting.id) for painting in lineage.paintings])
    notes = [
        f"({one}) to ({other}): distance {describe_distance(step.distance, step.percentile)}"
        for step, one, other in zip(
            lineage.steps, ascii_lowercase, ascii_lowercase[1:], strict=False
        )
    ]
    summary = (
        f"A chain of resemblances in order of date, suggested by software "
        f"({view.snapshot.resolve_lens(lens)} lens). It is no proof of descent."
    )
    _write_panels(view, panels, [summary, *notes], to, format)
    return lineage


def _resolve_format(to: Output, format: str | None) -> str:
    suffix = Path(to).suffix if isinstance(to, str | PathLike) else ".png"
    return resolve_figure_format(format or suffix.removeprefix("."))


def _build_panel(view: CollectionView, source: ImageInput) -> Panel:
    if isinstance(source, str):
        painting, settings = view.load_paintings([source])[source], view.snapshot.settings
        return build_painting_panel(painting, painting.home, UriBuilder.from_settings(settings))
    caption = source.name if isinstance(source, Path) else ""
    return Panel(open_image(source, min_side=MAX_IMAGE_HEIGHT), caption)


def _label_panels(panels: Sequence[Panel]) -> list[Panel]:
    return [
        panel._replace(caption=f"({letter}) {panel.caption}")
        for panel, letter in zip(panels, ascii_lowercase, strict=False)
    ]


def _write_panels(
    view: CollectionView, panels: Sequence[Panel], notes: Sequence[str], to: Output, format: str
) -> None:
    edition = view.snapshot.edition
    footer = f"Paragone {__version__}, edition {edition.number} of {edition.created:%Y-%m-%d}"
    figure = render_figure(panels, notes, footer)
    with open_output(to) as file:
        write_figure(figure, file, format)


def _describe_match(number: int, match: Correspondence) -> str:
    is_reviewed = match.status is not MatchStatus.UNREVIEWED
    origin = f"{match.status} in a review" if is_reviewed else "suggested by software"
    kind = f"{match.kind.capitalize()}{', mirrored' if match.mirrored else ''}"
    return f"{number}. {kind} (score {match.score:.2f}, {origin})"
