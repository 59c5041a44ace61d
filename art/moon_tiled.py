"""The rooms of The Stolen Moon as Tiled maps, dressed with plants, posts, lamps and mirrors."""

from collections.abc import Iterator
from itertools import count
from xml.etree.ElementTree import Element, fromstring

import autotile as at
import moon_places
import props
import starter_tiled
from canvas import TILE
from moon_rooms import ROOMS, Room, Thing
from starter import Cell
from starter_tiled import PARALLAX, PROPS, TILES, Map, add, document

LANTERNS = 2001
MOODS = {"shore": "dusk", "cave": "cavern", "hall": "hall"}
GROUND = "#/\\%B=-H^"
THINGS = {
    "P": "Start", "C": "Checkpoint", "o": "Gem", "*": "Pearl", "c": "Crab", "b": "Burr", "f": "Puffcap",
    "h": "Heron", "X": "Bramble", "G": "Glass", "D": "Gate", "U": "Cube",
    "k": "Crumble", "L": "MovingPlatform", "<": "Way", ">": "Way",
}  # fmt: skip
# A column of one of these is one thing.
TALL = "XGD"
SIZES = {
    "Door": (16, 32), "Exit": (16, 32), "Way": (16, 96), "Heron": (16, 24), "Bell": (20, 32), "Warden": (14, 96),
    "King": (28, 40), "MovingPlatform": (48, 8), "Square": (12, 12), "Crab": (14, 10), "Burr": (12, 14),
}  # fmt: skip
SCENERY = {
    "W": "willow", "Y": "blossom", "I": "pine", "r": "reeds", "q": "bush", "l": "lamp", "p": "pillar",
    "y": "crystal",
}  # fmt: skip
# How far down the view the backdrops meet the ground.
HORIZON = 152
MIRROR, FRAME = (3, 5), 4
DARKNESS = {"cave": "#4a548c"}


def terrain(room: Room) -> list[str]:
    """The rows with each thing replaced by what it stands in."""
    rows = [list(row) for row in room.rows()]
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            beside = {row[max(x - 1, 0)], row[min(x + 1, len(row) - 1)]}
            if letter not in GROUND + "~?:.":
                row[x] = next((it for it in "~?:" if it in beside), ".")
            if letter in TALL and row[x] == "?":
                row[x] = ":"
            if letter in "Sk" and rows[y + 1][x] == ":":
                row[x] = ":"
    return ["".join(row) for row in rows]


def cells(rows: list[str]) -> Iterator[tuple[int, int, str]]:
    return ((x, y, letter) for y, row in enumerate(rows) for x, letter in enumerate(row))


def is_wet(rows: list[str], x: int, y: int) -> bool:
    return rows[y][x] == "~" or (rows[y][x] == "^" and is_wet(rows, x, y - 1))


def pools(rows: list[str]) -> Iterator[tuple[int, int, int, int]]:
    """Each run of wet cells in a row, joined with the same runs below it."""
    runs: set[tuple[int, int, int]] = set()
    for y, row in enumerate(rows):
        wet = "".join("~" if is_wet(rows, x, y) else " " for x in range(len(row)))
        starts = (x for x in range(len(wet)) if wet[x] == "~" and wet[x - 1 : x] != "~")
        runs |= {(x, y, len(wet[x:].split()[0])) for x in starts}
    for x, y, width in sorted(runs):
        if (x, y - 1, width) not in runs:
            yield x, y, width, next(h for h in range(len(rows)) if (x, y + h, width) not in runs)


def holders(room: Room, rows: list[str]) -> dict[Cell, int | None]:
    """On the shore a ledge stands on posts, and under a roof it hangs on chains."""
    tiles: dict[Cell, int | None] = {}
    for x, y, letter in cells(rows):
        if letter != "-" or (
            at.strip(rows, x, y) == 0 and (x % 5 != 1 or rows[y][x - 2 : x + 3] != "-----")
        ):
            continue
        step, tile = (1, at.POST) if room.place == "shore" else (-1, at.CHAIN)
        along = y if step > 0 else y - 1
        while 0 <= along < len(rows) and rows[along][x] not in at.FIRM:
            tiles[x, along] = tile
            along += step
    for x, y, letter in cells(room.rows()):
        if "lantern" in room.things.get(letter, {}):
            tiles |= {(x, along): at.CHAIN for along in range(y)}
    return tiles


