"""LDtk's auto-layer rules for tiles.png, and the tiles that the editor paints with them.

Each rule has one tile, and chooses by place with a modulo and never by chance, so the editor
paints exactly what `paint` does.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import autotile
from starter import Cell, Level

# The IntGrid's values count from 1: a letter, a name and a colour each. `Ramp` and `Thorns` mean
# nothing to the engine, so their shapes are those of the tiles painted for them, which have tags.
VALUES = (
    ("#", "Ground", "#4BB286"), ("B", "Stone_wall", "#9086BB"), ("%", "Diggable", "#B47A5C"),
    ("/\\", "Ramp", "#A6EBA4"), ("-", "One_way", "#F7A98C"), ("H", "Ladder", "#FFCB47"),
    ("^", "Thorns", "#FF3358"), ("~", "Water", "#54A5D6"),
)  # fmt: skip
GROUND, STONE, EARTH, RAMP, LEDGE, LADDER, THORNS, WATER = range(1, len(VALUES) + 1)
FIRM_VALUES = (GROUND, STONE, EARTH, RAMP)
FIRM_GROUP = 1
# In a pattern: any value of the group, and any value at all. A minus sign means "not".
FIRM, ANYTHING = (FIRM_GROUP + 1) * 1000, 1_000_001

ABOVE, RIGHT, BELOW, LEFT = autotile.SIDES


@dataclass(frozen=True)
class Rule:
    """Paints `tile` where the cells around fit `pattern`, in every `modulo`th column."""

    tile: int
    pattern: Mapping[Cell, int]
    modulo: Cell = (1, 1)
    offset: int = 0

    def fits(self, grid: Sequence[Sequence[int]], x: int, y: int) -> bool:
        def holds(dx: int, dy: int, wanted: int) -> bool:
            inside = 0 <= y + dy < len(grid) and 0 <= x + dx < len(grid[0])
            if not inside and self.outside() is None:
                return False
            value = grid[y + dy][x + dx] if inside else GROUND
            matches = {FIRM: value in FIRM_VALUES, ANYTHING: value != 0}
            return matches.get(abs(wanted), value == abs(wanted)) == (wanted > 0)

        is_on_turn = (x - self.offset) % self.modulo[0] == 0 and y % self.modulo[1] == 0
        return is_on_turn and all(holds(*step, wanted) for step, wanted in self.pattern.items())

    def outside(self) -> int | None:
        """Ground goes on past the level's edge, but grows no plants from there."""
        return None if self.pattern[0, 0] == -ANYTHING else GROUND


def by_sides(value: int, first: int, same: int, every: range = range(16)) -> Iterator[Rule]:
    for sides in every:
        around = {step: -same if sides >> i & 1 else same for i, step in enumerate(autotile.SIDES)}
        yield Rule(first + sides, {(0, 0): value} | around)


def ground() -> Iterator[Rule]:
    here = {(0, 0): GROUND}
    yield Rule(autotile.UNDER_RISE, here | {ABOVE: RAMP, (1, -1): FIRM})
    yield Rule(autotile.UNDER_FALL, here | {ABOVE: RAMP})
    yield Rule(
        autotile.GROUND_TOO + 1, next(by_sides(GROUND, 0, FIRM, range(1, 2))).pattern, (2, 1)
    )
    yield from by_sides(GROUND, autotile.GROUND, FIRM, range(1, 16))
    for corners in range(1, 16):
        steps = enumerate(autotile.DIAGONALS)
        around = {step: -FIRM if corners >> i & 1 else FIRM for i, step in steps}
        yield Rule(autotile.CORNERS + corners, here | around)
    for tile, modulo in zip(autotile.DEEP_GROUND, ((7, 2), (5, 3), (11, 1), (4, 5)), strict=True):
        yield Rule(tile, here, modulo, tile % modulo[0])
    yield Rule(autotile.GROUND, here)


def ramps() -> Iterator[Rule]:
    here = {(0, 0): RAMP}
    yield Rule(autotile.ROOF_RISE, here | {ABOVE: FIRM, BELOW: -FIRM, LEFT: FIRM})
    yield Rule(autotile.ROOF_FALL, here | {ABOVE: FIRM, BELOW: -FIRM})
    yield Rule(autotile.FALL, here | {LEFT: FIRM, RIGHT: -FIRM})
    yield Rule(autotile.RISE, here)


def fittings() -> Iterator[Rule]:
    for ends in range(4):
        right, left = (-ANYTHING if ends >> i & 1 else ANYTHING for i in range(2))
        yield Rule(autotile.LEDGE[ends], {(0, 0): LEDGE, RIGHT: right, LEFT: left})
    yield Rule(autotile.LADDER, {(0, 0): LADDER, ABOVE: LADDER})
    yield Rule(autotile.LADDER_TOP, {(0, 0): LADDER})
    yield Rule(autotile.SPIKES_UP, {(0, 0): THORNS, BELOW: FIRM})
    yield Rule(autotile.SPIKES_DOWN, {(0, 0): THORNS, ABOVE: FIRM})
    yield Rule(autotile.SPIKES_RIGHT, {(0, 0): THORNS, LEFT: FIRM})
    yield Rule(autotile.SPIKES_LEFT, {(0, 0): THORNS, RIGHT: FIRM})
    yield Rule(autotile.SPIKES_UP, {(0, 0): THORNS})


def plants() -> Iterator[Rule]:
    air = {(0, 0): -ANYTHING}
    on_ground = (*autotile.FLOWERS, autotile.FERN, *autotile.GRASS)
    for tile, every in zip(on_ground, (13, 11, 17, 19, 7, 5, 3, 2), strict=True):
        yield Rule(tile, air | {BELOW: GROUND}, (every, 1), tile % every)
    yield Rule(autotile.ROOTS, air | {ABOVE: GROUND}, (3, 1))
    yield Rule(autotile.LOTUS, air | {BELOW: WATER}, (13, 1))
    yield Rule(autotile.LILY, air | {BELOW: WATER}, (5, 1))


def shade() -> Iterator[Rule]:
    yield Rule(autotile.POND_TOP, {(0, 0): WATER, ABOVE: -ANYTHING})
    yield Rule(autotile.POND, {(0, 0): WATER})


GROUPS = {
    "Ground": tuple(ground()),
    "Stone": tuple(by_sides(STONE, autotile.BRICK, STONE)),
    "Soft earth": tuple(by_sides(EARTH, autotile.EARTH, FIRM)),
    "Ledges, ladders and thorns": tuple(fittings()),
    "Plants": tuple(plants()),
    "Shade behind water": tuple(shade()),
}
# Tiles that are painted on the grid itself add no ground to it, so ramps have a layer of their own.
LAYERS = {"Cells": GROUPS, "Ramps": {"Ramps": tuple(ramps())}}


def grid_of(level: Level) -> list[list[int]]:
    values = {letter: n for n, (letters, _, _) in enumerate(VALUES, 1) for letter in letters}
    return [[values.get(letter, 0) for letter in row] for row in level.rows()]


def paint(grid: Sequence[Sequence[int]], rules: Sequence[Rule]) -> Iterator[tuple[Cell, int]]:
    """Each painted cell, and the index of the first rule that fits it."""
    for y, row in enumerate(grid):
        for x in range(len(row)):
            fitting = (index for index, rule in enumerate(rules) if rule.fits(grid, x, y))
            if (index := next(fitting, None)) is not None:
                yield (x, y), index
