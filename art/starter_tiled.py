"""The starter levels as Tiled files, in a form that Tiled 1.8 and later open."""

import json
from collections.abc import Iterable, Mapping
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import autotile
import props
import starter
from canvas import TILE
from starter import Cell, Field, Level, Value

FORMAT = "1.8"
# The first tile of each tileset in a map.
TILES, PROPS, THINGS = 1, 1001, 2001
PARALLAX = {"sky": 0, "far": 0.08, "mid": 0.2, "near": 0.4}
TYPES = {"bool": "bool", "float": "float", "target": "object", "path": "object"}
# Where the meadow of the Rust crate has fireflies, in cells.
FIREFLIES = ((8, 7), (23, 4), (38, 7), (52, 8))

SLOPES = {
    autotile.RISE: "0,16 16,0 16,16",
    autotile.FALL: "0,0 16,16 0,16",
    autotile.ROOF_RISE: "0,0 16,0 0,16",
    autotile.ROOF_FALL: "0,0 16,0 16,16",
}
ROLES = {
    "solid": (*range(autotile.POLISHED.start), *range(autotile.BRICK, autotile.BRICK + 16)),
    "polished": autotile.POLISHED,
    "diggable": range(autotile.EARTH, autotile.EARTH + 16),
    "one_way": autotile.LEDGE,
    "ladder": (autotile.LADDER, autotile.LADDER_TOP),
    "hazard": range(autotile.SPIKES_UP, autotile.SPIKES_LEFT + 1),
}
BRUSHES = {
    "Moss": ("#4bb286", (autotile.GROUND, autotile.GROUND_TOO)),
    "Soft earth": ("#b47a5c", (autotile.EARTH,)),
    "Stone": ("#9086bb", (autotile.BRICK,)),
    "Back wall": ("#15303f", (autotile.WALL,)),
}


def text_of(value: Value) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return value if isinstance(value, str) else f"{value:g}"


def add(parent: Element, tag: str, **attributes: Value) -> Element:
    return SubElement(parent, tag, {name: text_of(value) for name, value in attributes.items()})


def document(root: Element) -> str:
    indent(root, " ")
    body = tostring(root, encoding="unicode").replace(" />", "/>")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'


def add_properties(parent: Element, values: Iterable[tuple[Field, Value]]) -> None:
    properties = Element("properties")
    for field, value in sorted(values, key=lambda pair: pair[0].name):
        element = add(properties, "property", name=field.name)
        if field.kind in TYPES:
            element.set("type", TYPES[field.kind])
        elif field.kind in starter.ENUMS:
            element.set("propertytype", field.kind)
        element.set("value", text_of(value) or ("0" if field.kind in TYPES else ""))
    if len(properties):
        parent.append(properties)


def role(name: str) -> tuple[Field, Value]:
    return Field("role", "Role", "", ""), name


def tileset(name: str, picture: str, columns: int, rows: int) -> Element:
    sizes = {"tilewidth": TILE, "tileheight": TILE, "tilecount": columns * rows, "columns": columns}
    root = add(Element(""), "tileset", version=FORMAT, name=name, **sizes)
    add(root, "image", source=picture, width=columns * TILE, height=rows * TILE)
    return root


def brush_tiles(rows: tuple[int, ...], corners: int) -> list[int]:
    """The tiles for a cell of which the brush has painted these corners, from the top right on.

    A side is open if neither of its corners is painted. Only moss has tiles for an inner corner, and
    for the rest Tiled takes the nearest.
    """
    sides = sum(
        1 << side
        for side in range(4)
        if not (corners << 1 | corners >> 3) >> side & 1 | corners >> side & 1
    )
    if sides or corners == 15:
        return [first + sides for first in rows]
    return [autotile.CORNERS + (15 - corners)] if rows[0] == autotile.GROUND else []


