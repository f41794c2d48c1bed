"""Render a figure for print or slides: captioned images with outlined boxes."""

import html
import re
from collections.abc import Sequence
from itertools import batched
from typing import BinaryIO, NamedTuple

from PIL import Image, ImageDraw

from paragone.errors import InputError
from paragone.formats.captions import format_caption, format_credit_line
from paragone.formats.uris import UriBuilder
from paragone.home import Home
from paragone.model.graph import ResolvedPainting
from paragone.model.region import Region
from paragone.vision.image_loading import open_image
from paragone.vision.thumbnails import get_resized_jpeg

MEDIA_TYPE_BY_FORMAT = {"png": "image/png", "pdf": "application/pdf"}
MAX_IMAGE_HEIGHT = 1200
_MAX_IMAGE_WIDTH = 2400
_MIN_SIDE = 500
_MAX_CELL_SIDE = 800
_PRINT_WIDTH_INCHES = 7
_FONT_POINTS = 8
_MUTED_COLOUR = "#555555"
_MAX_TEXT_LENGTH = 500
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
"""Not `str.isprintable`: that also rejects the joiners that Persian and Indic scripts need."""
# The Okabe-Ito palette, which readers with a colour vision deficiency can distinguish.
_BOX_COLOURS = "#E69F00", "#56B4E9", "#F0E442", "#CC79A7", "#009E73", "#D55E00"


class Panel(NamedTuple):
    image: Image.Image
    caption: str
    credit: str = ""
    boxes: Sequence[Region] = ()
    is_numbered: bool = True
    """Whether the box at index `i` has the number `i + 1`, and its own colour in every panel."""


def resolve_figure_format(name: str) -> str:
    if name.lower() not in MEDIA_TYPE_BY_FORMAT:
        raise InputError(f"A figure must be a .png or .pdf file; got the format {name!r}.")
    return name.lower()


def build_painting_panel(painting: ResolvedPainting, home: Home, uri_builder: UriBuilder) -> Panel:
    """Build a panel whose image is no larger than the painting's rights allow."""
    image_info = painting.picture
    width = min(_MAX_IMAGE_WIDTH, MAX_IMAGE_HEIGHT * image_info.width // image_info.height)
    width, _ = uri_builder.compute_image_size(painting, max(1, width))
    image = open_image(get_resized_jpeg(home, image_info, width))
    return Panel(image, format_caption(painting), format_credit_line(painting))


def render_figure(
    panels: Sequence[Panel], notes: Sequence[str] = (), footer: str = ""
) -> Image.Image:
    """Lay out two `panels` at one height, or more in a grid, above `notes`. None is upscaled."""
    if len(panels) <= 2:
        height = max(min(MAX_IMAGE_HEIGHT, *(panel.image.height for panel in panels)), _MIN_SIDE)
        max_size, min_width, column_count = (_MAX_IMAGE_WIDTH, height), _MIN_SIDE, 2
    else:
        side = min(max(_MIN_SIDE, *(max(panel.image.size) for panel in panels)), _MAX_CELL_SIDE)
        max_size, min_width, column_count = (side, side), side, 2 if len(panels) == 4 else 3
    panels = [panel._replace(image=_fit_image(panel.image, max_size)) for panel in panels]
    width = sum(max(panel.image.width, min_width) for panel in panels[:column_count])
    font_size = width * _FONT_POINTS // (72 * _PRINT_WIDTH_INCHES)
    blocks = [
        _render_row(row, min_width, font_size)
        for row in batched(panels, column_count, strict=False)
    ]
    text_blocks = [_render_text(note, font_size, width) for note in notes]
    text_blocks.append(_render_text(footer, font_size * 4 // 5, width, _MUTED_COLOUR))
    blocks.append(_stack_images(text_blocks, font_size // 2))
    return _stack_images(blocks, 3 * font_size // 2, margin=font_size)


def write_figure(figure: Image.Image, file: BinaryIO, format: str) -> None:
    dpi = figure.width / _PRINT_WIDTH_INCHES
    # `title` defaults to the name of the file, which is a temporary one.
    figure.save(file, format, dpi=(dpi, dpi), quality=95, compress_level=3, title=None)


def _fit_image(image: Image.Image, max_size: tuple[int, int]) -> Image.Image:
    image = image.convert("RGB")
    image.thumbnail(max_size, Image.Resampling.LANCZOS)
    return image


def _render_row(panels: Sequence[Panel], min_width: int, font_size: int) -> Image.Image:
    row_height = max(panel.image.height for panel in panels)
    columns = []
    for panel in panels:
        text_width = max(panel.image.width, min_width)
        blocks = [
            Image.new("RGB", (text_width, row_height - panel.image.height), "white"),
            _draw_boxes(panel, font_size),
            _render_text(panel.caption, font_size, text_width),
            _render_text(panel.credit, font_size * 4 // 5, text_width, _MUTED_COLOUR),
        ]
        columns.append(_stack_images(blocks, font_size // 2))
    return _stack_images(columns, 3 * font_size // 2, horizontal=True)


def _draw_boxes(panel: Panel, font_size: int) -> Image.Image:
    image = panel.image.copy()
    draw, line_width = ImageDraw.Draw(image), max(2, font_size // 6)
    for index, box in reversed(list(enumerate(panel.boxes))):
        colour = _BOX_COLOURS[index % len(_BOX_COLOURS) if panel.is_numbered else 0]
        left, top = round(box.x * image.width), round(box.y * image.height)
        right = max(left, round((box.x + box.width) * image.width) - 1)
        bottom = max(top, round((box.y + box.height) * image.height) - 1)
        draw.rectangle((left, top, right, bottom), outline=colour, width=line_width)
        if panel.is_numbered:
            label = _render_text(str(index + 1), font_size, 4 * font_size, background=colour)
            label = _stack_images([label], 0, margin=font_size // 4, colour=colour)
            image.paste(label, (left, top))
    return image


def _render_text(
    text: str, font_size: int, width: int, colour: str = "black", background: str = "white"
) -> Image.Image:
    """Render wrapped `text` with Pango, which finds a system font for each script."""
    import pyvips  # Slow to import, and most commands draw no figure.

    if not text.strip():
        return Image.new("RGB", (1, 1), background)
    if len(text) > _MAX_TEXT_LENGTH:
        text = f"{text[:_MAX_TEXT_LENGTH]}…"
    text = _CONTROL_CHARACTERS.sub(" ", text)
    glyphs = pyvips.Image.text(
        html.escape(text), font=f"sans {font_size}", dpi=72, width=width, wrap="word-char"
    )
    mask = Image.fromarray(glyphs.numpy())
    image = Image.new("RGB", mask.size, background)
    image.paste(colour, mask=mask)
    return image


def _stack_images(
    images: Sequence[Image.Image],
    gap: int,
    *,
    horizontal: bool = False,
    margin: int = 0,
    colour: str = "white",
) -> Image.Image:
    """Concatenate `images` with `gap` pixels between them, aligned at the top or left."""
    axis = 0 if horizontal else 1
    length = sum(image.size[axis] + gap for image in images) - gap + 2 * margin
    breadth = max(image.size[1 - axis] for image in images) + 2 * margin
    result = Image.new("RGB", (length, breadth) if horizontal else (breadth, length), colour)
    offset = margin
    for image in images:
        result.paste(image, (offset, margin) if horizontal else (margin, offset))
        offset += image.size[axis] + gap
    return result
