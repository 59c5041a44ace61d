"""The hero: a frog in a raincoat, facing right, put together from a head, a coat, legs and a scarf."""

import math

from canvas import Picture, blank, dot, outlined, oval, put, resized, silhouette, standing, text
from palette import CLEAR, CREAM, GOLD, MINT

SIZE = 24
# The top left of the 10x14 box within a frame.
LEFT, TOP = 7, 10

EYES = ".MMM..MMM. MMMKMMMMKM MMMKMMMMKM MMMMMMMMMM"
SMILE = "MMpMFMMFMp jMMMMFFMMM .jjjMMMMM."
HEAD = text(f"{EYES} {SMILE}")
BLINK = text(f".MMM..MMM. MMMMMMMMMM MMKKMMMMKK MMMMMMMMMM {SMILE}")
LOOK_UP = text(f"{EYES} MMpMFFFFMp jMMMMppMMM .jjjMMMMM.")
GASP = text(f"{EYES} MMpMMFFMMp jMMMMFFMMM .jjjMMMMM.")
CHEER = text(".MMM..MMM. MMKMMMMKMM MKMKMMKMKM MMMMMMMMMM MpMFFFFMpM jMMMppMMMM .jjjMMMMM.")
BACK = text(".MMM..MMM. MMMMMMMMMM MMMMMMMMMM MMMMMMMMMM MMMMMMMMMM jMMMMMMMMj .jjjjjjjj.")

COAT = text("..SSSSSS.. ..gggggg.. .agagggg.. .agMggggg. .aagggggg.")
COAT_FORE = text("..SSSSSS.. ..gggggg.. .agggaagM. agggggggg. aaagggggg.")
COAT_AFT = text("..SSSSSS.. ..gggggg.. .Maagggg.. agggggggg. aaagggggg.")
COAT_UP = text("..SSSSSS.. ..gggggg.. ..gaggggM. .agMgggg.. .aaggggg..")
COAT_WIDE = text("M.SSSSSS.M gggggggggg .aggggggg. aggggggggg a.agggga.g")
COAT_BACK = text("..SSSSSS.. ..ggSSgg.. .aggSggga. .agggggga. .aaggggaa.")

STAND = text("...j..M... ...jj.MM..")
STRIDES = [
    text(rows)
    for rows in (
        ".jj....MM. j........M",
        "..jj..M... ......MM..",
        "....Mj.... ....MM....",
        ".MM....jj. M........j",
        "..MM..j... ......jj..",
        "....jM.... ....jj....",
    )
]
TRAIL = text("..j...MM.. .j........")
SPREAD = text("..j....M.. .jj....MM.")

# Scarf tails. Each ends at the back of the neck, on its fourth row.
HANGING = [text(f"...... ...... ...... ....SS {r}") for r in ("....So ....S.", "...SSo ...S..")]
FLYING = [
    text("...... ...... SS.... .oSSSS"),
    text("...... ...... ..SS.. SSooSS"),
    text("...... ...... ...... .SSSSS So...."),
]
SINKING = text("...... ...... ...... ....SS ...So. ..So.. ..S...")
RISING = [text(".S.... .SS... ..oS.. ...oSS"), text("..S... ..S... ..oS.. ...oSS")]
NO_SCARF = blank(1, 1)


def pose(
    head: Picture,
    coat: Picture,
    legs: Picture,
    scarf: Picture,
    *,
    lift: int = 0,
    lean: int = 0,
    nod: int = 0,
    hands: tuple[tuple[int, int], ...] = (),
) -> Picture:
    frame, top = blank(SIZE, SIZE), TOP - lift
    put(frame, legs, LEFT, top + 12)
    put(frame, scarf, LEFT - 4, top + 4 + nod)
    put(frame, coat, LEFT, top + 7)
    put(frame, coat.crop((0, 0, 10, 1)), LEFT, top + 7 + nod)
    put(frame, head, LEFT + lean, top + nod)
    for x, y in hands:
        put(frame, text("M g g"), LEFT + x, top + y)
    return outlined(frame)


def squashed(frame: Picture, width: int, height: int) -> Picture:
    return standing(resized(frame.crop(frame.getbbox()), width, height), SIZE, SIZE)


