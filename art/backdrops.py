"""Skies and parallax layers. Each repeats from side to side and pales into mist at its foot, so
that dark ground stands out against it and still water has light to mirror."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass

from canvas import Picture, blank, box, dot, glow, oval, put, shade, upside_down
from palette import (
    CLEAR,
    CREAM,
    DEEP,
    ICE,
    INK,
    JADE,
    MAUVE,
    MIST,
    NAVY,
    NIGHT,
    OCEAN,
    PEACH,
    PINE,
    PLUM,
    ROSE,
    SAND,
    SKY,
    SLATE,
    TEAL,
    Color,
    faded,
    mix,
    ramp,
)
from PIL import Image, ImageDraw

# Twice the view's width, and 72 rows more than its height for a camera that goes down.
WIDTH, HEIGHT = 768, 288
HORIZON = 140
Colors = tuple[Color, ...]


@dataclass(frozen=True)
class Mood:
    sky: Colors
    """From the top down to the horizon."""
    light: Color
    """The sun or the moon."""
    disc: tuple[int, int, int]
    """Its centre and radius."""
    stars: int
    mist: Color
    shadow: Color
    """What the land tends to as it comes nearer."""
    seed: int


MOODS = {
    "dusk": Mood((SLATE, PLUM, MAUVE, ROSE, PEACH, SAND), CREAM, (236, 98, 21), 50, mix(PEACH, ROSE, 0.3), mix(PLUM, SLATE, 0.55), 5),
    "night": Mood((INK, NIGHT, NAVY, mix(SLATE, OCEAN, 0.5), OCEAN, mix(OCEAN, SKY, 0.6)), CREAM, (140, 76, 15), 300, mix(OCEAN, SKY, 0.3), mix(NAVY, NIGHT, 0.5), 12),
    "dawn": Mood((mix(OCEAN, SKY, 0.7), SKY, mix(SKY, ICE, 0.6), mix(ICE, CREAM, 0.5), SAND, PEACH), CREAM, (262, 84, 16), 0, mix(ICE, CREAM, 0.45), mix(OCEAN, TEAL, 0.25), 23),
}  # fmt: skip


def bands(colors: Colors, top: int, bottom: int, step: int = 4) -> Picture:
    """A fall of colour in flat bands."""
    column = shade(1, HEIGHT, lambda _, y: ramp(colors, (y // step * step - top) / (bottom - top)))
    return column.resize((WIDTH, HEIGHT), Image.Resampling.NEAREST)


def cut(paint: Picture, shape: Picture) -> Picture:
    return Image.composite(paint, blank(WIDTH, HEIGHT), shape.getchannel("A"))


def wrapped(draw: Callable[[Picture], None]) -> Picture:
    """Draws on a wider picture, and folds what passes the right edge back to the left."""
    wide = blank(2 * WIDTH, HEIGHT)
    draw(wide)
    return put(wide.crop((0, 0, WIDTH, HEIGHT)), wide.crop((WIDTH, 0, 2 * WIDTH, HEIGHT)))


def waves(seed: int, *parts: tuple[int, float]) -> Callable[[float], float]:
    """A line that repeats with the picture. Each part is a number of waves and their height."""
    rng = random.Random(seed)
    shifted = [(count, size, rng.random() * math.tau) for count, size in parts]
    return lambda x: sum(size * math.sin(x * n * math.tau / WIDTH + p) for n, size, p in shifted)


def land(height_at: Callable[[int], float]) -> Picture:
    picture = blank(WIDTH, HEIGHT)
    for x in range(WIDTH):
        box(picture, x, round(height_at(x)), 1, HEIGHT, INK)
    return picture


def clouds(mood: Mood, rng: random.Random) -> Picture:
    def draw(onto: Picture) -> None:
        for i in range(11):
            x, y, length = i * 70 + rng.randrange(40), 26 + i * 37 % 76, rng.randint(46, 104)
            behind = ramp(mood.sky, y / HORIZON)
            body = mix(mix(behind, ramp(mood.sky, y / HORIZON + 0.3), 0.7), mood.light, 0.05)
            cloud = blank(length + 40, 18)
            for step in range(7):
                rise = math.sin((step + 0.6) / 7.4 * math.pi) ** 2 * rng.uniform(2, 8) + 1.5
                oval(cloud, 16 + length * step / 7, 14, rng.uniform(9, 15), rise, body)
            cloud.paste(CLEAR, (0, 14, cloud.width, 18))
            box(cloud, 2, 13, length + 22, 1, mix(body, mood.light, 0.22))
            box(cloud, rng.randrange(30), 16, length // 2, 1, body)
            put(onto, cloud, x, y - 14)

    return wrapped(draw)


def sky(mood: Mood) -> Picture:
    picture, rng = bands(mood.sky, 0, HORIZON), random.Random(mood.seed)
    for i in range(mood.stars):
        x, y = rng.randrange(2, WIDTH - 2), rng.random() ** 1.5 * min(110, 20 + mood.stars / 2)
        dot(picture, x, y, faded(CREAM, rng.uniform(0.2, 0.9) * (1 - y / 130)))
        if i % 24 == 0:
            box(picture, x - 1, int(y), 3, 1, faded(ICE, 0.5))
            box(picture, x, int(y) - 1, 1, 3, faded(ICE, 0.5))
    x, y, radius = mood.disc
    put(picture, glow(radius * 8, mood.light, 0.5, rings=8), x - radius * 4, y - radius * 4)
    oval(picture, x, y, radius, radius, mood.light)
    if mood.stars > 100:
        for dx, dy, size in ((-5, -4, 3.5), (5, 3, 2.5), (-2, 7, 2), (6, -7, 1.5)):
            oval(picture, x + dx, y + dy, size, size, mix(mood.light, MIST, 0.4))
    return put(picture, clouds(mood, rng))


def mountains(mood: Mood, seed: int, top: int, nearness: float, count: int) -> Picture:
    """Peaks with one side in the light."""
    rng, rough = random.Random(seed), waves(seed, (23, 1.3), (47, 0.8), (89, 0.4))
    dark = mix(mood.mist, mood.shadow, nearness)
    shadow = bands((dark, mood.mist), top, 148, 3)
    lit = bands((mix(dark, mix(mood.mist, mood.light, 0.3), 0.3), mood.mist), top, 148, 3)
    peaks = [
        ((i + rng.random() * 0.7) * WIDTH / count, top + rng.random() * 34) for i in range(count)
    ]
    picture = blank(WIDTH, HEIGHT)

    def add(px: float, py: float) -> None:
        def across(x: float) -> float:
            return (x - px + WIDTH / 2) % WIDTH - WIDTH / 2

        shape = land(lambda x: py + abs(across(x)) ** 0.92 * 0.85 + rough(x))
        side, spine = blank(WIDTH, HEIGHT), waves(int(px), (29, 3.0), (71, 1.4))
        for y in range(int(py) - 4, HEIGHT):
            edge = round(px + (y - py) * 0.25 + spine(y) * min(1, max(0, y - py) / 10))
            for shift in (-WIDTH, 0, WIDTH):
                ImageDraw.Draw(side).line([(edge + shift, y), (edge + shift + WIDTH // 2, y)], INK)
        put(picture, cut(put(shadow.copy(), cut(lit, side)), shape))

    for peak in sorted(peaks, key=lambda peak: peak[1]):
        add(*peak)
    return put(cut(shadow, land(lambda _: 140)), picture)


def fir(onto: Picture, x: int, foot: float, height: int) -> None:
    tier = max(3, height // 8)
    for y in range(height):
        half = y * 0.17 + (y % tier) * 0.42 * min(1, y / 8) if y < height * 0.9 else height / 45
        box(onto, x - int(half), int(foot) - height + y, 2 * int(half) + 1, 1, INK)


def forest(seed: int, level: int, tallest: int, spacing: int, cover: float) -> Picture:
    """Hills with stands of firs. `cover` is from -1, bare, to 1, unbroken."""
    rng = random.Random(seed)
    hill, stand = waves(seed, (2, 5), (5, 4), (9, 1.5)), waves(seed + 1, (3, 0.7), (7, 0.4))

    def draw(onto: Picture) -> None:
        for x in range(40, WIDTH + 40, spacing):
            thick = min(1.0, stand(x) + cover)
            if thick > 0:
                height = int(tallest * (0.35 + 0.65 * thick) * rng.uniform(0.6, 1))
                fir(onto, x + rng.randrange(spacing), level + hill(x) + 2 + height // 10, height)

    return put(land(lambda x: level + hill(x)), wrapped(draw))


def outdoors(mood: Mood) -> dict[str, Picture]:
    def misty(shape: Picture, nearness: float, foot: float, top: int, bottom: int) -> Picture:
        colors = (mix(mood.mist, mood.shadow, nearness), mix(mood.mist, mood.shadow, foot))
        return cut(bands(colors, top, bottom, 3), shape)

    far = put(mountains(mood, mood.seed, 76, 0.42, 7), mountains(mood, mood.seed + 1, 98, 0.6, 9))
    return {
        "sky": sky(mood),
        "far": far,
        "mid": misty(forest(mood.seed, 135, 22, 4, 0.45), 0.7, 0.14, 112, 162),
        "near": misty(forest(mood.seed + 7, 156, 74, 11, -0.15), 0.95, 0.45, 90, 186),
    }


def dripstone(seed: int, floor: int, roof: int, columns: int, girth: float) -> Picture:
    rng = random.Random(seed)

    def teeth(level: int, tallest: int, salt: int) -> Picture:
        roll = waves(seed + salt, (3, 6), (8, 4), (31, 1.2))
        spikes = [(rng.randrange(WIDTH), rng.uniform(0.2, 1) * tallest) for _ in range(34)]
        spikes += [
            (int((i + 0.4) * WIDTH / columns) + seed * 37 % 90, -1.0) for i in range(columns)
        ]

        def height_at(x: int) -> float:
            rise = 0.0
            for at, size in spikes:
                away = abs((x - at + WIDTH / 2) % WIDTH - WIDTH / 2)
                if size < 0:
                    rise = max(rise, 260 * math.exp(-((away / girth) ** 0.8)))
                else:
                    rise = max(rise, size * math.exp(-away / (1.5 + size / 9)))
            return level + roll(x) - rise

        return land(height_at)

    return put(teeth(floor, 30, 0), upside_down(teeth(HEIGHT - roof, 46, 1)))


def cavern() -> dict[str, Picture]:
    mist, rng = mix(TEAL, SKY, 0.35), random.Random(9)
    air = bands((NIGHT, DEEP, PINE, mist, mix(mist, ICE, 0.35)), 0, 150)
    shafts = blank(WIDTH, HEIGHT)
    for x, width in ((120, 26), (160, 9), (300, 16), (470, 30), (640, 12)):
        for y in range(170):
            light = faded(ICE, 0.16 * math.sin(y // 6 * 6 / 170 * math.pi))
            box(shafts, x - y // 3, y, width + y // 8, 1, light)
    layers = {"sky": put(air, shafts)}
    for name, seed, floor, roof, near, columns in (
        ("far", 1, 146, 52, 0.3, 6),
        ("mid", 2, 164, 30, 0.55, 4),
        ("near", 3, 186, 8, 0.85, 2),
    ):
        colors = (
            mix(PINE, NIGHT, near + 0.3),
            mix(mist, DEEP, near + 0.12),
            mix(mist, DEEP, near * 0.6),
        )
        shape = dripstone(seed, floor, roof, columns, 4 + near * 8)
        specks = blank(WIDTH, HEIGHT)
        for _ in range(150):
            color = faded(rng.choice((ICE, JADE, SKY)), rng.uniform(0.3, 0.9))
            dot(specks, rng.randrange(WIDTH), rng.random() ** 2 * 120, color)
        layers[name] = cut(put(bands(colors, 20, floor + 24, 3), specks), shape)
    return layers


def pictures() -> dict[str, dict[str, Picture]]:
    """For each mood its layers, the farthest first."""
    return {**{name: outdoors(mood) for name, mood in MOODS.items()}, "cavern": cavern()}
