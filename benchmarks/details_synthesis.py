"""Synthetic renderings of paintings: other media, frames, lettering and colour charts."""

import string

import numpy as np
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter, ImageFont, ImageOps

Random = np.random.Generator
_FRAME_COLOURS = (190, 150, 70), (160, 120, 50), (30, 25, 20), (90, 55, 30), (225, 220, 205)


def change_medium(image: Image.Image, random: Random) -> Image.Image:
    """Imitate another photograph, a monochrome print or a line drawing of `image`."""
    pixels = np.asarray(image, np.float32) / 255
    medium = random.choice(["colour", "monochrome", "drawing"], p=[0.55, 0.35, 0.1])
    if medium == "monochrome":
        pixels = (pixels @ random.dirichlet([2, 2, 2]))[..., None]
    elif medium == "drawing":
        grey = image.convert("L")
        blurred = grey.filter(ImageFilter.GaussianBlur(random.uniform(2, 5)))
        pixels = ((np.asarray(grey) + 8.0) / (np.asarray(blurred) + 8.0)).clip(0, 1)[..., None] ** 3
    pixels = pixels ** (2 ** (random.uniform(-0.7, 0.7) + random.normal(0, 0.1, 3)))
    pixels = pixels + random.normal(0, random.uniform(0, 0.025), (*pixels.shape[:2], 1))
    result = Image.fromarray((pixels.clip(0, 1) * 255).astype(np.uint8))
    result = ImageEnhance.Contrast(result).enhance(random.uniform(0.7, 1.3))
    if random.random() < 0.4:
        return result.filter(ImageFilter.GaussianBlur(random.uniform(0.3, 1.3)))
    return ImageEnhance.Sharpness(result).enhance(random.uniform(1, 2.5))


def draw_lettering(size: tuple[int, int], random: Random) -> Image.Image:
    """Return an RGBA layer with one line of random text, as a signature or a watermark."""
    layer = Image.new("RGBA", size)
    words = (
        "".join(random.choice(list(string.ascii_lowercase), random.integers(3, 9)))
        for _ in range(random.integers(1, 4))
    )
    text = random.choice([str.upper, str.title, "© {} 1652".format])(" ".join(words))
    colour = random.choice([(255, 255, 255), (15, 10, 5), tuple(random.integers(0, 256, 3))])
    ImageDraw.Draw(layer).text(
        tuple(random.uniform(0.2, 0.8, 2) * size),
        text,
        (*colour, random.integers(110, 256)),
        ImageFont.load_default(min(size) * 0.04 * 4 ** random.random()),
        anchor="mm",
        stroke_width=int(random.random() < 0.3),
    )
    angle = random.uniform(-35, 35) * (random.random() < 0.3)
    return layer.rotate(angle, Image.Resampling.BICUBIC)


def draw_frame(size: tuple[int, int], random: Random) -> Image.Image:
    """Return an RGBA layer with a moulded frame along its edges."""
    y, x = np.indices(size[::-1])
    x_depth, y_depth = np.minimum(x, size[0] - 1 - x), np.minimum(y, size[1] - 1 - y)
    depth = np.minimum(x_depth, y_depth) / (min(size) * random.uniform(0.05, 0.16))
    knots = np.linspace(0, 1, random.integers(3, 12))
    shade = np.interp(depth, knots, random.uniform(0.4, 1.3, len(knots)))
    offset = np.where(x_depth < y_depth, y, x) / random.uniform(1, 5)
    carving = np.sin(offset + 3 * np.sin(depth * 9)) * np.sin(depth * random.uniform(3, 14))
    shade *= 1 + random.choice([0, 0.2, 0.5]) * carving + random.normal(0, 0.04, depth.shape)
    colours = (shade[..., None] * random.choice(_FRAME_COLOURS)).clip(0, 255)
    return Image.fromarray(np.dstack([colours, 255 * (depth < 1)]).astype(np.uint8))


def draw_colour_chart(size: tuple[int, int], random: Random) -> Image.Image:
    """Return an RGBA layer with a photographer's chart of colour or grey squares."""
    row_count, column_count = random.integers(1, 5), random.integers(6, 13)
    side = int(min(size) * random.uniform(0.035, 0.08))
    colours = random.integers(0, 256, (row_count, column_count, 3), np.uint8)
    colours[-1] = np.linspace(250, 20, column_count)[:, None]
    squares = np.kron(colours, np.ones((side, side, 1), np.uint8))
    gap = random.integers(0, side // 4 + 1)
    squares[(np.indices(squares.shape[:2]) % side < gap).any(axis=0)] = 15
    chart = ImageOps.expand(Image.fromarray(squares), side // 4)
    chart = chart.rotate(random.choice([0, 0, 90, 180]), expand=True)
    layer = Image.new("RGBA", size)
    layer.paste(chart, tuple((random.random(2) * np.subtract(size, chart.size)).astype(int)))
    return layer


def overlay_layer(image: Image.Image, layer: Image.Image) -> Image.Image:
    return Image.alpha_composite(image.convert("RGBA"), layer).convert("RGB")
