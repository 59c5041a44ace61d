"""The pictures that only the example games use."""

import math

import backdrops
import hero
import pieces
import props
import tiles
from canvas import TILE, Picture, blank, dot, line, outlined, oval, put, shade
from palette import (
    CLEAR,
    CREAM,
    DUSK,
    GOLD,
    ICE,
    INK,
    JADE,
    MINT,
    NAVY,
    PEACH,
    RED,
    SKY,
    SLATE,
    TEAL,
    WINE,
    Color,
    faded,
)  # fmt: skip


def dragonfly(sweep: int) -> Picture:
    """Seen from above, facing right."""
    body, wings = blank(27, 27), blank(27, 27)
    line(body, [(3, 13), (13, 13)], JADE)
    for x in (4, 7, 10):
        dot(body, x, 13, MINT)
    oval(body, 15.5, 13.5, 3.5, 2.5, JADE)
    line(body, [(13, 13), (18, 13)], MINT)
    oval(body, 20.5, 13.5, 2, 2.5, TEAL)
    for side in (-1, 1):
        dot(body, 20, 13 + side, GOLD)
        dot(body, 21, 13 + side, CREAM)
        line(wings, [(17, 13), (19 + sweep, 13 + 11 * side)], faded(ICE, 0.9), 3)
        line(wings, [(14, 13), (11 + sweep, 13 + 9 * side)], faded(SKY, 0.9), 3)
    return put(outlined(wings, faded(INK, 0.5)), outlined(body))


def fly(lift: int) -> Picture:
    picture = blank()
    for side in (-1, 1):
        oval(picture, 8 + side * (4 - lift), 7 - 2.5 * lift, 2.2, 1.8, ICE)
    oval(picture, 8, 7.5, 2, 2, SLATE)
    oval(picture, 8, 10.5, 2.2, 2.5, GOLD)
    dot(picture, 7, 10, CREAM)
    return outlined(picture)


def thorn(size: int, arms: int) -> Picture:
    """A pinwheel that is mostly gaps, so that a box or a circle would be a poor stand-in."""
    radius = size / 2 - 1

    def color_at(x: int, y: int) -> Color:
        dx, dy = x + 0.5 - size / 2, y + 0.5 - size / 2
        out = math.hypot(dx, dy) / radius
        across = (math.atan2(dy, dx) + out * 0.9) * arms / math.tau % 1 - 0.5
        if out < 0.3:
            return PEACH if out < 0.1 else RED if out < 0.18 else NAVY
        if out > 1 or abs(across) * out > 0.04 * arms * (1.08 - out):
            return CLEAR
        if out > 0.55:
            return RED if across < 0 else WINE
        return DUSK if across < 0 else SLATE

    return outlined(shade(size, size, color_at))


# The artillery game's view, the row of its waterline, and its hills as middle, half width and height.
WIDTH, HEIGHT, WATERLINE = 384, 224, 176
HILLS = ((58, 48, 40), (96, 26, 20), (186, 38, 54), (214, 26, 28), (326, 48, 44), (292, 22, 18))


def ridge(x: int) -> float:
    """The row of the islands' top."""
    rises = (tall * (1 - min(1.0, abs(x - at) / half) ** 2.6) for at, half, tall in HILLS)
    rise = max(rises)
    return WATERLINE - rise + math.sin(x / 9) * 1.2 if rise > 0 else HEIGHT


def islands() -> Picture:
    tops = {x: ridge(x) for x in range(-TILE, WIDTH + 2 * TILE)}

    def tile(left: int, top: int) -> Picture:
        return tiles.ground(
            lambda x, y: top + y >= tops[left + x], (left * 7 + top) // TILE % 3 % 2
        )

    picture = blank(WIDTH, WATERLINE)
    for x, prop in ((186, props.blossom()), (26, props.reeds(32)), (356, props.reeds(32))):
        put(picture, prop, x - prop.width // 2, round(tops[x]) + 6 - prop.height)
    for left in range(0, WIDTH, TILE):
        for top in range(0, WATERLINE, TILE):
            put(picture, tile(left, top), left, top)
    return picture


def sky(mood: str) -> Picture:
    picture = blank(WIDTH, HEIGHT)
    for layer in backdrops.pictures()[mood].values():
        put(picture, layer.crop((0, 0, WIDTH, HEIGHT)))
    return picture


def strip(frames: list[Picture]) -> Picture:
    width, height = frames[0].size
    picture = blank(width * len(frames), height)
    for i, frame in enumerate(frames):
        put(picture, frame, i * width, 0)
    return picture


def pictures() -> dict[str, Picture]:
    """By their paths in the repository."""
    poses, things = hero.animations(), pieces.animations()
    # Six frames to run, then jump, fall, idle and swim.
    stills = [poses[name][0][0] for name in ("jump", "fall", "idle", "swim")]
    return {
        "examples/platformer/assets/fly.png": strip([fly(0), fly(1)]),
        "examples/shooter/assets/dragonfly.png": strip([dragonfly(sweep) for sweep in (1, -2)]),
        "examples/shooter/assets/thorns.png": strip(
            [put(blank(56, 56), thorn(size, arms), 28 - size // 2, 28 - size // 2)
             for size, arms in ((20, 5), (34, 6), (56, 5))]
        ),
        "examples/artillery/assets/islands.png": islands(),
        "examples/artillery/assets/sky.png": sky("dawn"),
        "integrations/art/frog.png": strip(poses["run"][0] + stills),
        "integrations/art/gem.png": strip(things["pickup"][0]),
        "integrations/art/thorn.png": thorn(72, 3),
    }  # fmt: skip
