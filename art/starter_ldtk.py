"""The starter levels as one project in the format of LDtk 1.5.3."""

import json
import re
import uuid
from collections.abc import Mapping
from functools import cache
from itertools import count

import autotile
import props
import starter
import starter_rules as rules
from canvas import TILE
from starter import Cell, Field, Kind, Level, Thing, Value

Json = dict[str, object]

VERSION = "1.5.3"
# Each tileset's picture, columns and rows.
TILESETS = {
    "Tiles": ("tiles", autotile.COLUMNS, autotile.PLANTS // autotile.COLUMNS + 1),
    "Props": ("props", autotile.COLUMNS, max(row + h for _, row, _, h in props.PLACES.values())),
    "Icons": ("icons", sum(kind.icon is not None for kind in starter.KINDS), 1),
}
TILE_TAGS = {
    "Slope": range(autotile.RISE, autotile.FALL + 1),
    "Hazard": range(autotile.SPIKES_UP, autotile.SPIKES_LEFT + 1),
    "Ceiling_slope": range(autotile.ROOF_RISE, autotile.ROOF_FALL + 1),
}
ENUMS: Mapping[str, tuple[str, ...]] = {**starter.ENUMS, "Shape": tuple(TILE_TAGS)}
# From the top down: each layer's type and tileset.
LAYERS = {
    "Things": ("Entities", None),
    "Ramps": ("AutoLayer", "Tiles"),
    "Cells": ("IntGrid", "Tiles"),
    "Scenery": ("Tiles", "Props"),
    "Far_scenery": ("Tiles", "Props"),
}
# A kind of field: its type as shown, its type as stored, and how the editor draws it.
FIELD_TYPES = {
    "bool": ("Bool", "F_Bool", "Hidden"),
    "float": ("Float", "F_Float", "Hidden"),
    "string": ("String", "F_String", "ValueOnly"),
    "target": ("Array<EntityRef>", "F_EntityRef", "RefLinkBetweenCenters"),
    "path": ("Array<Point>", "F_Point", "PointPath"),
}
ENTITY_COLOR = "#FFCB47"
TAGS = ["editor_icon"]

_uids = count(1)


@cache
def uid(*_name: object) -> int:
    """The same number each time for the same name."""
    return next(_uids)


def iid(*name: object) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_OID, repr(("pixelpond", *name))))


def nulls(names: str) -> Json:
    return dict.fromkeys(names.split())


def each(names: str, value: object) -> Json:
    return dict.fromkeys(names.split(), value)


def icon(kind: Kind) -> Json | None:
    if kind.icon is None:
        return None
    return {"tilesetUid": uid("Icons"), "x": kind.icon * TILE, "y": 0, "w": TILE, "h": TILE}


def field_type(field: Field) -> tuple[str, str, str]:
    if field.kind in ENUMS:
        return f"LocalEnum.{field.kind}", f"F_Enum({uid('enum', field.kind)})", "Hidden"
    return FIELD_TYPES[field.kind]


def shown_value(field: Field, value: Value) -> Value | None:
    if field.kind in ENUMS:
        return str(value).capitalize()
    return None if value == "" else value


def stored_value(value: Value) -> Json:
    tag = (
        "V_Bool" if isinstance(value, bool) else "V_String" if isinstance(value, str) else "V_Float"
    )
    return {"id": tag, "params": [value]}


def field_definition(owner: str, field: Field) -> Json:
    (shown, stored, display), default = field_type(field), shown_value(field, field.default)
    is_array = shown.startswith("Array")
    return {
        "identifier": field.name, "doc": field.doc, "__type": shown, "uid": uid(owner, field.name),
        "type": stored, "isArray": is_array, "canBeNull": default is None and not is_array,
        "editorDisplayMode": display, "editorDisplayScale": 1, "editorDisplayPos": "Above",
        "editorLinkStyle": "CurvedArrow" if field.kind == "target" else "StraightArrow",
        "defaultOverride": None if default is None else stored_value(default),
        "allowedRefs": "Any", "allowedRefTags": [],
        **each("editorShowInWorld editorCutLongValues", True),
        **each("editorAlwaysShow useForSmartColor exportToToc searchable symmetricalRef", False),
        **each("autoChainRef allowOutOfLevelRef", False),
        **nulls("arrayMinLength arrayMaxLength editorDisplayColor editorTextSuffix min max regex"),
        **nulls("editorTextPrefix acceptFileTypes textLanguageMode allowedRefsEntityUid tilesetUid"),
    }  # fmt: skip


