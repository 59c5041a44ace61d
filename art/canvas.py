"""A few drawing verbs over Pillow's images."""

import math
from collections.abc import Callable

from palette import CLEAR, INK, LETTERS, Color, faded
from PIL import Image, ImageDraw

Picture = Image.Image
TILE = 16


def blank(width: int = TILE, height: int = TILE) -> Picture:
    return Image.new("RGBA", (width, height), CLEAR)


def shade(width: int, height: int, color_at: Callable[[int, int], Color]) -> Picture:
    pixels = bytes(c for y in range(height) for x in range(width) for c in color_at(x, y))
    return Image.frombytes("RGBA", (width, height), pixels)


def text(rows: str, **swaps: str) -> Picture:
    """A picture from rows of palette letters. `g="S"` paints the letter g in the colour of S."""
    lines = rows.split()
    width = max(map(len, lines))
    grid = [[swaps.get(c, c) for c in line.ljust(width, ".")] for line in lines]
    return shade(width, len(grid), lambda x, y: LETTERS[grid[y][x]])


def pixel(picture: Picture, x: int, y: int) -> Color:
    if not (0 <= x < picture.width and 0 <= y < picture.height):
        return CLEAR
    value = picture.getpixel((x, y))
    assert isinstance(value, tuple)
    return (value[0], value[1], value[2], value[3])


def put(onto: Picture, part: Picture, x: int = 0, y: int = 0) -> Picture:
    onto.alpha_composite(part, (x, y))
    return onto


def box(onto: Picture, x: int, y: int, width: int, height: int, color: Color) -> None:
    if width > 0 and height > 0:
        put(onto, Image.new("RGBA", (width, height), color), x, y)


def dot(onto: Picture, x: float, y: float, color: Color) -> None:
    box(onto, math.floor(x), math.floor(y), 1, 1, color)


def line(onto: Picture, points: list[tuple[float, float]], color: Color, width: int = 1) -> None:
    ImageDraw.Draw(onto).line([(round(x), round(y)) for x, y in points], color, width)


def oval(onto: Picture, x: float, y: float, rx: float, ry: float, color: Color) -> None:
    """Replaces the pixels whose centres lie in the oval, so CLEAR cuts a hole."""
    draw = ImageDraw.Draw(onto)
    for row in range(math.floor(y - ry), math.ceil(y + ry)):
        rest = 1 - ((row + 0.5 - y) / ry) ** 2
        if rest > 0:
            half = rx * math.sqrt(rest)
            left, right = math.ceil(x - half - 0.5), math.floor(x + half - 0.5)
            if left <= right:
                draw.line([(left, row), (right, row)], color)


def glow(size: int, color: Color, strength: float, rings: int = 6) -> Picture:
    """A halo in a few flat rings."""

    def color_at(x: int, y: int) -> Color:
        inward = 1 - math.hypot(x + 0.5 - size / 2, y + 0.5 - size / 2) / (size / 2)
        return faded(color, strength * (max(0, math.ceil(inward * rings)) / rings) ** 2.2)

    return shade(size, size, color_at)


def outlined(picture: Picture, color: Color = INK) -> Picture:
    """With a line around it, so that it shows against any background."""

    def color_at(x: int, y: int) -> Color:
        sides = ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))
        here = pixel(picture, x, y)
        return color if not here[3] and any(pixel(picture, *s)[3] for s in sides) else here

    return shade(picture.width, picture.height, color_at)


def silhouette(picture: Picture, color: Color) -> Picture:
    return shade(*picture.size, lambda x, y: faded(color, pixel(picture, x, y)[3] / 255))


def standing(part: Picture, width: int = TILE, height: int = TILE, lift: int = 0) -> Picture:
    """`part` at the bottom centre of a larger picture."""
    return put(blank(width, height), part, (width - part.width) // 2, height - part.height - lift)


def centered(part: Picture, width: int = TILE, height: int = TILE) -> Picture:
    return standing(part, width, height, (height - part.height) // 2)


def mirrored(picture: Picture) -> Picture:
    return picture.transpose(Image.Transpose.FLIP_LEFT_RIGHT)


def upside_down(picture: Picture) -> Picture:
    return picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM)


def turned(picture: Picture, quarters: int) -> Picture:
    """Turned clockwise."""
    return picture.rotate(-90 * quarters, expand=True)


def resized(picture: Picture, width: int, height: int) -> Picture:
    return picture.resize((width, height), Image.Resampling.NEAREST)
