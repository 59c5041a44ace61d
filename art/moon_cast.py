"""The creatures and things of The Stolen Moon. Each is a strip of frames that face right."""

import math

from canvas import (
    Picture,
    blank,
    box,
    centered,
    dot,
    glow,
    line,
    outlined,
    oval,
    put,
    standing,
    text,
)
from palette import (
    AMBER,
    CLAY,
    CREAM,
    GOLD,
    ICE,
    INK,
    MAUVE,
    MINT,
    MIST,
    PEACH,
    PLUM,
    RED,
    SAND,
    SKY,
    TAN,
    UMBER,
    WINE,
    Color,
    faded,
    mix,
)
from PIL import ImageDraw

CRAB = "RR.........RR. RRR.wK.wK.RRR. .RW..R..R..WR. ..W.RRRRRR.W.. ...ReeRRRRR... ..RReRRRRRRR.. ..WRRRRRRRRW.."
CRAB_LEGS = ("...WWWWWWWW... ..W..W..W..W..", "...WWWWWWWW... ...W.W..W.W...")
PUFFCAP = (
    "....RRRRRR.... ..RRwwRRRRRR.. .RRRwwRRRwRRR. RRRRRRRRRRRRRR RwRRRRwwRRRRwR .WWWWWWWWWWWW."
    " ....mmmmmm.... ....mKmmKm.... ....mmmmmm.... ....mmKKml.... ...lmmmmmll..."
)
HERON = (
    "...KK........... ..K..wwww....... ....wwwKwgggggg. ....wwwwwaaaa... .....mww........ .....mw........."
    " ....mww......... ....mww......... .....mww........ ......www....... ...mmmwww....... ..mmllmwww......"
    " .mllllmwww...... mlllhllmww...... llhhllmww....... lhhlllmw........ hh.hlmm......... ....a.a........."
    " ....a.a......... ....a.a......... ....a.a......... ...aa.aa........"
)
GIFTS = {
    "reed": ".........TT ........TCT .......TCC. .......CC.. ......M.... .....jM.... ..M.jM..... ..MjM...... ..jMMM..... .jM........ jM.........",
    "feather": ".......www. .....wwwwm. ....wwwwmw. ...wwwwmww. ..wwwwmwwi. ..wwwmwii.. .wwwmwi.... .wwmii..... ..mi....... .m......... m..........",
    "shell": "...eeeee... ..ewwweep.. .eweppeeep. .ewpeepeep. .eepepweep. .eeepeeepp. ..eeeeeppVV ...pppppVV.",
    "pearl": "..wwww.. .wwwwmw. wwwwwwme wwwwwmme wwwwmmee wmwmmeep .meeeep. ..eppp..",
}
PIPS = {
    1: ((0, 0),),
    2: ((-4, 0), (4, 0)),
    3: ((-7, 0), (0, 0), (7, 0)),
    4: ((-4, -4), (4, -4), (-4, 4), (4, 4)),
}


def strip(frames: list[Picture]) -> Picture:
    width, height = frames[0].size
    picture = blank(width * len(frames), height)
    for index, frame in enumerate(frames):
        put(picture, frame, index * width, 0)
    return picture


def polygon(onto: Picture, points: list[tuple[float, float]], color: Color) -> None:
    ImageDraw.Draw(onto).polygon([(round(x), round(y)) for x, y in points], color)


def burr(step: int) -> Picture:
    picture = blank(20, 20)
    for spike in range(10):
        turn = (spike + step / 2) * math.tau / 10
        line(picture, [(9.5, 10.5), (9.5 + 8 * math.cos(turn), 10.5 + 8 * math.sin(turn))], PEACH)
    oval(picture, 10, 11, 6, 6, WINE)
    oval(picture, 9.5, 10, 5, 4.5, RED)
    return outlined(put(picture, text("ww.ww wK.wK"), 9, 9))


def puffcap(swell: int) -> Picture:
    body = text(PUFFCAP)
    return outlined(standing(body.resize((14 + swell, 11 + swell), 0), 20, 18))