def field_instance(owner: str, field: Field, value: object, stored: list[Json]) -> Json:
    return {
        "__identifier": field.name, "__type": field_type(field)[0], "__value": value,
        "__tile": None, "defUid": uid(owner, field.name), "realEditorValues": stored,
    }  # fmt: skip


def plain_field(owner: str, field: Field, values: Mapping[str, Value]) -> Json:
    value = shown_value(field, values.get(field.name, field.default))
    is_set = value is not None and field.name in values
    return field_instance(owner, field, value, [stored_value(value or "")] if is_set else [])


def entity_definition(kind: Kind) -> Json:
    has_icon = kind.icon is not None
    return {
        "identifier": kind.name, "uid": uid(kind.name), "tags": TAGS, "doc": kind.doc,
        "width": kind.size[0], "height": kind.size[1], "color": ENTITY_COLOR,
        "renderMode": "Tile" if has_icon else "Rectangle", "tileRect": icon(kind),
        "tilesetId": uid("Icons") if has_icon else None, "nineSliceBorders": [],
        "tileRenderMode": "Stretch" if kind.size != (TILE, TILE) else "FitInside",
        "tileOpacity": 1, "fillOpacity": 0 if has_icon else 0.3, "lineOpacity": int(not has_icon),
        "showName": not has_icon, "maxCount": int(kind.role == "start"), "limitScope": "PerLevel",
        "limitBehavior": "MoveLastOne", "pivotX": 0, "pivotY": 0,
        "fieldDefs": [field_definition(kind.name, field) for field in kind.fields],
        **each("resizableX resizableY", kind.stretches),
        **each("exportToToc allowOutOfBounds keepAspectRatio hollow", False),
        **nulls("minWidth maxWidth minHeight maxHeight uiTileRect"),
    }  # fmt: skip


def entity_field(level: Level, thing: Thing, field: Field) -> Json:
    owner = thing.kind.name
    if field.kind == "target":
        targets = [iid(level.name, t.cell) for t in level.things() if t.letter == thing.target]
        place = {"layerIid": iid(level.name, "Things"), "levelIid": iid(level.name)}
        references = [{"entityIid": target, **place, "worldIid": iid()} for target in targets]
        return field_instance(owner, field, references, [stored_value(t) for t in targets])
    if field.kind == "path":
        # A path is that of the thing's middle.
        half = thing.kind.size[0] // 2 // TILE
        stops = [(thing.path_to[0] + half, thing.path_to[1])] if thing.path_to else []
        points = [{"cx": x, "cy": y} for x, y in stops]
        return field_instance(owner, field, points, [stored_value(f"{x},{y}") for x, y in stops])
    return plain_field(owner, field, thing.values)