def details(room: Room, rows: list[str], solid: list[str]) -> dict[Cell, int | None]:
    tiles: dict[Cell, int | None] = {}
    for x, y, letter in cells(rows):
        below, above = at.cell(solid, x, y + 1), at.cell(solid, x, y - 1)
        if letter == "~" and below == "#" and at.scatter(x, y, 3) == 0:
            tiles[x, y] = at.WEED
        elif letter == "." and below == "~" and room.place == "shore":
            tiles[x, y] = (at.LILY, at.LOTUS, at.LILY, *[None] * 8)[at.scatter(x, y, 11)]
        elif letter == "." and room.place == "shore":
            tiles[x, y] = at.plant_at(solid, x, y)
        elif letter == "." and below == "#":
            tiles[x, y] = (at.MUSHROOMS, at.PEBBLES, at.CRYSTALS, *[None] * 5)[at.scatter(x, y, 8)]
        elif letter == "." and above == "#":
            tiles[x, y] = (at.DRIPSTONE, at.VINE_END, None)[at.scatter(x, y, 3)]
    return tiles


def scenery(room: Room) -> dict[Cell, int | None]:
    tiles: dict[Cell, int | None] = {}
    for x, y, letter in cells(room.rows()):
        if letter in SCENERY:
            column, row, width, height = props.PLACES[SCENERY[letter]]
            left = x if letter == "l" else x - width // 2
            for i, j in ((i, j) for i in range(width) for j in range(height)):
                tiles[left + i, y + 1 - height + j] = (row + j) * at.COLUMNS + column + i
        elif letter == "M":
            (column, row, _, _), (width, height) = props.PLACES["mirror"], MIRROR
            for i, j in ((i, j) for i in range(width) for j in range(height)):
                part = (j > 0) + (j == height - 1)
                tiles[x + i, y + 1 - height + j] = (row + part) * at.COLUMNS + column + i
    return tiles


def describe(element: Element, values: Thing) -> Element:
    kinds = {bool: "bool", int: "int", float: "float"}
    properties = Element("properties")
    for name, value in sorted(values.items()):
        own = add(properties, "property", name=name)
        if name == "target" or type(value) in kinds:
            own.set("type", "object" if name == "target" else kinds[type(value)])
        own.set("value", starter_tiled.text_of(value))
    if len(properties):
        element.append(properties)
    return element


def thing_at(room: Room, rows: list[str], x: int, y: int) -> Thing:
    match letter := rows[y][x]:
        case "<":
            return {"type": "Way", "name": "West", "to": room.left, "door": "East"}
        case ">":
            return {"type": "Way", "name": "East", "to": room.right, "door": "West"}
        case "D":
            return {"type": "Gate", "name": "Gate", **room.gate}
        case "T":
            kind = "Plate" if room.place == "cave" else "Switch"
            return {"type": kind, "opens": "Gate", "light": 3}
        case "S":
            return {"type": "Square", "light": 3}
        case "L":
            track = rows[y][x + 1 :]
            return {
                "type": "MovingPlatform",
                "move_x": len(track) - len(track.lstrip("+")),
                "one_way": True,
            }
        case "C":
            return {"type": "Checkpoint", "name": f"Rest{rows[y][: x + 1].count('C')}"}
        case _:
            return {"type": THINGS[letter]} if letter in THINGS else room.things.get(letter, {})


def add_thing(tmx: Map, layer: Element, rows: list[str], x: int, y: int, thing: Thing) -> None:
    """It stands on the bottom of its cell, but for a lift, which is level with the top."""
    values, letter = dict(thing), rows[y][x]
    named = {key: values.pop(key) for key in ("name", "type") if key in values}
    cells_tall = next(h for h in count(1) if letter not in TALL or rows[y - h][x] != letter)
    width, height = SIZES.get(str(named["type"]), (TILE, TILE * cells_tall))
    left = x * TILE + (TILE - width) // 2
    top = y * TILE if letter == "L" else (y + 1) * TILE - height
    describe(tmx.object(layer, **named, x=left, y=top, width=width, height=height), values)


def add_things(tmx: Map, room: Room) -> None:
    layer, rows = tmx.layer("objectgroup", "Things"), room.rows()
    for x, y, letter in cells(rows):
        thing, left, bottom = thing_at(room, rows, x, y), x * TILE, (y + 1) * TILE
        if "lantern" in thing:
            number = LANTERNS + int(thing["lantern"]) - 1
            tmx.object(layer, gid=number, x=left - 7, y=bottom - 2, width=30, height=26)
        elif letter == "y":
            light = {"light": 'radius = 7, color = "#80d0ff"'}
            add(describe(tmx.object(layer, x=left + 8, y=bottom - 20), light), "point")
        elif letter == "M":
            width, height = (side * TILE - 2 * FRAME for side in MIRROR)
            box = {
                "x": left + FRAME,
                "y": bottom - FRAME - height,
                "width": width,
                "height": height,
            }
            describe(tmx.object(layer, type="Mirror", **box), {"side": "left", "behind": True})
        elif thing and not (letter in TALL and rows[y + 1][x] == letter):
            add_thing(tmx, layer, rows, x, y, thing)
    if room.camera_row:
        top, width = room.camera_row * TILE, tmx.width * TILE
        tmx.object(layer, type="Camera", x=0, y=top, width=width, height=216)


