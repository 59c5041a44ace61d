"""The sprites for 8-pixel tiles: those with a face are drawn again, and the rest are halved."""

from collections import Counter

from canvas import Picture, blank, centered, outlined, pixel, put, shade, standing, text
from palette import CLEAR, INK, Color
from pieces import KEY_COLORS, Animations

FACE, BLINK, BACK = "MM.MM MKMMK MMMMM", "MM.MM MMMMM MMMMM", "MM.MM MMMMM jMMMj"


def half(picture: Picture) -> Picture:
    """Each pixel takes the commonest colour of four, and prefers the filling to the outline."""

    def color_at(x: int, y: int) -> Color:
        four = [pixel(picture, 2 * x + i, 2 * y + j) for j in (0, 1) for i in (0, 1)]
        seen = [color for color in four if color[3]]
        filling = [color for color in seen if color != INK] or seen
        return Counter(filling).most_common(1)[0][0] if len(seen) > 1 else CLEAR

    return shade(picture.width // 2, picture.height // 2, color_at)


def pose(head: str, legs: str, tail: str = ". S S", lift: int = 0) -> Picture:
    frame = put(blank(13, 12), text(f"{head} SSSSo agggg agggg {legs}"), 4, 5 - lift)
    scarf = text(tail)
    return outlined(put(frame, scarf, 4 - scarf.width, 7 - lift))


def cube(body: str, eye: str, left: int = 0) -> Picture:
    lights = ("w" * left).ljust(6, "2")
    rows = f".KKKKKK. Kwwwww2K K222222K K2e22e2K K2e22e2K K222222K K{lights}K .KKKKKK."
    return text(rows, e=eye, **{"2": body})


def redrawn() -> dict[str, list[Picture]]:
    strides = [pose(FACE, "M...j", "S. .S", 1), pose(FACE, ".jM..", ".. SS")]
    beetle = ".RRR.. ReRRRn RRWRwn WWWWnn"
    return {
        "hero/idle": [pose(FACE, ".j.M.")] * 15 + [pose(BLINK, ".j.M.")],
        "hero/run": [strides[0], strides[0], strides[1]],
        "hero/jump": [pose(FACE, "j..M.", ".. .S S.")],
        "hero/fall": [pose(FACE, "j...M", "S. .S")],
        "hero/land": [pose(BLINK, "j...M")],
        "hero/climb": [pose(BACK, legs, ".") for legs in (".M...", "...M.")],
        "hero/swim": strides,
        "hero/slide": [pose(FACE, "...jM", "S. .S")],
        "hero/dash": strides[:1],
        "hero/won": [pose(FACE, "j...M", lift=lift) for lift in (0, 2, 3, 3, 2, 0)],
        "cube/follow": [cube("i", "n")],
        "cube/flown": [cube("S", "w")],
        "cube/fixed": [cube("a", "n", left) for left in range(5, 0, -1)],
        "square": [text(".KKKK. KwwwyK KwyyaK KwyyaK KyaaaK .KKKK.")],
        "enemy/run": [
            outlined(standing(text(f"{beetle} {legs}"), 8, 8)) for legs in ("l.l.l.", ".l.l.l")
        ],
        "pickup": [
            outlined(centered(text(rows), 8, 8))
            for rows in (*[".wg. wwgg ggaa .ga."] * 5, "wg wg ga ga")
        ],
        **{
            f"key/{name}": [
                outlined(centered(text("lll... l.lmmm mmm.m.", l=letters[0], m=letters[1]), 8, 8))
            ]
            for name, letters in KEY_COLORS.items()
        },
    }


def halved(animations: Animations) -> Animations:
    drawn = redrawn()
    return {
        name: (drawn.get(name) or [half(frame) for frame in frames], ticks)
        for name, (frames, ticks) in animations.items()
    }
