from dataclasses import replace

import numpy as np
from PIL import Image

from paragone import Region
from paragone.formats.figures import Panel, build_painting_panel, render_figure
from tests.formats.factories import URI_BUILDER

BLUE, RED, FIRST_BOX_COLOUR = (0, 0, 200), (200, 0, 0), (0xE6, 0x9F, 0x00)


def locate_colour(figure, colour):
    """Return the (left, top, width, height) of the pixels that have `colour`."""
    rows, columns = np.nonzero((np.asarray(figure) == colour).all(axis=2))
    return columns.min(), rows.min(), np.ptp(columns) + 1, np.ptp(rows) + 1


def test_box_is_drawn_in_place_and_a_small_image_is_not_upscaled():
    large = Panel(Image.new("RGB", (2000, 1000), BLUE), "Large", boxes=[Region(0.1, 0.2, 0.5, 0.6)])
    figure = render_figure([large, Panel(Image.new("RGB", (400, 300), RED), "Small")])
    left, top, width, height = locate_colour(figure, BLUE)
    assert (width, height) == (1000, 500)
    assert locate_colour(figure, FIRST_BOX_COLOUR) == (left + 100, top + 100, 500, 300)
    assert locate_colour(figure, RED)[2:] == (400, 300)


def test_captions_are_wrapped_and_markup_is_text():
    def render_caption(caption):
        return render_figure([Panel(Image.new("RGB", (600, 500)), caption, "Орлов & Co\0")])

    plain, long = render_caption("Title"), render_caption("Title " * 5000)
    assert render_caption("<span>Title</span>") != plain
    assert long.width == plain.width and plain.height < long.height < 2 * plain.height


def test_restricted_painting_is_reduced_and_credited(riders):
    painting = riders[0]
    record = replace(painting.record, rights="© Estate", credit="Gift of the heirs")
    panel = build_painting_panel(replace(painting, record=record), painting.home, URI_BUILDER)
    assert max(panel.image.size) == 400 < painting.picture.width
    assert panel.credit == "Gift of the heirs; © Estate" and painting.title in panel.caption


def test_many_panels_wrap_into_rows_and_a_motif_has_one_colour():
    boxes = [Region(0, 0, 0.2, 0.2), Region(0.5, 0.5, 0.5, 0.5)]
    panel = Panel(Image.new("RGB", (600, 600), BLUE), "Title", boxes=boxes, is_numbered=False)
    row, grid = render_figure([panel] * 3), render_figure([panel] * 7)
    assert grid.width == row.width and 2.5 * row.height < grid.height < 3 * row.height
    assert locate_colour(row, FIRST_BOX_COLOUR)[3] == 600