def tiles_tsx() -> str:
    root = tileset("tiles", "tiles.png", autotile.COLUMNS, autotile.PLANTS // autotile.COLUMNS + 1)
    for number, name in sorted((n, name) for name, numbers in ROLES.items() for n in numbers):
        tile = add(root, "tile", id=number)
        add_properties(tile, [role(name)])
        if number in autotile.DEEP_GROUND:
            # The brush joins up with it, and does not paint it.
            tile.set("probability", "0")
        if number in SLOPES:
            shape = add(add(tile, "objectgroup", draworder="index"), "object", id=1, x=0, y=0)
            add(shape, "polygon", points=SLOPES[number])
    brushes = add(root, "wangsets")
    for name, (color, rows) in BRUSHES.items():
        brush = add(brushes, "wangset", name=name, type="corner", tile=rows[0] + 9)
        add(brush, "wangcolor", name=name, color=color, tile=-1, probability=1)
        for corners in range(1, 16):
            wangid = ",".join(f"0,{corners >> corner & 1}" for corner in range(4))
            deep = autotile.DEEP_GROUND if corners == 15 and autotile.GROUND in rows else ()
            for number in (*brush_tiles(rows, corners), *deep):
                add(brush, "wangtile", tileid=number, wangid=wangid)
    return document(root)


def props_tsx() -> str:
    rows = max(row + height for _, row, _, height in props.PLACES.values())
    return document(tileset("props", "props.png", autotile.COLUMNS, rows))


def things_tsx() -> str:
    """An object that is made from one of these tiles has the tile's class and properties."""
    kinds = [(kind.icon, kind) for kind in starter.KINDS if kind.icon is not None]
    root = tileset("things", "icons.png", len(kinds), 1)
    for icon, kind in kinds:
        own = [(Field("editor_icon", "bool", True, ""), True), *[role(kind.role)] * bool(kind.role)]
        # A Tiled object has a name of its own.
        defaults = [(field, field.default) for field in kind.fields if field.name != "name"]
        add_properties(add(root, "tile", id=icon, type=kind.name), own + defaults)
    return document(root)


def barrier_tx() -> str:
    """It has no icon to carry its role, so it is a template."""
    root = Element("template")
    barrier = add(root, "object", type="Barrier", width=TILE, height=TILE)
    add_properties(barrier, [role("barrier")])
    return document(root)


def project() -> str:
    types: list[dict[str, object]] = [
        {"name": name, "type": "enum", "storageType": "string", "values": list(values),
         "valuesAsFlags": False}
        for name, values in starter.ENUMS.items()
    ]  # fmt: skip
    drawn = {"Water": "#ff54a5d6", "Mirror": "#ffaaebf2", "Camera": "#ffffcb47"}
    types += [
        {"name": name, "type": "class", "color": color, "members": [], "useAs": ["object"]}
        for name, color in drawn.items()
    ]
    numbered = [{"id": number, **entry} for number, entry in enumerate(types, 1)]
    play = {"name": "Play", "command": "pixelpond", "arguments": "play %mapfile", "enabled": True,
            "shortcut": "F5", "saveBeforeExecute": True, "showOutput": True,
            "workingDirectory": ""}  # fmt: skip
    settings = {"commands": [play], "folders": ["."], "propertyTypes": numbered}
    return json.dumps(settings, indent=4, sort_keys=True) + "\n"


class Map:
    """Gives layers and objects their ids as they are added."""

    def __init__(self, size: Cell, sky: str) -> None:
        self.width, self.height = size
        self.layers = self.objects = 0
        self.root = add(
            Element(""), "map", version=FORMAT, orientation="orthogonal", renderorder="right-down",
            width=self.width, height=self.height, tilewidth=TILE, tileheight=TILE, infinite=0,
            parallaxoriginx=192, parallaxoriginy=108, backgroundcolor=sky,
        )  # fmt: skip

    def layer(self, tag: str, name: str, **attributes: Value) -> Element:
        self.layers += 1
        return add(self.root, tag, id=self.layers, name=name, **attributes)

    def tiles(self, name: str, first: int, tiles: Mapping[Cell, int | None]) -> None:
        def number(x: int, y: int) -> str:
            tile = tiles.get((x, y))
            return "0" if tile is None else str(first + tile)

        rows = (",".join(number(x, y) for x in range(self.width)) for y in range(self.height))
        layer = self.layer("layer", name, width=self.width, height=self.height)
        add(layer, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"

    def object(self, layer: Element, **attributes: Value) -> Element:
        self.objects += 1
        return add(layer, "object", id=self.objects, **attributes)

    def text(self) -> str:
        self.root.set("nextlayerid", str(self.layers + 1))
        self.root.set("nextobjectid", str(self.objects + 1))
        return document(self.root)


def add_things(tmx: Map, layer: Element, level: Level) -> None:
    placed = []
    for thing in level.things():
        x, y, width, height = thing.rect()
        icon = THINGS + (thing.kind.icon or 0)
        element = tmx.object(layer, gid=icon, x=x, y=y + height, width=width, height=height)
        placed.append((thing, element))
    ids = {thing.letter: element.attrib["id"] for thing, element in placed}
    for thing, element in placed:
        values = dict(thing.values) | ({"target": ids[thing.target]} if thing.target else {})
        if thing.path_to:
            x, y, width, height = thing.rect()
            dx, dy = ((to - at) * TILE for to, at in zip(thing.path_to, thing.cell, strict=True))
            line = tmx.object(layer, name="route", x=x + width // 2, y=y + height // 2)
            add(line, "polyline", points=f"0,0 {dx},{dy}")
            values["path"] = line.attrib["id"]
        if "name" in values:
            element.set("name", text_of(values.pop("name")))
        fields = thing.kind.fields
        add_properties(element, [(f, values[f.name]) for f in fields if f.name in values])


def level_tmx(level: Level, fireflies: Iterable[Cell] = ()) -> str:
    tmx, rows = Map(level.size(), level.sky), level.rows()
    title, squares = starter.LEVEL_FIELDS
    add_properties(tmx.root, [(title, level.title), (squares, squares.default)])
    for first, name in ((TILES, "tiles"), (PROPS, "props"), (THINGS, "things")):
        add(tmx.root, "tileset", firstgid=first, source=f"../art/{name}.tsx")
    for name, factor in PARALLAX.items():
        layer = tmx.layer("imagelayer", name.title(), locked=1, parallaxx=factor, parallaxy=0)
        layer.set("repeatx", "1")
        add(layer, "image", source=f"../art/{level.mood}-{name}.png", width=768, height=288)
    tmx.tiles("Far scenery", PROPS, starter.stamped(level.large_props))
    tmx.tiles("Scenery", PROPS, starter.stamped(level.small_props))
    tmx.tiles("Ground", TILES, {(x, y): autotile.tile_at(rows, x, y) for x, y, _ in level.cells()})
    tmx.tiles("Details", TILES, level.plants())

    water = tmx.layer("objectgroup", "Water", color="#54a5d6")
    for pond in level.ponds():
        x, y, width, height = (cells * TILE for cells in pond)
        tmx.object(water, type="Water", x=x, y=y, width=width, height=height)
    things = tmx.layer("objectgroup", "Things")
    add_things(tmx, things, level)
    for x, y in fireflies:
        add(tmx.object(things, type="Firefly", x=x * TILE, y=y * TILE), "point")
    return tmx.text()


def tilesets() -> dict[str, str]:
    """The text of each tileset, by its name. The built-in game has the same ones."""
    return {"tiles.tsx": tiles_tsx(), "props.tsx": props_tsx(), "things.tsx": things_tsx()}


def files() -> dict[str, str]:
    """The text of each file, by its path among the templates."""
    levels = {f"tiled/levels/{lv.name.lower()}.tmx": level_tmx(lv) for lv in starter.LEVELS}
    return {
        **levels,
        **{f"tiled/art/{name}": text for name, text in tilesets().items()},
        "tiled/art/barrier.tx": barrier_tx(),
        "tiled/game.tiled-project": project(),
        "rust/assets/levels/meadow.tmx": level_tmx(starter.MEADOW, FIREFLIES),
    }
