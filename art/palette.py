"""The one palette. Skies, mist and glows are blends of these colours, and nothing else is."""

Color = tuple[int, int, int, int]


def rgb(value: int) -> Color:
    return (value >> 16, value >> 8 & 255, value & 255, 255)


CLEAR: Color = (0, 0, 0, 0)

INK, NIGHT, NAVY, SLATE = rgb(0x0E0F22), rgb(0x191B36), rgb(0x24284B), rgb(0x343A66)
DUSK, HAZE, LILAC, MIST = rgb(0x4A4E84), rgb(0x68669F), rgb(0x9086BB), rgb(0xC2B4D8)
PLUM, MAUVE, ROSE = rgb(0x68467E), rgb(0xA05C8C), rgb(0xD87F8E)
PEACH, SAND, CREAM = rgb(0xF7A98C), rgb(0xFFD5A0), rgb(0xFFF6E0)
DEEP, PINE, TEAL = rgb(0x15303F), rgb(0x1C4F58), rgb(0x287C72)
JADE, MINT = rgb(0x4BB286), rgb(0xA6EBA4)
OCEAN, SKY, ICE = rgb(0x2D5A94), rgb(0x54A5D6), rgb(0xAAEBF2)
UMBER, CLAY, TAN = rgb(0x472C42), rgb(0x784A4E), rgb(0xB47A5C)
AMBER, GOLD = rgb(0xE88A3A), rgb(0xFFCB47)
# Only things that hurt wear these two.
RED, WINE = rgb(0xFF3358), rgb(0xA3194A)

# The letters that stand for colours in pictures drawn as text.
LETTERS: dict[str, Color] = {
    ".": CLEAR,
    **dict(zip("KNnsdhlm", (INK, NIGHT, NAVY, SLATE, DUSK, HAZE, LILAC, MIST), strict=True)),
    **dict(zip("PVpeyw", (PLUM, MAUVE, ROSE, PEACH, SAND, CREAM), strict=True)),
    **dict(zip("DFtjM", (DEEP, PINE, TEAL, JADE, MINT), strict=True)),
    **dict(zip("oSiuCT", (OCEAN, SKY, ICE, UMBER, CLAY, TAN), strict=True)),
    **dict(zip("agRW", (AMBER, GOLD, RED, WINE), strict=True)),
}


def mix(a: Color, b: Color, amount: float) -> Color:
    """`a` at 0, `b` at 1."""
    amount = min(1.0, max(0.0, amount))
    red, green, blue, alpha = (round(x + (y - x) * amount) for x, y in zip(a, b, strict=True))
    return (red, green, blue, alpha)


def faded(color: Color, opacity: float) -> Color:
    return (color[0], color[1], color[2], round(color[3] * min(1.0, max(0.0, opacity))))


def ramp(colors: tuple[Color, ...], at: float) -> Color:
    """The first colour at 0, the last at 1, and the others evenly between."""
    at = min(1.0, max(0.0, at)) * (len(colors) - 1)
    index = min(int(at), len(colors) - 2)
    return mix(colors[index], colors[index + 1], at - index)
