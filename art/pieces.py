"""Everything but the hero that the ready-made rules move or change."""

import math
import random

from canvas import (
    TILE,
    Picture,
    blank,
    box,
    centered,
    dot,
    glow,
    outlined,
    oval,
    put,
    shade,
    standing,
    text,
)
from palette import (
    AMBER,
    CLEAR,
    CREAM,
    DUSK,
    GOLD,
    HAZE,
    ICE,
    INK,
    LILAC,
    MIST,
    NAVY,
    NIGHT,
    OCEAN,
    RED,
    SAND,
    SKY,
    SLATE,
    WINE,
    Color,
    ramp,
)

Animations = dict[str, tuple[list[Picture], int]]

# The light, middle and dark letters of each colour of key and gate.
KEY_COLORS = {"gold": "yga", "blue": "iSo", "green": "Mjt", "pink": "epV"}


def block(size: int, light: Color, face: Color, dark: Color) -> Picture:
    picture = blank(size, size)
    box(picture, 1, 0, size - 2, size, INK)
    box(picture, 0, 1, size, size - 2, INK)
    box(picture, 1, 1, size - 2, size - 2, dark)
    box(picture, 1, 1, size - 3, size - 3, light)
    box(picture, 2, 2, size - 4, size - 4, face)
    return picture


def cube(face: Color, eyes: str) -> Picture:
    picture = block(TILE, CREAM, face, SKY if face == ICE else OCEAN)
    box(picture, 3, 4, 10, 7, NAVY)
    for x, y in ((3, 4), (12, 4), (3, 10), (12, 10)):
        dot(picture, x, y, face)
    return put(picture, text(eyes), 5, 6)


def fixed_cube(left: int) -> Picture:
    """`left` of its five lights are still on."""
    picture = block(TILE, CREAM, GOLD, AMBER)
    box(picture, 2, 4, 12, 8, NAVY)
    put(picture, text("ww..ww"), 5, 6)
    box(picture, 3, 9, 10, 2, DUSK)
    box(picture, 3, 9, 2 * left, 2, CREAM)
    return picture


def square() -> Picture:
    picture = block(12, CREAM, SAND, AMBER)
    return put(picture, text("aaaa agga agga aaaa"), 4, 4)


def portal(phase: float) -> Picture:
    """A stone arch, two tiles high, with light rising in it."""
    picture = blank(24, 32)
    for inset, color in ((0, INK), (1, LILAC), (2, HAZE), (4, NIGHT), (5, CREAM)):
        oval(picture, 12, 15, 12 - inset, 12 - inset, color)
        box(picture, inset, 15, 24 - 2 * inset, 17, color)
    for y in range(8, 32):
        for x in range(5, 19):
            if picture.getpixel((x, y)) == CREAM:
                depth = math.hypot((x - 11.5) / 8, (y - 31) / 25)
                wave = 0.07 * math.sin(depth * 14 - phase * math.tau)
                dot(picture, x, y, ramp((CREAM, SAND, GOLD, AMBER), round((depth + wave) * 5) / 6))
    for y in (15, 21, 27):
        box(picture, 1, y, 3, 1, SLATE)
        box(picture, 20, y, 3, 1, SLATE)
    for i, x in enumerate((8, 14, 11, 16)):
        dot(picture, x, 24 - (phase + i * 0.37) % 1 * 13, CREAM)
    put(picture, text(".KKKK. KmmmmK KmggmK KlgglK .KllK."), 9, 2)
    return put(picture, text("...jMj ..jjt. .jt... .t.... .t...."), 1, 4)


def checkpoint(flame: str) -> Picture:
    """A stone lantern."""
    top = "....ml.... ..mmllll.. mmllllllhh .dddddddd."
    foot = ".mllllllh. ...hhdd... ...lhhd... ...lhhd... ..mlllhh.. .llhhhhdd."
    window = " ".join(f"..h{row}d.." for row in flame.split())
    return outlined(standing(text(f"{top} {window} {foot}"), TILE, 18))


def pickup(half: int) -> Picture:
    """A turning drop of light."""

    def color_at(x: int, y: int) -> Color:
        across = abs(x - 7.5) / half + abs(y - 7.5) / 5.6
        if across > 1.05:
            return CLEAR
        return ((CREAM, GOLD), (GOLD, AMBER))[y > 7][x > 7]

    return outlined(shade(TILE, TILE, color_at))


def key(letters: str) -> Picture:
    rows = ".111........ 12222....... 12.221111111 22.232222223 22233...2.23 .333....3.3."
    return outlined(centered(text(rows, **dict(zip("123", letters, strict=True)))))