def idle() -> list[Picture]:
    breath = [pose(HEAD, COAT, STAND, HANGING[i // 2 % 2], nod=i // 3) for i in range(6)]
    return [*breath, *breath, pose(BLINK, COAT, STAND, HANGING[0]), *breath[1:]]


def run() -> list[Picture]:
    coats = (COAT_AFT, COAT_AFT, COAT, COAT_FORE, COAT_FORE, COAT)
    return [
        pose(HEAD, coat, legs, FLYING[i % 3], lift=int(i % 3 == 0), lean=1)
        for i, (coat, legs) in enumerate(zip(coats, STRIDES, strict=True))
    ]


def climb() -> list[Picture]:
    left, right = text("...M..M... ...M......"), text("...M..M... ......M...")
    return [
        pose(BACK, COAT_BACK, left, NO_SCARF, hands=((0, 7), (9, 5))),
        pose(BACK, COAT_BACK, right, NO_SCARF, hands=((0, 5), (9, 7))),
    ]


def swim() -> list[Picture]:
    kicks = (text(".jjMM..... j.M......."), TRAIL, text("...jM..... ..jMM....."), SPREAD)
    coats = (COAT_AFT, COAT_AFT, COAT, COAT_FORE)
    return [pose(HEAD, coats[i], kicks[i], FLYING[i % 3], lean=1) for i in range(4)]


def spawn() -> list[Picture]:
    """A drop falls, spreads, and stands up as the hero."""
    white = silhouette(pose(HEAD, COAT, STAND, HANGING[0]), CREAM)
    frames = []
    for y, rx, ry in ((5, 1.5, 3.0), (13, 2.0, 5.0), (22, 8.0, 2.5), (20, 6.0, 4.5)):
        frames.append(blank(SIZE, SIZE))
        oval(frames[-1], SIZE / 2, y, rx, ry, CREAM)
    return [*frames, squashed(white, 10, 18), white, pose(BLINK, COAT, STAND, HANGING[1], nod=1)]


def dying() -> list[Picture]:
    """A flash, then a ring that breaks into drops."""
    hit = pose(GASP, COAT_WIDE, SPREAD, RISING[0], lift=1)
    ring = blank(SIZE, SIZE)
    oval(ring, 12, 15, 7, 7, CREAM)
    oval(ring, 12, 15, 4, 4, CLEAR)
    frames = [silhouette(hit, CREAM), hit, ring]
    for reach, radius in ((6.5, 2.2), (8, 1.6), (9, 1.1)):
        frames.append(blank(SIZE, SIZE))
        for i in range(8):
            x, y = math.cos(i * math.tau / 8), math.sin(i * math.tau / 8)
            oval(frames[-1], 12 + x * reach, 14 + y * reach, radius, radius, (MINT, GOLD)[i % 2])
    return [*frames, blank(SIZE, SIZE)]


def won() -> list[Picture]:
    frames = []
    for i, lift in enumerate((0, 3, 5, 5, 3, 0)):
        legs, hands = (SPREAD, ((-1, 5), (10, 5))) if lift else (STAND, ())
        frames.append(pose(CHEER, COAT, legs, FLYING[i % 3], lift=lift, hands=hands))
        if lift == 5:
            dot(frames[-1], 3 + i % 2, 5, CREAM)
            dot(frames[-1], 20, 3 + i % 2, CREAM)
    return frames


def animations() -> dict[str, tuple[list[Picture], int]]:
    """Each state's frames, and the ticks that a frame lasts."""
    sliding = [pose(GASP, COAT_FORE, text("......jjM. ........MM"), s, lean=-1) for s in RISING]
    return {
        "idle": (idle(), 10),
        "run": (run(), 4),
        "jump": ([pose(LOOK_UP, COAT_UP, TRAIL, SINKING, lift=1)], 6),
        "fall": ([pose(GASP, COAT_WIDE, SPREAD, scarf) for scarf in RISING], 5),
        "land": ([pose(BLINK, COAT_AFT, SPREAD, FLYING[1], nod=2)], 6),
        "climb": (climb(), 8),
        "swim": (swim(), 8),
        "slide": (sliding, 5),
        "dash": ([pose(HEAD, COAT_AFT, STRIDES[0], s, lean=2, nod=1) for s in FLYING], 2),
        "spawn": (spawn(), 3),
        "dying": (dying(), 4),
        "won": (won(), 6),
    }