def entity(level: Level, thing: Thing) -> Json:
    x, y, width, height = thing.rect()
    return {
        "__identifier": thing.kind.name, "__grid": [x // TILE, y // TILE], "__pivot": [0, 0],
        "__tags": TAGS, "__tile": icon(thing.kind), "__smartColor": ENTITY_COLOR,
        "iid": iid(level.name, thing.cell), "width": width, "height": height,
        "defUid": uid(thing.kind.name), "px": [x, y],
        "fieldInstances": [entity_field(level, thing, field) for field in thing.kind.fields],
    }  # fmt: skip


def rule_definition(number: int, rule: rules.Rule) -> Json:
    pattern = [rule.pattern.get((dx, dy), 0) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
    return {
        "uid": number, "size": 3, "pattern": pattern, "tileRectsIds": [[rule.tile]],
        "xModulo": rule.modulo[0], "yModulo": rule.modulo[1], "xOffset": rule.offset,
        "checker": "None", "tileMode": "Single", "outOfBoundsValue": rule.outside(),
        "perlinScale": 0.2, "perlinOctaves": 2, **each("alpha chance perlinSeed", 1),
        **each("active breakOnMatch", True), **each("flipX flipY invalidated perlinActive", False),
        **each("yOffset tileXOffset tileYOffset pivotX pivotY", 0),
        **each("tileRandomXMin tileRandomXMax tileRandomYMin tileRandomYMax", 0),
    }  # fmt: skip


def rule_groups(layer: str) -> list[Json]:
    numbers = (uid("rule", layer, index) for index in count())
    return [
        {"uid": uid("rules", name), "name": name, "active": True, "biomeRequirementMode": 0,
         "rules": [rule_definition(next(numbers), rule) for rule in group],
         "requiredBiomeValues": [], **each("isOptional usesWizard", False), **nulls("color icon")}
        for name, group in rules.LAYERS.get(layer, {}).items()
    ]  # fmt: skip


def grid_definition() -> Json:
    values = [
        {"value": value, "identifier": name, "color": color, "tile": None,
         "groupUid": rules.FIRM_GROUP if value in rules.FIRM_VALUES else 0}
        for value, (_, name, color) in enumerate(rules.VALUES, 1)
    ]  # fmt: skip
    firm = {"uid": rules.FIRM_GROUP, "identifier": "Firm", "color": None}
    return {"intGridValues": values, "intGridValuesGroups": [firm]}


def layer_definition(name: str) -> Json:
    kind, tileset = LAYERS[name]
    return {
        "__type": kind, "identifier": name, "type": kind, "uid": uid("layer", name),
        "gridSize": TILE, "tilesetDefUid": tileset and uid(tileset),
        **each("displayOpacity inactiveOpacity", 1),
        **each("guideGridWid guideGridHei pxOffsetX pxOffsetY tilePivotX tilePivotY", 0),
        **each("parallaxFactorX parallaxFactorY", 0),
        **each("hideInList hideFieldsWhenInactive useAsyncRender", False),
        **each("canSelectWhenInactive renderInWorldView parallaxScaling", True),
        **each("requiredTags excludedTags uiFilterTags", []),
        **each("intGridValues intGridValuesGroups", []), "autoRuleGroups": rule_groups(name),
        "autoSourceLayerDefUid": uid("layer", "Cells") if kind == "AutoLayer" else None,
        **nulls("doc uiColor autoTilesKilledByOtherLayerUid biomeFieldUid"),
    } | (grid_definition() if kind == "IntGrid" else {})  # fmt: skip


def placed_tile(level: Level, cell: Cell, tile: int, *rule: int) -> Json:
    (x, y), (row, column) = cell, divmod(tile, autotile.COLUMNS)
    place = [*rule, y * level.size()[0] + x]
    return {"px": [x * TILE, y * TILE], "src": [column * TILE, row * TILE], "f": 0, "t": tile,
            "d": place, "a": 1}  # fmt: skip


def layer_content(level: Level, name: str) -> Json:
    if name == "Things":
        return {"entityInstances": [entity(level, thing) for thing in level.things()]}
    if name in rules.LAYERS:
        grid = rules.grid_of(level)
        every = [rule for group in rules.LAYERS[name].values() for rule in group]
        painted = [
            placed_tile(level, cell, every[index].tile, uid("rule", name, index))
            for cell, index in rules.paint(grid, every)
        ]
        values = [value for row in grid for value in row] if name == "Cells" else []
        return {"intGridCsv": values, "autoLayerTiles": painted}
    tiles = starter.stamped(level.small_props if name == "Scenery" else level.large_props)
    return {"gridTiles": [placed_tile(level, cell, tile) for cell, tile in sorted(tiles.items())]}


def layer(level: Level, name: str) -> Json:
    (kind, tileset), (width, height) = LAYERS[name], level.size()
    return {
        "__identifier": name, "__type": kind, "__cWid": width, "__cHei": height,
        "__gridSize": TILE, "__opacity": 1, "__tilesetDefUid": tileset and uid(tileset),
        "__tilesetRelPath": tileset and f"art/{TILESETS[tileset][0]}.png",
        "iid": iid(level.name, name), "levelId": uid("level", level.name), "seed": 1,
        "layerDefUid": uid("layer", name), "visible": True, "overrideTilesetUid": None,
        **each("__pxTotalOffsetX __pxTotalOffsetY pxOffsetX pxOffsetY", 0),
        **each("optionalRules intGridCsv autoLayerTiles gridTiles entityInstances", []),
    } | layer_content(level, name)  # fmt: skip


def level_json(level: Level) -> Json:
    (width, height), color = level.size(), level.sky.upper()
    picture = {"topLeftPx": [0, 0], "scale": [1, 1], "cropRect": [0, 0, 768, height * TILE]}
    fields = [plain_field("level", f, {"title": level.title}) for f in starter.LEVEL_FIELDS]
    return {
        "identifier": level.name, "iid": iid(level.name), "uid": uid("level", level.name),
        "pxWid": width * TILE, "pxHei": height * TILE, "useAutoIdentifier": False,
        "bgRelPath": f"art/{level.mood}.png", "bgPos": "Repeat", "__bgPos": picture,
        "__smartColor": "#9086BB", "externalRelPath": None, "fieldInstances": fields,
        "layerInstances": [layer(level, name) for name in LAYERS], "__neighbours": [],
        **each("__bgColor bgColor", color), **each("worldX worldY", -1),
        **each("worldDepth bgPivotX bgPivotY", 0),
    }  # fmt: skip


def tileset_definition(name: str) -> Json:
    (picture, columns, rows), is_tagged = TILESETS[name], name == "Tiles"
    tags = [{"enumValueId": tag, "tileIds": list(tiles)} for tag, tiles in TILE_TAGS.items()]
    stamps = [
        {"ids": sorted(starter.stamped(((prop, 0, 0),)).values()), "mode": "Stamp"}
        for prop in (props.PLACES if name == "Props" else ())
    ]
    return {
        "__cWid": columns, "__cHei": rows, "identifier": name, "uid": uid(name),
        "relPath": f"art/{picture}.png", "pxWid": columns * TILE, "pxHei": rows * TILE,
        "tileGridSize": TILE, "tagsSourceEnumUid": uid("enum", "Shape") if is_tagged else None,
        "enumTags": tags if is_tagged else [], "savedSelections": stamps,
        **each("spacing padding", 0), **each("tags customData", []),
        **nulls("embedAtlas cachedPixelData"),
    }  # fmt: skip


def enum_definition(name: str) -> Json:
    values = [{"id": v.capitalize(), "tileRect": None, "color": 0x9086BB} for v in ENUMS[name]]
    return {"identifier": name, "uid": uid("enum", name), "values": values, "tags": [],
            **nulls("iconTilesetUid externalRelPath externalFileChecksum")}  # fmt: skip


def project() -> Json:
    definitions = {
        "layers": [layer_definition(name) for name in LAYERS],
        "entities": [entity_definition(kind) for kind in starter.KINDS],
        "tilesets": [tileset_definition(name) for name in TILESETS],
        "enums": [enum_definition(name) for name in ENUMS],
        "externalEnums": [],
        "levelFields": [field_definition("level", field) for field in starter.LEVEL_FIELDS],
    }
    levels = [level_json(level) for level in starter.LEVELS]
    width, height = (cells * TILE for cells in starter.MEADOW.size())
    return {
        "__header__": {"fileType": "LDtk Project JSON", "app": "LDtk", "appVersion": VERSION},
        "iid": iid("project"), "dummyWorldIid": iid(), "jsonVersion": VERSION, "appBuildId": 473702,
        "nextUid": uid("the next"), "identifierStyle": "Free", "worldLayout": "LinearHorizontal",
        "defaultLevelWidth": width, "defaultLevelHeight": height, "imageExportMode": "None",
        "bgColor": "#191B36", "defaultLevelBgColor": "#24284B", "levelNamePattern": "Level_%idx",
        "exportLevelBg": True, "backupLimit": 10,
        **each("worldGridWidth worldGridHeight", 256), **each("defaultPivotX defaultPivotY", 0),
        **each("defaultGridSize defaultEntityWidth defaultEntityHeight", TILE),
        **each("minifyJson externalLevels exportTiled simplifiedExport backupOnSave", False),
        **each("toc customCommands flags worlds", []),
        **nulls("pngFilePattern backupRelPath tutorialDesc"),
        "defs": definitions, "levels": levels,
    }  # fmt: skip


def files() -> dict[str, str]:
    """The text of each file, by its path among the templates."""
    text = json.dumps(project(), separators=(",", ":"))
    # A line for each definition, layer and entity keeps the file small and its changes readable.
    return {"ldtk/world.ldtk": re.sub(r'(?=\{"(__identifier|identifier|uid)")', "\n", text) + "\n"}