def gate(letters: str) -> Picture:
    """One tile of bars, which repeats both ways."""
    bars, brace = "K123KK1223KK123K", "K11111111111111K K22222222222223K K33333333333333K"
    bars = bars.replace("KK", "Kn")
    rows = " ".join([bars] * 6 + ["K" * 16, brace, "K" * 16] + [bars] * 5)
    return text(rows, **dict(zip("123", letters, strict=True)))


def lock(letters: str) -> Picture:
    rows = ".111111. 12222223 122KK223 12KKKK23 122KK223 122KK223 12222223 .333333."
    return outlined(centered(text(rows, **dict(zip("123", letters, strict=True))), 10, 10))


def lever(on: bool) -> Picture:
    picture = blank()
    for i in range(5):
        dot(picture, 8 + i * 0.7 if on else 7.9 - i * 0.7, 12 - i, MIST)
    put(picture, text("wM. MMj .jj" if on else "wg. gga .aa"), 11 if on else 2, 5)
    put(picture, text("..mlll.. .llhhhh. lhh11hhd", **{"1": "M" if on else "a"}), 4, 13)
    return outlined(picture)


def plate(on: bool) -> Picture:
    top = ".MMMMMMMMMMMM." if on else "..wggggggggg.. ..gaaaaaaaaa.. ....dddddd...."
    return outlined(standing(text(f"{top} llhhhhhhhhhhdd")))


def spring(coils: int) -> Picture:
    """A lily pad on a coil."""
    pad = ".MMwwMMMMMMMM. MMjjjjjjjjjjjj .tttttttttttt."
    coil = "....mmmmll.... .....ddhh..... " * coils
    return outlined(standing(text(f"{pad} {coil} ..llhhhhhhdd..")))


def crumble(cracks: int) -> Picture:
    # Its corners are filled, or the sky would show where two meet.
    picture = put(shade(TILE, TILE, lambda _, __: INK), block(TILE, MIST, LILAC, HAZE))
    steps = (
        "......d....... ......d....... .....dm....... .....d.....dd. dd..dd....dm.. .mddmmd..dm..."
        " ...m...ddm.... .......dm..... .......d...... ......dmdd.... .....dm..md... .....d.....ddd"
        " ....dm........ ....d........."
    )
    put(picture, text(steps, d="dnK"[cracks]), 1, 1)
    if cracks:
        put(picture, text("d..... .d...d ..ddd. ..d... .d....", d="dnK"[cracks]), 8, 1)
        put(picture, text("..d. .d.. dd.. ..dd", d="dnK"[cracks]), 1, 8)
    return picture


def sign() -> Picture:
    board = "eeeeeeeeeeee TTTTTTTTTTTC TuuuTuuuuTTC TTTTTTTTTTTC TuuuuuTuuTTC TTTTTTTTTTTC"
    return outlined(
        standing(text(f"{board} CCCCCCCCCCCC " + ".....uC..... " + ".....TC..... " * 4))
    )


def enemy(step: int) -> Picture:
    """A red beetle, facing right, with a smooth back that asks to be jumped on."""
    shell = (
        "...RRRRR...... .RReeRRRRR.... .ReRRRRRRRR..w RRRRRWWRRnnn.w RRWWRWWRnwwnn."
        " RRWWRRRRnwKnn. WRRRRRRWnnnnn. .WWWWWWWWnnn.."
    )
    legs = (".l...l...l.... l...l.....l...", "..l..l..l..... ..l...l.l.....")[step % 2]
    picture = standing(text(legs))
    return outlined(put(picture, text(shell), 1, 6 + (step in (1, 3))))


def platform() -> Picture:
    """Its middle third repeats, across and down."""
    thirds = (
        (".wwwwwww", "wwwwwwww", "wwwwwww."),
        ("mmmmmmmm", "mmmmmmmm", "mmmmmmml"),
        ("nhhhhhhh", "hhhhhhhh", "hhhhhhhn"),
        ("ndiiSddd", "sddddddd", "sddSiidn"),
        ("ndSSoddd", "sddddddd", "sddoSSdn"),
        ("nddddddd", "sddddddd", "sddddddn"),
        ("nddddddd", "sddddddd", "sddddddn"),
        ("nsssssss", "ssssssss", "sssssssn"),
        (".nnnnnnn", "nnnnnnnn", "nnnnnnn."),
    )
    return text(" ".join("".join(row) for row in thirds))


def saw(phase: float) -> Picture:
    def color_at(x: int, y: int) -> Color:
        reach, angle = math.hypot(x - 8.5, y - 8.5), math.atan2(y - 8.5, x - 8.5)
        tooth = (angle / math.tau * 8 - phase) % 1
        if reach > 5.4 + 3.4 * tooth:
            return CLEAR
        rings = ((1.5, CREAM), (2.6, INK), (4.0, WINE), (6.4, RED), (9.0, CREAM))
        return next(color for limit, color in rings if reach < limit)

    return outlined(shade(18, 18, color_at))


