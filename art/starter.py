"""The two levels that `pixelpond new` writes, and the things that a designer can place in them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import autotile
import props
from canvas import TILE

Cell = tuple[int, int]
Value = bool | float | str

COLORS = ("gold", "blue", "green", "pink")
DIRECTIONS = ("auto", "left", "right", "up", "down")
ENUMS = {"Color": COLORS, "Direction": DIRECTIONS}


@dataclass(frozen=True)
class Field:
    """`kind` is bool, float, string, one of ENUMS, `target` (another thing) or `path`."""

    name: str
    kind: str
    default: Value
    doc: str


@dataclass(frozen=True)
class Kind:
    """`icon` counts from 0 in icons.png. Only a thing that `stretches` can be resized.

    One with no `role` is known by its name.
    """

    name: str
    role: str
    icon: int | None
    doc: str
    fields: tuple[Field, ...] = ()
    size: Cell = (TILE, TILE)
    stretches: bool = False


def speed(tiles: float) -> Field:
    return Field("speed", "float", tiles, "Tiles a second")


def seconds(name: str, default: float, doc: str) -> Field:
    return Field(name, "float", default, f"Seconds {doc}")


PATH = Field("path", "path", "", "Where it goes")
COLOR = Field("color", "Color", "gold", "A key opens the gates of its colour")
DIRECTION = Field("direction", "Direction", "auto", "With auto, away from its wall")
TARGET = Field("target", "target", "", "The gate, platform, laser or rocket pad that it works")
HOLD = "Whether it acts only while it is pressed"

KINDS = (
    Kind("Start", "start", 0, "Where the hero begins"),
    Kind("Exit", "exit", 1, "Ends the level", (
        Field("next_level", "string", "", "The level that it leads to, if not the next one"),
    ), (TILE, 2 * TILE)),
    Kind("Checkpoint", "checkpoint", 2, "Where the hero comes back"),
    Kind("Pickup", "pickup", 3, "Something to collect"),
    Kind("Cube", "cube", 4, "Gives the hero the companion cube"),
    Kind("Square", "square", 5, "A loose box that floats"),
    Kind("RocketPad", "rocket_pad", 6, "Fires rockets at the hero", (
        speed(6), Field("range", "float", 0, "Tiles within which it fires; 0 is any distance"),
    )),
    Kind("Laser", "laser", 7, "Fires a beam", (
        DIRECTION, seconds("on", 0, "that it fires"), seconds("off", 0, "that it rests"),
        seconds("phase", 0, "that it is ahead by"),
    )),
    Kind("MovingSpikes", "moving_spikes", 8, "Shoots out, or follows a path", (
        DIRECTION, speed(0), seconds("wait", 0, "at each end of its path"), PATH,
    )),
    Kind("Enemy", "enemy", 9, "Patrols its ledge, or its path", (
        speed(2), Field("stompable", "bool", True, "Whether landing on it beats it"), PATH,
    )),
    Kind("MovingPlatform", "moving_platform", 10, "Carries the hero along its path", (
        speed(3), seconds("wait", 0.5, "at each end"),
        Field("one_way", "bool", False, "Whether it can be jumped through"), PATH,
    ), (3 * TILE, TILE // 2), stretches=True),
    Kind("Key", "key", 11, "Opens a gate", (COLOR,)),
    Kind("Gate", "gate", 12, "Opens to a key, or to a switch that targets it", (COLOR,),
         (TILE, 3 * TILE), stretches=True),
    Kind("Switch", "switch", 13, "Works its target", (TARGET, Field("hold", "bool", False, HOLD))),
    Kind("Plate", "switch", 14, "A switch that needs a weight on it", (
        TARGET, Field("hold", "bool", True, HOLD),
    )),
    Kind("Spring", "spring", 15, "Throws the hero", (Field("height", "float", 7, "In tiles"),)),
    Kind("Crumble", "crumble", 16, "Gives way under the hero", (
        seconds("delay", 0.5, "that it holds"), seconds("respawn", 2.5, "until it is back"),
    )),
    Kind("Sign", "sign", 17, "Shows its text", (
        Field("text", "string", "Hello!", "{jump} shows the player's key for that button"),
    )),
    Kind("Door", "exit", 18, "Leads to an object of this level or of another", (
        Field("name", "string", "", "What other doors call it"),
        Field("to", "string", "", "The level that it leads to, if not this one"),
        Field("door", "string", "", "The name of the object that the hero comes out at"),
        Field("press_up", "bool", True, "Whether it waits for up, instead of acting on touch"),
        Field("needs", "string", "", "What must hold for it to open, such as coins >= 3"),
    ), (TILE, 2 * TILE)),
    Kind("Coin", "", 19, "See [actors.Coin] in pixelpond.toml"),
    Kind("Slime", "", 20, "See [actors.Slime] in pixelpond.toml", (PATH,)),
    Kind("Elder", "", 21, "See [actors.Elder] in pixelpond.toml"),
    Kind("Camera", "", None, "Holds the view while the hero is in it", (), (24 * TILE, 14 * TILE),
         stretches=True),
    Kind("Mirror", "mirror", None, "An upright mirror", (), (2 * TILE, 3 * TILE), stretches=True),
    Kind("Barrier", "barrier", None, "Stops the cube and rockets only", (
        Field("role", "string", "barrier", "By its name alone, a barrier could be a wall"),
    ), stretches=True),
)  # fmt: skip
KIND = {kind.name: kind for kind in KINDS}

LEVEL_FIELDS = (
    Field("title", "string", "", "Shown as the level begins"),
    Field("squares", "bool", False, "Whether the hero can put down squares"),
)

LETTERS = {
    "P": "Start", "E": "Exit", "C": "Checkpoint", "o": "Coin", "N": "Slime", "K": "Key",
    "G": "Gate", "D": "Gate", "T": "Switch", "J": "Spring", "c": "Crumble", "L": "MovingPlatform",
    "S": "Sign", "A": "Elder", "O": "Door",
}  # fmt: skip


@dataclass(frozen=True)
class Thing:
    """It stands on the bottom left corner of its cell. `target` is another thing's letter."""

    kind: Kind
    letter: str
    cell: Cell
    values: Mapping[str, Value]
    target: str | None
    path_to: Cell | None

    def rect(self) -> tuple[int, int, int, int]:
        (column, row), (width, height) = self.cell, self.kind.size
        top = row * TILE if height < TILE else (row + 1) * TILE - height
        return column * TILE, top, width, height


