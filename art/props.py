"""props.png: trees, reeds, lanterns, ruins and the mirror frame, each several tiles large."""

import math
import random

from canvas import (
    TILE,
    Picture,
    blank,
    box,
    dot,
    glow,
    line,
    oval,
    pixel,
    put,
    shade,
    silhouette,
    text,
)
from palette import (
    CLAY,
    CLEAR,
    DEEP,
    DUSK,
    GOLD,
    ICE,
    INK,
    JADE,
    MAUVE,
    MIST,
    NAVY,
    NIGHT,
    PEACH,
    PINE,
    PLUM,
    ROSE,
    SAND,
    SLATE,
    TAN,
    TEAL,
    UMBER,
    Color,
)

# Column, row, width and height in tiles. A prop stands on its bottom edge.
PLACES = {
    "willow": (0, 0, 6, 6),
    "blossom": (6, 0, 5, 5),
    "pine": (11, 0, 3, 6),
    "pillar": (14, 0, 1, 3),
    "broken_pillar": (15, 0, 1, 2),
    "reeds": (14, 3, 1, 2),
    "tall_reeds": (15, 2, 1, 3),
    "bush": (6, 5, 2, 1),
    "blossom_bush": (8, 5, 2, 1),
    "boulder": (14, 5, 2, 1),
    "lamp": (0, 6, 3, 4),
    "lantern": (3, 6, 3, 3),
    "arch": (6, 6, 4, 4),
    "mirror": (10, 6, 3, 3),
    "crystal": (13, 6, 3, 3),
}

Leaves = tuple[Color, Color, Color, Color]
GREEN: Leaves = (DEEP, PINE, TEAL, JADE)
PINK: Leaves = (PLUM, MAUVE, ROSE, PEACH)
LANTERN = "...K... .KKKKK. KKKKKKK .agyga. .gywyg. .gwwwg. .gywyg. .agyga. .KKKKK. ...K..."


def clump(onto: Picture, x: float, y: float, rx: float, ry: float, leaves: Leaves) -> None:
    """A cloud of leaves, lit from above."""
    rng = random.Random(int(x * 31 + y))
    oval(onto, x, y, rx * 0.85, ry * 0.8, leaves[0])
    tufts = []
    for _ in range(int(rx * ry * 0.75)):
        angle, reach = rng.random() * math.tau, rng.random() ** 0.4
        dx, dy = math.cos(angle) * reach, math.sin(angle) * reach
        light = 1.55 - dy * 1.7 + dx * 0.6 + rng.uniform(-0.35, 0.35)
        tufts.append((light, x + dx * (rx - 2), y + dy * (ry - 1)))
    for light, px, py in sorted(tufts):
        tuft = rng.choice((".ww. wwww w.w.", ".www wwww .w.w"))
        color = leaves[min(3, max(0, int(light)))]
        put(onto, silhouette(text(tuft), color), int(px) - 2, int(py) - 1)


def limb(onto: Picture, points: tuple[tuple[int, int], ...], thick: float, thin: float) -> None:
    """A bough along a curve through three points."""
    for color, shift, part in ((NIGHT, 0.0, 1.0), (UMBER, 0.35, 0.5)):
        for step in range(81):
            t = step / 80
            weights = ((1 - t) ** 2, 2 * t * (1 - t), t * t)
            x, y = (sum(w * p[k] for w, p in zip(weights, points, strict=True)) for k in (0, 1))
            radius = thin + (thick - thin) * (1 - t) ** 2.5
            oval(onto, x + radius * shift, y, radius * part, max(1.0, radius * part), color)


def strands(onto: Picture, seed: int, count: int, colors: tuple[Color, Color]) -> None:
    rng = random.Random(seed)
    for x in rng.sample(range(6 + seed % 2, 90, 2), count):
        out = abs(x - 48) / 44
        top, length = 20 + out**2 * 16, rng.uniform(12, 26) + out * 20
        for y in range(int(top), int(top + length)):
            if y < top + length * 0.8 or (y + x) % 3:
                dot(onto, x, y, colors[(y + x * 5) % 7 < 2])