def rocket(flame: str) -> Picture:
    """Flying right. It is round, as the part that hurts is."""
    rows = "W..wwR.. WWwwwRR. .wwwwRRR .wwSiRRR .mmoSRRW .mmmmRWW WWlllWW. W..llW.."
    return put(put(blank(20, TILE), text(flame), 1, 7), outlined(centered(text(rows))), 2, 0)


def pad() -> Picture:
    picture = blank()
    for radius, color in ((7, INK), (6, LILAC), (5, SLATE), (4, RED), (3, INK)):
        oval(picture, 8, 8, radius, radius, color)
    for x, y in ((7, 1), (7, 13), (1, 7), (13, 7)):
        box(picture, x, y, 2, 2, MIST)
    return picture


def emitter(lens: str) -> Picture:
    """Firing up from the middle of its tile."""
    rows = "....1221.... ...m1111l... ...mhhhhd... ..mllllllh.. ..lh3333hd.. ..lhhhhhhd.."
    swaps = dict(zip("123", lens, strict=True))
    return outlined(standing(text(f"{rows} mllllllllhhh hhdddddddddd", **swaps)))


def explosion() -> list[Picture]:
    rng = random.Random(4)
    puffs = [(i * math.tau / 7 + rng.random() * 0.5, rng.uniform(0.7, 1.1)) for i in range(7)]
    colors = ((CREAM, CREAM), (GOLD, CREAM), (AMBER, GOLD), (HAZE, AMBER), (DUSK, HAZE))
    stages = ((2, 5), (6, 6), (8, 6), (10, 4.5), (11.5, 3), (12.5, 1.6))
    frames = []
    for stage, (reach, radius) in enumerate(stages):
        frames.append(blank(32, 32))
        for color, part in zip(colors[min(stage, 4)], (1, 0.65), strict=True):
            for angle, size in puffs:
                x, y = (16 + f(angle) * reach * size * part**0.5 for f in (math.cos, math.sin))
                oval(frames[-1], x, y, radius * size * part, radius * size * part, color)
    return frames


def animations() -> Animations:
    """Each sprite's frames, and the ticks that a frame lasts. A tag follows the slash."""
    looking = [cube(ICE, ".ii.ii .ii.ii .ii.ii")] * 15 + [cube(ICE, "...... ...... .ii.ii")]
    flames = ("ggyg gywg gwwg aywa", "gygg gwyg gwwg awya", "gggg gyyg ywwy awwa")
    sprites: Animations = {
        "cube/follow": (looking, 10),
        "cube/flown": ([cube(SKY, f"{e}..{e} {e}..{e} {e}..{e}") for e in ("ww", "ii")], 8),
        "cube/fixed": ([fixed_cube(left) for left in range(5, 0, -1)], 60),
        "square": ([square()], 1),
        "exit": ([portal(i / 8) for i in range(8)], 7),
        "checkpoint/off": ([checkpoint("NNNN NNNN NNNN NssN")], 1),
        "checkpoint/on": ([checkpoint(flame) for flame in flames], 8),
        "pickup": ([pickup(half) for half in (5, 5, 5, 5, 4, 2, 1, 2, 4)], 5),
        "switch/off": ([lever(False)], 1),
        "switch/on": ([lever(True)], 1),
        "plate/off": ([plate(False)], 1),
        "plate/on": ([plate(True)], 1),
        "spring/idle": ([spring(2)], 1),
        "spring/bounce": ([spring(coils) for coils in (0, 5, 4, 1, 3, 2)], 3),
        "crumble/idle": ([crumble(0)], 1),
        "crumble/shake": ([crumble(1), crumble(2)], 12),
        "sign": ([sign()], 1),
        "enemy/run": ([enemy(step) for step in range(4)], 7),
        "platform": ([platform()], 1),
        "moving_spikes": ([saw(i / 4) for i in range(4)], 2),
        "rocket": ([rocket(flame) for flame in (".agwy ..agy", "agyww .aagy", "..agw .agyw")], 3),
        "rocket_pad": ([pad()], 1),
        "explosion": (explosion(), 6),
        "laser/on": ([emitter("RwR")], 1),
        "laser/off": ([emitter("Wsn")], 1),
        "glow": ([glow(48, CREAM, 0.5)], 1),
    }
    for name, letters in {**KEY_COLORS, "plain": "mlh"}.items():
        sprites[f"gate/{name}"] = ([gate(letters)], 1)
    for name, letters in KEY_COLORS.items():
        sprites[f"key/{name}"] = ([key(letters)], 1)
        sprites[f"lock/{name}"] = ([lock(letters)], 1)
    return sprites