@dataclass(frozen=True)
class Level:
    """Each prop is a name, and the cell of its bottom left corner."""

    name: str
    title: str
    mood: str
    sky: str
    plan: str
    large_props: tuple[tuple[str, int, int], ...]
    small_props: tuple[tuple[str, int, int], ...]
    signs: tuple[str, ...]
    paths: Mapping[str, Cell] = field(default_factory=dict)
    door: Mapping[str, Value] = field(default_factory=dict)

    def rows(self) -> list[str]:
        return self.plan.split()

    def size(self) -> Cell:
        return len(self.rows()[0]), len(self.rows())

    def cells(self) -> Iterator[tuple[int, int, str]]:
        for y, row in enumerate(self.rows()):
            yield from ((x, y, letter) for x, letter in enumerate(row))

    def things(self) -> list[Thing]:
        signs, found = iter(self.signs), []
        for x, y, letter in sorted(cell for cell in self.cells() if cell[2] in LETTERS):
            values: dict[str, Value] = {"text": next(signs)} if letter == "S" else {}
            values |= {"color": "blue"} if letter == "D" else {}
            values |= self.door if letter == "O" else {}
            target, kind = "D" if letter == "T" else None, KIND[LETTERS[letter]]
            found.append(Thing(kind, letter, (x, y), values, target, self.paths.get(letter)))
        return found

    def ponds(self) -> list[tuple[int, int, int, int]]:
        """The rectangle around each body of water, in cells."""
        wet = {(x, y) for x, y, letter in self.cells() if letter == "~"}
        columns, ponds = {x for x, _ in wet}, []
        for left in sorted(x for x in columns if x - 1 not in columns):
            right = next(x for x in range(left, self.size()[0] + 1) if x not in columns)
            rows = [y for x, y in wet if left <= x < right]
            ponds.append((left, min(rows), right - left, max(rows) - min(rows) + 1))
        return ponds

    def plants(self) -> dict[Cell, int]:
        rows = self.rows()
        chosen = {(x, y): autotile.plant_at(rows, x, y) for x, y, letter in self.cells()
                  if letter == "."}  # fmt: skip
        grown = {cell: tile for cell, tile in chosen.items() if tile is not None}
        return grown | self.lilies() | self.shade()

    def shade(self) -> dict[Cell, int]:
        """Without it the backdrop shows through the water, and washes out the reflection."""
        rows = self.rows()
        return {
            (x, y): autotile.POND if rows[y - 1][x] == "~" else autotile.POND_TOP
            for x, y, letter in self.cells()
            if letter == "~"
        }

    def lilies(self) -> dict[Cell, int]:
        return {
            (left + step, top - 1): tile
            for left, top, width, _ in self.ponds()
            for step, tile in ((1, autotile.LILY), (width - 3, autotile.LOTUS))
        }


