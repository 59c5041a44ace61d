"""Draws every picture of the project: `python3 art/build.py`."""

from pathlib import Path

import autotile
import backdrops
import cast
import hero
import logo
import moon_cast
import moon_places
import moon_tiled
import pieces
import props
import samples
import small
import starter
import starter_ldtk
import starter_tiled
import tiles
from canvas import TILE, Picture, blank, centered, put, resized

ROOT = Path(__file__).resolve().parent.parent
ENGINE = ROOT / "crates/rules/art"
GAME = ROOT / "crates/pixelpond/game/art"
MOON = ROOT / "crates/pixelpond/game/pond"
TEMPLATES = ROOT / "crates/pixelpond/templates"
ATLAS_WIDTH = 432

# The order of icons.png, which stands for the pieces in a level editor.
ICONS = (
    "hero/idle", "exit", "checkpoint/on", "pickup", "cube/follow", "square", "rocket_pad",
    "laser/on", "moving_spikes", "enemy/run", "platform", "key/gold", "gate/gold", "switch/off",
    "plate/off", "spring/idle", "crumble/idle", "sign", "exit", "coin", "slime", "elder",
)  # fmt: skip


def save(picture: Picture, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    picture.save(path, optimize=True)


def write(text: str, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="\n")


def sprites() -> pieces.Animations:
    return {f"hero/{state}": run for state, run in hero.animations().items()} | pieces.animations()


def scenery() -> pieces.Animations:
    """What the engine scatters over a level with no art. Frames are alternatives."""

    def cells(*numbers: int) -> list[Picture]:
        corners = (divmod(number, autotile.COLUMNS) for number in numbers)
        return [part(sheet, column, row, 1, 1) for row, column in corners]

    sheet, large = tiles.sheet(), props.sheet()
    kinds = {
        "grass": cells(*autotile.GRASS, *autotile.GRASS, *autotile.FLOWERS, autotile.FERN),
        "roots": cells(autotile.ROOTS, autotile.VINE_END, autotile.DRIPSTONE),
        **{n: [part(large, *props.PLACES[n])] for n in ("willow", "pine", "bush", "reeds")},
    }
    return {f"scenery/{name}": (frames, 1) for name, frames in kinds.items()}


def part(sheet: Picture, column: int, row: int, width: int, height: int) -> Picture:
    return sheet.crop((column * TILE, row * TILE, (column + width) * TILE, (row + height) * TILE))


def atlas(animations: pieces.Animations) -> tuple[Picture, str]:
    """All frames on shelves in one picture, and the list that says where."""
    picture, lines = blank(ATLAS_WIDTH, 512), ["# name x y width height frames ticks"]
    x = y = shelf = 0
    for name, (frames, ticks) in animations.items():
        width, height = frames[0].size
        if x + width * len(frames) > ATLAS_WIDTH:
            x, y, shelf = 0, y + shelf, 0
        lines.append(f"{name} {x} {y} {width} {height} {len(frames)} {ticks}")
        for frame in frames:
            put(picture, frame, x, y)
            x += width
        shelf = max(shelf, height)
    return picture.crop((0, 0, ATLAS_WIDTH, y + shelf)), "\n".join(lines) + "\n"


def icons(animations: pieces.Animations) -> Picture:
    picture = blank(TILE * len(ICONS), TILE)
    for i, name in enumerate(ICONS):
        frame = animations[name][0][0]
        icon = frame.crop(frame.getbbox())
        icon = resized(icon, min(icon.width, TILE), min(icon.height, TILE))
        put(picture, centered(icon), i * TILE, 0)
    return picture


def write_templates() -> None:
    for name, text in (starter_tiled.files() | starter_ldtk.files()).items():
        write(text, TEMPLATES / name)
    for name, strip in cast.strips().items():
        save(strip, TEMPLATES / f"common/art/{name}.png")
    # An LDtk level has one background picture, so the backdrop's layers become one.
    moods = backdrops.pictures()
    for level in starter.LEVELS:
        layers = list(moods[level.mood].values())
        picture = blank(*layers[0].size)
        for layer in layers:
            put(picture, layer, 0, 0)
        save(picture, TEMPLATES / f"ldtk/art/{level.mood}.png")


def write_the_stolen_moon() -> None:
    sheets = {place: moon_places.sheet(place) for place in moon_places.PLACES}
    moods = moon_places.backdrop_layers().items()
    layers = {f"{mood}-{name}": layer for mood, own in moods for name, layer in own.items()}
    others = {"props": props.sheet(), "lanterns": moon_cast.lanterns()}
    for name, picture in (moon_cast.strips() | sheets | layers | others).items():
        save(picture, MOON / f"art/{name}.png")
    for name, text in moon_tiled.files().items():
        write(text, MOON / name)


def main() -> None:
    animations = sprites()
    full = animations | scenery()
    for name, chosen in (("sprites-16", full), ("sprites-8", small.halved(full))):
        picture, index = atlas(chosen)
        save(picture, ENGINE / f"{name}.png")
        write(index, ENGINE / f"{name}.txt")
    firsts = {name: ([part(strip, 0, 0, 1, 1)], 1) for name, strip in cast.strips().items()}
    save(icons(animations | firsts), GAME / "icons.png")
    save(logo.logo(), GAME / "logo.png")
    save(tiles.sheet(), GAME / "tiles.png")
    save(props.sheet(), GAME / "props.png")
    for name, text in starter_tiled.tilesets().items():
        write(text, GAME / name)
    for mood, layers in backdrops.pictures().items():
        for name, layer in layers.items():
            save(layer, GAME / f"{mood}-{name}.png")
            if mood == "dusk":
                save(layer, ENGINE / f"{name}.png")
    write_templates()
    write_the_stolen_moon()
    for name, picture in samples.pictures().items():
        save(picture, ROOT / name)


if __name__ == "__main__":
    main()