def warden(step: int) -> Picture:
    """A mirror's empty frame that walks. Only the thorns at its two ends are there to touch."""
    picture = blank(20, 96)
    for top, height, toward in ((2, 16, 1), (72, 21, -1)):
        box(picture, 4, top, 12, height, WINE)
        box(picture, 5, top + 1, 9, height - 2, RED)
        edge = top + height if toward > 0 else top - 1
        box(picture, 3, edge - toward - (toward > 0), 14, 2, GOLD)
        for x in (5, 9, 13):
            polygon(picture, [(x - 1, edge), (x + 2, edge), (x, edge + 3 * toward)], CREAM)
    put(picture, text("www.www wKK.wKK wKK.wKK"), 7, 7)
    put(picture, text("..g.. .gwg. gwwga .gga. ..a.."), 7, 81)
    for x in ((4, 12), (6, 10))[step]:
        box(picture, x, 93, 4, 3, WINE)
    picture = outlined(picture)
    # Too faint to hit with.
    for y in range(24 + 2 * step, 68, 4):
        box(picture, 9, y, 2, 2, (*CREAM[:3], 20))
    return picture


def watcher(look: int) -> Picture:
    picture = blank(26, 26)
    for ray in range(12):
        turn, reach = (ray + look / 4) * math.tau / 12, 11 - ray % 2 * 2
        line(
            picture,
            [(12.5, 12.5), (12.5 + reach * math.cos(turn), 12.5 + reach * math.sin(turn))],
            GOLD,
        )
    oval(picture, 13, 13, 8, 7, CREAM)
    oval(picture, 13 + look, 15, 4, 4, RED)
    box(picture, 12 + look, 13, 2, 5, INK)
    return outlined(picture)


def king(glass: Color, cracks: int, step: int) -> Picture:
    """A crowned looking-glass, with the moon inside."""
    picture, top = blank(40, 48), 2 + step
    oval(picture, 20, top + 24, 14, 17, AMBER)
    oval(picture, 19.5, top + 23.5, 13, 16, GOLD)
    oval(picture, 20, top + 24, 11, 14, mix(glass, INK, 0.45))
    oval(picture, 19, top + 22, 9, 11, glass)
    oval(picture, 20, top + 31, 4, 4, CREAM)
    line(picture, [(11, top + 21), (17, top + 13)], mix(glass, CREAM, 0.7))
    for points in ([(24, 11), (22, 16), (26, 19)], [(10, 28), (15, 27), (16, 34)])[:cracks]:
        line(picture, [(x, top + y) for x, y in points], CREAM)
    put(picture, text("KK.....KK .KKK.KKK. .wwK.Kww. .wKK.KKw."), 16, top + 18)
    put(
        picture,
        text("g....gg....g gg..gwgg..gg ggg.gggg.ggg gwggggRggggg gggggRRRggga aaaaaaaaaaaa"),
        14,
        top + 2,
    )
    for side in (-1, 1):
        tip = 20 + side * 18
        polygon(
            picture,
            [(20 + side * 14, top + 20), (tip, top + 17 + 2 * step), (20 + side * 14, top + 27)],
            RED,
        )
        box(picture, 18 + side * (7 - step), top + 40, 5, 6 - step, WINE)
    return outlined(picture)