def stamped(placed: tuple[tuple[str, int, int], ...]) -> dict[Cell, int]:
    """The tile of props.png in each cell that these props cover."""
    tiles = {}
    for name, x, y in placed:
        column, row, width, height = props.PLACES[name]
        for dx, dy in ((dx, dy) for dx in range(width) for dy in range(height)):
            tiles[x + dx, y - height + 1 + dy] = (row + dy) * autotile.COLUMNS + column + dx
    return tiles


MEADOW = Level(
    "Meadow", "The meadow", "dusk", "#343a66",
    r"""
    ............................................................
    ............................................................
    ............................................................
    ...............................................o.o..........
    ............................................................
    ..............................................-----......E..
    ......................o.o.............................######
    ...........o..........................................######
    .....................-----............................######
    ........../##\........................................######
    ..P.S..A./####\.O............S.C..N......^^..J........######
    ###################.........################################
    ###################~~~~~~~~~################################
    ###################~~~~~~~~~################################
    ###################~~~~~~~~~################################
    ############################################################
    """,
    (("willow", 13, 10), ("pine", 0, 10), ("blossom", 32, 10), ("pine", 51, 10), ("lamp", 54, 5)),
    (("bush", 0, 10), ("reeds", 18, 10), ("tall_reeds", 28, 10), ("boulder", 48, 10)),
    ("{left} {right} run, {jump} jumps", "Land on the slime twice to beat it"),
    {"N": (39, 10)},
    {"name": "Shortcut", "to": "Ruins", "door": "Arch", "needs": "coins >= 3"},
)  # fmt: skip

RUINS = Level(
    "Ruins", "The ruins", "night", "#0e0f22",
    r"""
    ..............................................BBBBBBBBBB....
    ..............................................BBBBBBBBBB....
    ..............................................BBBBBBBBBB....
    ..............................................BBBBBBBBBB....
    ..............K.......................T.......BBBBBBBBBB....
    ...........H-----..................H-----.....BBBBBBBBBB....
    ...........H.......................H..........BBBBBBBBBB....
    ...........H............o.o.o......H..........BBBBBBBBBB....
    ...........H.......................H........................
    ...........H.......................H........................
    ..P..S..O..H...o.................C.H...........G..o.o.D...E.
    ###################L............########ccc#################
    ###################~~~~~~~~~~~~~########^^^#################
    ###################~~~~~~~~~~~~~############################
    ###################~~~~~~~~~~~~~############################
    ############################################################
    """,
    (("arch", 6, 10), ("lamp", 16, 10), ("willow", 33, 10), ("lantern", 49, 10), ("pine", 57, 10)),
    (("pillar", 0, 10), ("broken_pillar", 13, 10), ("reeds", 32, 10), ("bush", 44, 10)),
    ("One gate wants a key, and one a switch",),
    {"L": (29, 11)},
    {"name": "Arch", "to": "Meadow", "door": "Shortcut"},
)  # fmt: skip

LEVELS = (MEADOW, RUINS)
