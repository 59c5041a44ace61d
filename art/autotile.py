"""Which tile of tiles.png goes where, for a level written as rows of text."""

from collections.abc import Sequence

COLUMNS = 16

# The first tile of each row of 16.
GROUND, CORNERS, GROUND_TOO, SLOPES, EARTH, WALL, BRICK, THINGS, PLANTS = range(0, 144, COLUMNS)

RISE, FALL, UNDER_RISE, UNDER_FALL, ROOF_RISE, ROOF_FALL = range(SLOPES, SLOPES + 6)
DEEP_GROUND = range(SLOPES + 6, SLOPES + 10)
POLISHED = range(SLOPES + 10, SLOPES + 14)
POND_TOP, POND = SLOPES + 14, SLOPES + 15
LEDGE = range(THINGS, THINGS + 4)
LADDER, LADDER_TOP = THINGS + 4, THINGS + 5
SPIKES_UP, SPIKES_RIGHT, SPIKES_DOWN, SPIKES_LEFT = range(THINGS + 6, THINGS + 10)
POST, CHAIN, VINE, VINE_END, ROOTS, DRIPSTONE = range(THINGS + 10, THINGS + 16)
GRASS = range(PLANTS, PLANTS + 4)
FLOWERS = range(PLANTS + 4, PLANTS + 7)
FERN, MUSHROOMS, PEBBLES, CRYSTALS, LILY, LOTUS, FENCE, WEED = range(PLANTS + 7, PLANTS + 15)

SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))
DIAGONALS = ((1, -1), (1, 1), (-1, 1), (-1, -1))
FIRM = "#/\\%=B"


def cell(rows: Sequence[str], x: int, y: int) -> str:
    """Beyond the edge a level goes on as it ends."""
    row = rows[min(max(y, 0), len(rows) - 1)]
    return row[min(max(x, 0), len(row) - 1)]


def opening(
    rows: Sequence[str], x: int, y: int, same: str, around: Sequence[tuple[int, int]] = SIDES
) -> int:
    """1 if open above, + 2 if to the right, + 4 if below, + 8 if to the left."""
    return sum(
        1 << i for i, (dx, dy) in enumerate(around) if cell(rows, x + dx, y + dy) not in same
    )


def scatter(x: int, y: int, count: int) -> int:
    """A number below `count` that looks random, but depends on the place alone."""
    return ((x * 73_856_093 ^ y * 19_349_663) * 2_654_435_761 >> 20) % count


def ground(rows: Sequence[str], x: int, y: int) -> int:
    above = cell(rows, x, y - 1)
    sides, corners = opening(rows, x, y, FIRM), opening(rows, x, y, FIRM, DIAGONALS)
    if sides:
        return (GROUND, GROUND_TOO)[scatter(x, y, 2)] + sides
    if above in "/\\":
        return UNDER_RISE if above == "/" else UNDER_FALL
    if corners:
        return CORNERS + corners
    return DEEP_GROUND[scatter(y, x, 4)] if scatter(x, y, 3) == 0 else GROUND


def strip(rows: Sequence[str], x: int, y: int) -> int:
    """0 for the middle of a row of like cells, 1 for its right end, 2 for its left, 3 for both."""
    sides = opening(rows, x, y, cell(rows, x, y) + FIRM)
    return (sides >> 1 & 1) + (sides >> 2 & 2)


def spikes(rows: Sequence[str], x: int, y: int) -> int:
    """They point away from the ground that holds them."""
    holds = ((0, 1, SPIKES_UP), (0, -1, SPIKES_DOWN), (-1, 0, SPIKES_RIGHT), (1, 0, SPIKES_LEFT))
    return next((t for dx, dy, t in holds if cell(rows, x + dx, y + dy) in FIRM), SPIKES_UP)


def tile_at(rows: Sequence[str], x: int, y: int) -> int | None:
    """The tile for a cell, counted from 0. The README lists the letters."""
    match cell(rows, x, y):
        case "#":
            return ground(rows, x, y)
        case "/":
            return RISE
        case "\\":
            return FALL
        case "%":
            return EARTH + opening(rows, x, y, FIRM)
        case "B":
            return BRICK + opening(rows, x, y, "B=")
        case ":":
            return WALL + opening(rows, x, y, ":" + FIRM)
        case "=":
            return POLISHED[strip(rows, x, y)]
        case "-":
            return LEDGE[strip(rows, x, y)]
        case "H":
            return LADDER if cell(rows, x, y - 1) == "H" else LADDER_TOP
        case "^":
            return spikes(rows, x, y)
        case _:
            return None


def plant_at(rows: Sequence[str], x: int, y: int) -> int | None:
    """Grass and flowers for an empty cell on the ground, and roots for one under it."""
    if cell(rows, x, y) in FIRM + "^H~":
        return None
    if cell(rows, x, y + 1) == "#":
        plants = (*GRASS, *GRASS, *FLOWERS, FERN, None, None)
        return plants[scatter(x, y, len(plants))]
    if cell(rows, x, y - 1) == "#":
        return (ROOTS, ROOTS, VINE_END, None, None)[scatter(x, y, 5)]
    return None
