"""tiles.png: ground, slopes, earth, walls, ledges, ladders, spikes and small plants."""

import math
import random
from collections.abc import Callable

import autotile as at
from canvas import (
    TILE,
    Picture,
    blank,
    box,
    dot,
    line,
    mirrored,
    put,
    shade,
    standing,
    text,
    turned,
)
from palette import (
    CLAY,
    CLEAR,
    DEEP,
    DUSK,
    HAZE,
    INK,
    JADE,
    LILAC,
    MINT,
    MIST,
    NAVY,
    NIGHT,
    PEACH,
    PINE,
    SLATE,
    TAN,
    TEAL,
    UMBER,
    Color,
    mix,
)

Solid = Callable[[int, int], bool]

# Two ways to lay stones in a tile: x, y, width and height.
STONES = (
    ((0, 0, 6, 4), (7, 0, 8, 5), (0, 5, 4, 5), (5, 6, 7, 5), (13, 6, 3, 4), (1, 11, 4, 4),
     (6, 12, 4, 3), (11, 11, 5, 4)),
    ((0, 0, 9, 5), (10, 0, 5, 4), (0, 6, 7, 5), (8, 6, 3, 3), (12, 5, 4, 5), (0, 12, 5, 3),
     (7, 10, 6, 5), (14, 12, 2, 2)),
)  # fmt: skip
# How far the moss hangs in each column.
MOSS = (
    (4, 4, 5, 5, 4, 3, 3, 4, 5, 6, 6, 5, 4, 3, 3, 4),
    (4, 3, 3, 4, 6, 7, 6, 4, 3, 3, 4, 5, 5, 4, 4, 4),
)


def stone_color(solid: Solid, layout: int, x: int, y: int) -> Color:
    """Stones catch the light near the air, and sink into the dark away from it."""
    for left, top, width, height in STONES[layout]:
        i, j = x - left, y - top
        if not (0 <= i < width and 0 <= j < height) or (
            i in (0, width - 1) and j in (0, height - 1)
        ):
            continue
        cx, cy = left + width // 2, top + height // 2
        steps = (*at.SIDES, *at.DIAGONALS)
        air = (d for d in range(16) if any(not solid(cx + d * a, cy + d * b) for a, b in steps))
        depth = next(air, 16)
        if depth <= 9:
            return DUSK if j == 0 and depth <= 5 else SLATE
        return NAVY if depth <= 14 or j == 0 else mix(NAVY, NIGHT, 0.35)
    return NIGHT


def ground(solid: Solid, layout: int = 0) -> Picture:
    def color_at(x: int, y: int) -> Color:
        if not solid(x, y):
            return CLEAR
        under = next((d for d in range(9) if not solid(x, y - d - 1)), 9)
        edge = not (solid(x - 1, y) and solid(x + 1, y))
        moss = MOSS[layout][x] + (2 if edge else 0)
        if under < moss:
            return MINT if under == 0 else JADE if under < moss - 2 or under == 1 else TEAL
        if under == moss:
            return DEEP
        if not solid(x, y + 1):
            return NAVY
        return SLATE if edge else stone_color(solid, layout, x, y)

    return shade(TILE, TILE, color_at)


def open_at(sides: int, corners: int = 0) -> Solid:
    def solid(x: int, y: int) -> bool:
        dx, dy = x // TILE, y // TILE
        beyond = (dy < 0, dx > 0, dy > 0, dx < 0)
        if any(sides >> i & 1 and beyond[i] for i in range(4)):
            return False
        return not any(corners >> i & 1 and (dx, dy) == at.DIAGONALS[i] for i in range(4))

    return solid


def deep_ground(seed: int) -> Picture:
    rng, picture = random.Random(seed), ground(open_at(0), seed % 2)
    rows = (".sss. sdsss .sss.", "FF. .Ft ..F", "", "ss sn")[seed % 4]
    return put(picture, text(rows), rng.randrange(11), rng.randrange(12)) if rows else picture