def willow() -> Picture:
    picture = blank(96, 96)
    strands(picture, 1, 26, (DEEP, PINE))
    limb(picture, ((46, 98), (56, 60), (42, 26)), 7, 2)
    limb(picture, ((50, 62), (58, 44), (72, 34)), 2.5, 1)
    limb(picture, ((49, 56), (36, 46), (24, 36)), 2.5, 1)
    strands(picture, 2, 20, (PINE, TEAL))
    for x, y, rx, ry in (
        (48, 15, 22, 11),
        (28, 24, 17, 9),
        (69, 25, 17, 9),
        (17, 35, 12, 7),
        (80, 36, 11, 7),
        (50, 28, 14, 7),
    ):
        clump(picture, x, y, rx, ry, GREEN)
    return picture


def blossom() -> Picture:
    picture = blank(80, 80)
    limb(picture, ((38, 82), (30, 50), (44, 20)), 5.5, 1.5)
    limb(picture, ((36, 58), (50, 52), (62, 38)), 2.2, 1)
    limb(picture, ((36, 50), (24, 44), (18, 32)), 2, 1)
    for x, y, rx, ry in (
        (42, 15, 20, 10),
        (20, 28, 16, 8),
        (56, 24, 13, 7),
        (63, 37, 13, 7),
        (36, 27, 10, 5),
    ):
        clump(picture, x, y, rx, ry, PINK)
    for x, y in ((12, 46), (55, 55), (68, 52), (24, 60), (60, 68)):
        dot(picture, x, y, PEACH)
    return picture


def pine() -> Picture:
    picture, rng = blank(48, 96), random.Random(3)
    box(picture, 22, 60, 4, 36, NIGHT)
    box(picture, 25, 60, 1, 36, UMBER)
    for tier in range(6, -1, -1):
        top, half = 2 + tier * 10, 5 + tier * 2.7
        for x in range(int(24 - half), int(24 + half) + 1):
            start = top + abs(x - 24) / half * 15
            for y in range(int(start), top + 17 + rng.choice((0, 1, 2, 3))):
                lit = y - start < (3 if x >= 24 else 1)
                dot(picture, x, y, TEAL if lit else PINE if y < top + 14 + x % 3 else DEEP)
    return picture


def bush(leaves: Leaves) -> Picture:
    picture = blank(32, 16)
    clump(picture, 19, 12, 10, 8, leaves)
    clump(picture, 9, 14, 7, 5, leaves)
    return picture


def reeds(height: int) -> Picture:
    picture, rng = blank(TILE, height), random.Random(height)
    for i, x in enumerate((3, 12, 6, 9, 4, 11, 8)):
        top, lean = height * rng.uniform(0.12, 0.3) + i * height * 0.07, (x - 7.5) * 0.45
        path = [(x + lean * t**2 / 25, height - (height - top) * t / 5) for t in range(6)]
        line(picture, path, (PINE, PINE, TEAL, TEAL, TEAL, JADE, TEAL)[i])
        if i < 4:
            put(picture, text("T. TC TC TC CC"), round(path[-1][0]), round(top) - 3)
    return picture


def boulder() -> Picture:
    picture = blank(32, 16)
    for x, y, rx, ry in ((14, 15, 11, 11), (25, 16, 6, 6)):
        oval(picture, x, y, rx, ry, TEAL)
        oval(picture, x, y + 2, rx, ry, NAVY)
        oval(picture, x + 1.5, y, rx - 3, ry - 3, SLATE)
    return picture


def pillar(height: int, whole: bool) -> Picture:
    picture = blank(TILE, height)
    for i, color in enumerate((NAVY, SLATE, NAVY, SLATE, SLATE, NAVY, SLATE, DUSK, SLATE, DUSK)):
        top = 0 if whole else (9, 7, 7, 6, 8, 10, 10, 11, 13, 13)[i]
        box(picture, 3 + i, top, 1, height, color)
        box(picture, 3 + i, top, 1, 2 + i % 3, TEAL)
    foot = "..dddddddddddd.. .ssssssssssssdd. .nnnsssssssssss."
    put(picture, text(foot), 0, height - 3)
    return put(picture, text(" ".join(reversed(foot.split())))) if whole else picture