def room_tmx(room: Room) -> str:
    rows = terrain(room)
    solid = [row.replace("?", "#") for row in rows]
    tmx = Map((len(rows[0]), len(rows)), "#191b36")
    darkness = room.darkness or DARKNESS.get(room.place)
    music = f"../music/{'king' if room.name == 'throne' else room.place}.ogg"
    describe(
        tmx.root,
        {"title": room.title, "music": music, **({"darkness": darkness} if darkness else {})},
    )
    for first, name in ((TILES, room.place), (PROPS, "props"), (LANTERNS, "lanterns")):
        if name != "lanterns" or any("lantern" in it for it in room.things.values()):
            add(tmx.root, "tileset", firstgid=first, source=f"../art/{name}.tsx")
    for name, factor in PARALLAX.items():
        layer = tmx.layer(
            "imagelayer", name.title(), locked=1, parallaxx=factor, parallaxy=0, repeatx=1
        )
        if room.camera_row:
            shore = next(y for y, row in enumerate(rows) if "~" in row)
            layer.set("offsety", str((shore - room.camera_row) * TILE - HORIZON))
        add(
            layer,
            "image",
            source=f"../art/{room.mood or MOODS[room.place]}-{name}.png",
            width=768,
            height=288,
        )

    def behind(x: int, y: int) -> int | None:
        if is_wet(rows, x, y):
            return at.POND if is_wet(rows, x, y - 1) or rows[y - 1][x] != "." else at.POND_TOP
        is_indoors = rows[y][x] in ":?%" or (rows[y][x] == "H" and rows[y][x - 1] in ":#")
        return at.WALL if is_indoors else None

    def ground(x: int, y: int) -> int | None:
        if rows[y][x] == rows[y - 1][x] == "=":
            return moon_places.DEEP_POLISHED
        return None if rows[y][x] in ":?" else at.tile_at(solid, x, y)

    everywhere = [(x, y) for x, y, _ in cells(rows)]
    tmx.tiles("Background", TILES, {cell: behind(*cell) for cell in everywhere})
    tmx.tiles("Scenery", PROPS, scenery(room))
    tmx.tiles("Back details", TILES, holders(room, rows))
    tmx.tiles("Ground", TILES, {cell: ground(*cell) for cell in everywhere})
    tmx.tiles("Details", TILES, details(room, rows, solid))
    water = tmx.layer("objectgroup", "Water", color="#54a5d6")
    for pool in pools(rows):
        x, y, width, height = (side * TILE for side in pool)
        clear = {"strength": 0.9, "ripple": 1, "fade": 0} if room.camera_row else {}
        describe(tmx.object(water, type="Water", x=x, y=y, width=width, height=height), clear)
    add_things(tmx, room)
    hidden = {(x, y): at.tile_at(solid, x, y) for x, y, letter in cells(rows) if letter == "?"}
    tmx.tiles("Foreground", TILES, hidden)
    tmx.root[-1].set("opacity", "0.85")
    return tmx.text()


def place_tsx(place: str) -> str:
    root = fromstring(starter_tiled.tiles_tsx())
    root.set("name", place)
    root[0].set("source", f"{place}.png")
    deep = Element("tile", id=str(moon_places.DEEP_POLISHED))
    root.insert(-1, describe(deep, {"role": "polished"}))
    return document(root)


def lanterns_tsx() -> str:
    root = add(
        Element(""),
        "tileset",
        version="1.8",
        name="lanterns",
        tilewidth=30,
        tileheight=26,
        tilecount=4,
        columns=4,
    )
    add(root, "image", source="lanterns.png", width=120, height=26)
    return document(root)


def files() -> dict[str, str]:
    """The text of each file, by its path in the project."""
    return {
        **{f"levels/{room.name}.tmx": room_tmx(room) for room in ROOMS},
        **{f"art/{place}.tsx": place_tsx(place) for place in MOODS},
        "art/props.tsx": starter_tiled.props_tsx(),
        "art/lanterns.tsx": lanterns_tsx(),
        "game.tiled-project": starter_tiled.project(),
    }