def earth(sides: int) -> Picture:
    def color_at(x: int, y: int) -> Color:
        if sides & 1 and y < 2 + (x % 5 in (1, 2)):
            return PEACH if y == 0 else TAN
        if (sides & 2 and x == 15) or (sides & 4 and y == 15) or (sides & 8 and x == 0):
            return UMBER
        if (x, y) in ((3, 6), (4, 6), (11, 4), (9, 12), (10, 12), (1, 13), (14, 9)):
            return TAN
        seam = (y + round(1.2 * math.sin(x * math.tau / TILE))) % 8 == 0 and x % 8 != 5
        return mix(CLAY, UMBER, 0.55) if seam else CLAY

    return shade(TILE, TILE, color_at)


def masonry(
    sides: int, height: int, face: Color, light: Color, joint: Color, top: Color
) -> Picture:
    def color_at(x: int, y: int) -> Color:
        if sides & 1 and y == 0:
            return top
        if (sides & 2 and x == 15) or (sides & 8 and x == 0):
            return light
        along = (x + y // height % 2 * height) % (2 * height)
        if y % height == height - 1 or along == height // 2:
            return joint
        return light if y % height == (sides & 1 and y < height) and height > 4 else face

    return shade(TILE, TILE, color_at)


def polished(ends: int) -> Picture:
    picture = shade(TILE, TILE, lambda _, y: mix(SLATE, NIGHT, y // 2 / 7))
    box(picture, 0, 0, TILE, 1, MIST)
    box(picture, 15, 1, 1, 15, HAZE if ends & 1 else (*INK[:3], 60))
    box(picture, 0, 1, ends >> 1, 15, HAZE)
    return picture


def ledge(ends: int) -> Picture:
    picture = put(blank(), text("e" * 16 + " TTTTTTTCTTTTTTTC TCTTTTTCTTTTTCTC " + "u" * 16))
    bracket = put(blank(), text("uCTu uCCu .uu."), 1, 4)
    for end, part in ((2, bracket), (1, mirrored(bracket))):
        if ends & end:
            put(picture, part)
    return picture


def ladder(top: bool) -> Picture:
    rail, rung, shadow = "..TC........TC..", "..TCeeeeeeeeTC..", "..TCuuuuuuuuTC.."
    picture = text(" ".join([rail, rung, shadow, rail] * 4))
    return put(picture, text("..ee........ee..")) if top else picture


def spikes() -> Picture:
    rows = (
        "...W.... ..WwW... ..WwW... ..WwRW.. .WwRRW.. .WRRRW.. .WRRRWW. WRRRRWW. WRRRWWWW WWWWWWWW"
    )
    return put(put(blank(), text(rows), 0, 6), text(rows), 8, 6)


def grass(seed: int, bloom: str = "") -> Picture:
    rng, picture = random.Random(seed), blank()
    for color, count, tallest in ((TEAL, 4, 7), (JADE, 3, 4)):
        for x in rng.sample(range(1, 15), count):
            height = rng.randint(2, tallest)
            line(
                picture,
                [(x, 15), (x, 16 - height // 2), (x + rng.choice((-1, 0, 1)), 16 - height)],
                color,
            )
    for x, y in ((4, 7), (11, 9)) if bloom else ():
        box(picture, x, y + 2, 1, 14 - y, TEAL)
        put(picture, text(".1. 1g1 .1.", **{"1": bloom}), x - 1, y)
    return picture


def vine(length: int, colors: tuple[Color, Color] = (TEAL, JADE)) -> Picture:
    picture = blank()
    for y in range(length):
        x = 8 + round(1.2 * math.sin(y * math.tau / TILE))
        dot(picture, x, y, PINE)
        if y % 3 == 1:
            box(picture, x + (1 if y % 2 else -2), y, 2, 2 - y % 2, colors[y % 2])
    return picture


def hanging(rows: str) -> Picture:
    part = text(rows)
    return put(blank(), part, (TILE - part.width) // 2, 0)


def things() -> dict[int, Picture]:
    return {
        **{tile: ledge(ends) for ends, tile in enumerate(at.LEDGE)},
        at.LADDER: ladder(False),
        at.LADDER_TOP: ladder(True),
        **{at.SPIKES_UP + turn: turned(spikes(), turn) for turn in range(4)},
        at.POST: hanging("Cuu " * 7 + "uuu " + "Cuu " * 8),
        at.CHAIN: hanging(".h. d.d d.d .h. " * 4),
        at.VINE: vine(TILE),
        at.VINE_END: vine(11),
        at.ROOTS: hanging("nn..n...nnn.n .n..n....n..n .n.......n... ..n......n... ........n...."),
        at.DRIPSTONE: hanging(
            "ssnnnn.snnn .snnn..snn. .snnn...n.. .snn....n.. ..nn....... ..sn....... ..n........"
        ),
    }


def plants() -> dict[int, Picture]:
    drawn = {
        at.FERN: ".....j...... ..j..j...j.. ...j.t..jt.. jj.t.t.jt... ..jttttt..jj t..ttFt.tt.. .ttFFFFFt...",
        at.MUSHROOMS: "..iiS...... .iiSSS..... iSSSSSo.... ...m....iS. ...m...iSSo ...l....m.. ...l....l..",
        at.PEBBLES: "...hhd...... ..hdddd..... .hdddds..hd. .dddsss.hdds",
        at.CRYSTALS: "....i..... ...iS..... ...iSo.... ...iSo..i. i..iSo.iS. iS.iSo.iSo .SoiSoiSo. .SoSSoSoo.",
        at.LILY: ".jMMj.jjj... tjjjjjjjjt..",
        at.LOTUS: ".....w..... ..e.ewe.e.. ..peeweep.. ...ppepp... .jMjjpjjjj. tjjjjjjjjjt",
        at.FENCE: "..C.......C..... " + "..Cu......Cu.... CCCuCCCCCCCuCCCC ..Cu......Cu.... ..Cu......Cu.... " * 2,
        at.WEED: "..t..... ..t..... .t....t. .t....t. ..t..t.. ..t..t.. ..Ft.F.. ...F..F. ...F..F. ..F..F.. ..F.FF..",
    }  # fmt: skip
    return {
        **{tile: grass(tile) for tile in at.GRASS},
        **{tile: grass(tile, bloom) for tile, bloom in zip(at.FLOWERS, "wei", strict=True)},
        **{tile: standing(text(rows)) for tile, rows in drawn.items()},
    }


def slopes() -> dict[int, Picture]:
    return {
        at.RISE: ground(lambda x, y: x + y >= 15),
        at.FALL: ground(lambda x, y: y >= x),
        at.UNDER_RISE: ground(lambda x, y: x + y >= -1),
        at.UNDER_FALL: ground(lambda x, y: y + TILE >= x),
        at.ROOF_RISE: ground(lambda x, y: x + y <= 15),
        at.ROOF_FALL: ground(lambda x, y: y <= x),
        at.POND_TOP: shade(TILE, TILE, lambda _, y: (*NAVY[:3], min(235, 60 + 30 * y))),
        at.POND: shade(TILE, TILE, lambda _, __: (*NAVY[:3], 235)),
        **{tile: deep_ground(tile) for tile in at.DEEP_GROUND},
        **{tile: polished(ends) for ends, tile in enumerate(at.POLISHED)},
    }


def sheet() -> Picture:
    tiles = {**slopes(), **things(), **plants()}
    for bits in range(16):
        tiles[at.GROUND + bits] = ground(open_at(bits))
        tiles[at.GROUND_TOO + bits] = ground(open_at(bits), layout=1)
        tiles[at.CORNERS + bits] = ground(open_at(0, bits))
        tiles[at.EARTH + bits] = earth(bits)
        wall = mix(NIGHT, DEEP, 0.7)
        tiles[at.WALL + bits] = masonry(bits, 4, wall, DEEP, mix(wall, INK, 0.4), PINE)
        tiles[at.BRICK + bits] = masonry(bits, 8, DUSK, HAZE, NAVY, mix(LILAC, MIST, 0.6))
    picture = blank(at.COLUMNS * TILE, (max(tiles) // at.COLUMNS + 1) * TILE)
    for index, tile in tiles.items():
        put(picture, tile, index % at.COLUMNS * TILE, index // at.COLUMNS * TILE)
    return picture