def arch() -> Picture:
    def color_at(x: int, y: int) -> Color:
        dx, dy = x - 31.5, min(0.0, y - 33.5)
        reach = math.hypot(dx, dy)
        if not 21 < reach < 30:
            return CLEAR
        along = math.atan2(-dy, abs(dx)) * 25 if dy else y - 33
        if dy < -12 and reach > 27.5 + math.sin(x * 0.9):
            return JADE if reach > 29 else TEAL
        return NAVY if along % 8 < 1 or reach < 22.3 else DUSK if reach > 28.5 else SLATE

    picture = shade(64, 64, color_at)
    for x, length in ((19, 12), (23, 6), (38, 9), (44, 17)):
        top = max(y for y in range(34) if pixel(picture, x, y)[3])
        for y in range(top - 4, top + length):
            box(picture, x - (y % 4 == 0), y, 1 + (y % 2 == 0), 1, (PINE, TEAL)[y % 2 == 0])
    return picture


def lamp() -> Picture:
    picture = put(blank(48, 64), glow(44, GOLD, 0.42), 4, 6)
    box(picture, 17, 17, 2, 47, NIGHT)
    box(picture, 16, 58, 4, 6, NIGHT)
    box(picture, 15, 19, 13, 1, NIGHT)
    line(picture, [(18, 24), (22, 20)], NIGHT)
    box(picture, 26, 20, 1, 3, NIGHT)
    return put(picture, text(LANTERN), 23, 22)


def lantern() -> Picture:
    picture = put(blank(48, 48), glow(44, GOLD, 0.42), 2, 2)
    box(picture, 24, 0, 1, 19, INK)
    return put(picture, text(LANTERN), 21, 18)


def mirror() -> Picture:
    """Nine tiles: the edges repeat, and the glass is left clear."""
    picture = blank(48, 48)
    for inset, color in enumerate((UMBER, SAND, TAN, CLAY)):
        box(picture, inset, inset, 48 - 2 * inset, 48 - 2 * inset, color)
    picture.paste(CLEAR, (4, 4, 44, 44))
    for x, y in ((0, 0), (42, 0), (0, 42), (42, 42)):
        put(picture, text("uuuuuu uyggau ugwgau ugggau uaaaau uuuuuu"), x, y)
    for shift in (0, 3):
        line(picture, [(6, 11 + shift), (11 + shift, 6)], (*MIST[:3], 120))
    return picture


def crystal() -> Picture:
    picture = put(blank(48, 48), glow(46, ICE, 0.35), 1, 16)
    for x, height, half in ((17, 13, 2), (31, 16, 3), (24, 25, 4), (20, 7, 2), (35, 6, 1)):
        for i in range(-half, half + 1):
            letter = "i" if i == 0 else "S" if i < 0 else "o"
            put(picture, text(f"i {f'{letter} ' * height}"), x + i, 48 - height + abs(i) * 2)
    return picture


def sheet() -> Picture:
    drawn = {
        "willow": willow(),
        "blossom": blossom(),
        "pine": pine(),
        "pillar": pillar(48, whole=True),
        "broken_pillar": pillar(32, whole=False),
        "reeds": reeds(32),
        "tall_reeds": reeds(48),
        "bush": bush(GREEN),
        "blossom_bush": bush(PINK),
        "boulder": boulder(),
        "lamp": lamp(),
        "lantern": lantern(),
        "arch": arch(),
        "mirror": mirror(),
        "crystal": crystal(),
    }
    picture = blank(16 * TILE, 10 * TILE)
    for name, (column, row, _, _) in PLACES.items():
        put(picture, drawn[name], column * TILE, row * TILE)
    return picture