def slash(step: int) -> Picture:
    """The hero stands at the middle of the frame's foot."""
    picture = blank(64, 28)
    start, end = ((-80, -10), (-60, 35), (0, 40))[step]
    for degrees in range(start, end):
        turn = math.radians(degrees)
        thick = 2 + 7 * math.sin(math.pi * (degrees - start) / (end - start)) / (1 + step // 2)
        for reach in range(int(25 - thick), 26):
            color = CREAM if reach > 22 else faded(MINT, 0.85)
            box(
                picture,
                int(34 + reach * math.cos(turn)),
                int(18 + 0.62 * reach * math.sin(turn)),
                1,
                1,
                color,
            )
    return picture


def bramble() -> Picture:
    picture = blank(16, 32)
    for phase, color in ((0.0, UMBER), (2.1, PLUM), (4.2, MAUVE)):
        stem = [(7.5 + 5 * math.sin(y / 3.4 + phase), float(y)) for y in range(32)]
        line(picture, stem, color, 2)
        for x, y in stem[2::5]:
            dot(picture, x + (2 if x > 8 else -2), y, PEACH)
    for x, y in ((3, 6), (10, 15), (4, 25)):
        put(picture, text(".jj tjt"), x, y)
    return outlined(picture)


def glass(step: int) -> Picture:
    picture = blank(16, 48)
    box(picture, 2, 0, 12, 48, faded(SKY, 0.55))
    for y in (4, 9, 26, 36):
        line(picture, [(3, y + 8 + step), (12, y + step)], faded(ICE, 0.9))
    line(picture, [(8, 18), (6, 22), (10, 24), (7, 30)], CREAM)
    for x in (2, 13):
        box(picture, x, 0, 1, 48, ICE)
    for y in (0, 46):
        box(picture, 0, y, 16, 2, GOLD)
    return picture


def bell() -> Picture:
    picture = blank(20, 32)
    box(picture, 2, 3, 2, 29, CLAY)
    box(picture, 1, 3, 14, 2, TAN)
    rows = (
        "....C.... ...ggg... ..gwgga.. ..gwgga.. ..gggga.. .gwgggga. .gggggga. gaaaaaaaa ....a...."
    )
    return outlined(put(picture, text(rows), 7, 5))


def lantern(count: int) -> Picture:
    picture = blank(30, 26)
    oval(picture, 15, 13, 14, 11, SAND)
    oval(picture, 15, 13, 12.5, 9.5, CREAM)
    for y in (1, 23):
        box(picture, 10, y, 10, 2, UMBER)
    for x, y in PIPS[count]:
        oval(picture, 15 + x, 13 + y, 2.6, 2.6, INK)
    return outlined(picture)


def gift(rows: str, step: int) -> Picture:
    return put(
        glow(32, CREAM, 0.55), outlined(centered(text(rows), 16, 16)), 8, 7 + (0, 1, 2, 1)[step]
    )


def moon(step: int) -> Picture:
    picture = glow(40, CREAM, 0.6 + step / 5)
    oval(picture, 20, 20, 9, 9, CREAM)
    for x, y, size in ((17, 17, 2.5), (24, 22, 1.6), (19, 25, 1.4)):
        oval(picture, x, y, size, size, MIST)
    return picture


def glint(step: int) -> Picture:
    picture, reach = blank(32, 32), (5, 14, 9, 15)[step]
    for long, short in ((reach, 2), (2, reach)):
        polygon(
            picture, [(16 - long, 16), (16, 16 - short), (16 + long, 16), (16, 16 + short)], CREAM
        )
    return picture


def shard(step: int) -> Picture:
    rows = ("..w.. .wRR. wRRRW .RRW. ..W..", "w...R .wRR. .RRR. .RRW. R...W")[step]
    return outlined(centered(text(rows), 8, 8))


def way() -> Picture:
    """A few motes of light where a room goes on."""
    picture = blank(16, 48)
    for x, y in ((4, 42), (10, 36), (6, 28), (11, 21), (5, 13)):
        box(picture, x, y, 1, 1, faded(CREAM, y / 50))
    return picture


def strips() -> dict[str, Picture]:
    herons = [HERON] * 7 + [HERON.replace("wKw", "wlw")]
    kings = {"king-blue": (SKY, 0), "king-amber": (PEACH, 1), "king-red": (RED, 2)}
    frames = {
        "crab": [outlined(standing(text(f"{CRAB} {legs}"))) for legs in CRAB_LEGS],
        "burr": [burr(step) for step in range(2)],
        "puffcap": [puffcap(swell) for swell in (0, 0, 1, 4)],
        "warden": [warden(step) for step in range(2)],
        "watcher": [watcher(look) for look in (-1, 0, 1, 0)],
        "heron": [outlined(standing(text(rows), 20, 24)) for rows in herons],
        "slash": [slash(step) for step in range(3)],
        "bramble": [bramble()],
        "glass": [glass(step) for step in (0, 1)],
        "bell": [bell()],
        "moon": [moon(step) for step in range(2)],
        "glint": [glint(step) for step in range(4)],
        "shard": [shard(step) for step in range(2)],
        "way": [way()],
        **{name: [king(*looks, step) for step in range(2)] for name, looks in kings.items()},
        **{name: [gift(rows, step) for step in range(4)] for name, rows in GIFTS.items()},
    }
    return {name: strip(run) for name, run in frames.items()}


def lanterns() -> Picture:
    return strip([lantern(count) for count in PIPS])
