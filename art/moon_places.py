"""The tiles and backdrops of the three places of The Stolen Moon."""

import random

import autotile
import backdrops
import tiles
from backdrops import HEIGHT, WIDTH, bands, cut
from canvas import TILE, Picture, blank, box, dot, glow, oval, pixel, put, shade
from palette import (
    CLAY,
    CLEAR,
    CREAM,
    DUSK,
    GOLD,
    HAZE,
    ICE,
    INK,
    JADE,
    LILAC,
    MAUVE,
    MINT,
    MIST,
    NAVY,
    NIGHT,
    OCEAN,
    PEACH,
    PLUM,
    ROSE,
    SAND,
    SKY,
    SLATE,
    TAN,
    TEAL,
    UMBER,
    Color,
    faded,
    mix,
)

# The polished floor under its first row, which has no bright edge.
DEEP_POLISHED = autotile.WEED + 1

PLACES = ("shore", "cave", "hall")
# The cave is dark, so its tiles are drawn lighter.
CAVE_COLORS = {
    MINT: ICE, JADE: SKY, TEAL: OCEAN, DUSK: LILAC, SLATE: HAZE, NAVY: DUSK, NIGHT: SLATE,
    CLAY: TAN, TAN: SAND, mix(CLAY, UMBER, 0.55): CLAY,
}  # fmt: skip


def gilded_stone(sides: int) -> Picture:
    """Darker than the backdrop, with a gold line wherever it can be stood on or bumped from below."""
    face = mix(SLATE, PLUM, 0.2) if sides else mix(NAVY, PLUM, 0.15)
    stone = tiles.masonry(sides, 8, face, mix(face, HAZE, 0.3), NIGHT, SAND)
    for side, y in ((1, 1), (4, TILE - 2)):
        if sides & side:
            box(stone, 0, y, TILE, 1, mix(GOLD, PLUM, 0.35))
            box(stone, 0, y + 1, TILE, 1, NIGHT)
    return stone


def sheet(place: str) -> Picture:
    picture = tiles.sheet()

    def corner(number: int) -> tuple[int, int]:
        return number % autotile.COLUMNS * TILE, number // autotile.COLUMNS * TILE

    if place == "hall":
        for sides in range(16):
            put(picture, gilded_stone(sides), *corner(autotile.BRICK + sides))
        for tile in autotile.POLISHED:
            box(picture, *corner(tile), TILE, 1, SAND)
        box(picture, *corner(DEEP_POLISHED), TILE, TILE, NIGHT)

    def lighter(x: int, y: int) -> Color:
        return CAVE_COLORS.get(pixel(picture, x, y), pixel(picture, x, y))

    return shade(*picture.size, lighter) if place == "cave" else picture


def arcade(period: int, pier: int, top: int, sill: int) -> Picture:
    """A wall with round arches through it."""
    wall, half = blank(WIDTH, HEIGHT), (period - pier) / 2
    box(wall, 0, 0, WIDTH, HEIGHT, INK)
    for left in range(0, WIDTH, period):
        oval(wall, left + period / 2, top + half, half, half, CLEAR)
        wall.paste(CLEAR, (left + pier // 2, int(top + half), left + period - pier // 2, sill))
    return wall


def hall() -> dict[str, Picture]:
    sky, rng = bands((NIGHT, SLATE, PLUM, MAUVE, ROSE, PEACH), 0, 170), random.Random(4)
    for _ in range(160):
        dot(
            sky,
            rng.randrange(WIDTH),
            rng.random() ** 1.5 * 110,
            faded(CREAM, rng.uniform(0.3, 0.9)),
        )
    windows = arcade(64, 20, 44, 150)
    for left in range(0, WIDTH, 64):
        box(windows, left + 31, 44, 2, 106, INK)
        for y in (68, 96, 124):
            box(windows, left, y, 64, 1, INK)
    far = cut(
        bands((mix(PLUM, NIGHT, 0.55), mix(PLUM, SLATE, 0.4), mix(PLUM, MAUVE, 0.35)), 10, 170),
        windows,
    )
    box(far, 0, 150, WIDTH, 2, mix(MAUVE, ROSE, 0.4))
    for left in range(0, WIDTH, 32):
        box(far, left + 4, 157, 24, 40, mix(PLUM, NAVY, 0.15))
        box(far, left + 5, 158, 23, 39, mix(PLUM, MAUVE, 0.2))

    mid = cut(
        bands((mix(NIGHT, PLUM, 0.5), mix(PLUM, NAVY, 0.2)), 0, 190), arcade(192, 22, 14, HEIGHT)
    )
    for left in range(0, WIDTH + 1, 192):
        box(mid, left + 8, 100, 2, HEIGHT, faded(ROSE, 0.3))
        box(mid, max(0, left - 14), 96, 28 if left else 14, 5, mix(PLUM, NAVY, 0.3))
        box(mid, max(0, left - 14), 96, 28 if left else 14, 1, faded(ROSE, 0.25))

    near = blank(WIDTH, HEIGHT)
    for x in range(150, WIDTH, 256):
        box(near, x, 0, 1, 62, mix(GOLD, PLUM, 0.6))
        put(near, glow(96, SAND, 0.4), x - 48, 12)
        for arm in (-16, -8, 0, 8, 16):
            y = 66 - arm * arm // 50
            box(near, x + arm - 4, y, 9, 1, mix(GOLD, PLUM, 0.4))
            box(near, x + arm, y - 5, 1, 5, MIST)
            box(near, x + arm, y - 8, 1, 2, CREAM)
    return {"sky": sky, "far": far, "mid": mid, "near": near}


def backdrop_layers() -> dict[str, dict[str, Picture]]:
    moods = backdrops.pictures()
    return {**{name: moods[name] for name in ("dusk", "night", "cavern")}, "hall": hall()}
