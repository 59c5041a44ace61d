"""logo.png: the game's name in round letters, with the hero sitting on the i."""

import hero
from canvas import Picture, blank, box, line, outlined, oval, pixel, put, shade
from palette import CLEAR, CREAM, NAVY, PEACH, SAND, Color, faded

# Rows: the top of a tall letter, the top of a short one, the base line, and the foot of a p.
TALL, SHORT, BASE, FOOT = 8, 18, 36, 45
STROKE, ROUND = 4, 18


def letter(name: str) -> Picture:
    picture = blank(STROKE if name in "il" else 16 if name in "xn" else ROUND, FOOT)
    middle, right = SHORT + ROUND / 2, picture.width - STROKE
    if name in "peodn":
        radius = picture.width / 2
        oval(picture, radius, SHORT + radius, radius, radius, CREAM)
        oval(picture, radius, SHORT + radius, radius - STROKE, radius - STROKE, CLEAR)
    if name == "e":
        picture.paste(CLEAR, (9, int(middle), ROUND, int(middle) + 4))
        box(picture, 2, int(middle) - 2, 16, 3, CREAM)
    if name == "n":
        picture.paste(CLEAR, (0, int(middle), 16, FOOT))
        box(picture, right, int(middle), STROKE, BASE - int(middle), CREAM)
    if name == "x":
        for shift in range(STROKE + 1):
            line(picture, [(shift, SHORT), (11 + shift, BASE - 1)], CREAM)
            line(picture, [(11 + shift, SHORT), (shift, BASE - 1)], CREAM)
    stems = {
        "p": (0, SHORT, FOOT),
        "i": (0, SHORT, BASE),
        "l": (0, TALL, BASE),
        "n": (0, SHORT, BASE),
        "d": (right, TALL, BASE),
    }
    if name in stems:
        x, top, bottom = stems[name]
        box(picture, x, top, STROKE, bottom - top, CREAM)
    return picture


def logo() -> Picture:
    letters = [letter(name) for name in "pixelpond"]
    word, x = blank(sum(it.width + 3 for it in letters) + 1, FOOT + 3), 2
    for part in letters:
        put(word, part, x, 0)
        x += part.width + 3

    def color_at(x: int, y: int) -> Color:
        color = CREAM if y < 29 else SAND if y < 38 else PEACH
        return faded(color, pixel(word, x, y)[3] / 255)

    lit = outlined(shade(*word.size, color_at), NAVY)
    shadow = shade(*word.size, lambda x, y: faded(NAVY, pixel(lit, x, y - 1)[3] / 255))
    frog = hero.idle()[0]
    return put(put(shadow, lit), frog.crop((0, frog.height - SHORT, 24, 24)), 13, 0)
