"""Draws the benchmark's scene with pygame-ce, in the fastest of the ways that it offers.

The first line of input is the scene, as JSON. Each later line is a question: `way`, `picture` or
`time COUNT`.
"""

import json
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

import pygame

SPRITE = (32, 32)
COLOUR_KEY = (255, 0, 255)


@dataclass
class Way:
    """One way to blit the sprites."""

    name: str
    blits: list[tuple[pygame.Surface, tuple[int, int]]]
    flags: int


def run_length_alpha(picture: pygame.Surface) -> pygame.Surface:
    result = picture.copy()
    result.set_alpha(255, pygame.RLEACCEL)
    return result


def run_length_key(picture: pygame.Surface) -> pygame.Surface:
    result = pygame.Surface(SPRITE).convert()
    result.fill(COLOUR_KEY)
    result.blit(picture, (0, 0))
    result.set_colorkey(COLOUR_KEY, pygame.RLEACCEL)
    return result


def ways(pictures: list[bytes], sprites: list[list[int]]) -> list[Way]:
    def way(name: str, prepare: Callable[[pygame.Surface], pygame.Surface], flags: int = 0) -> Way:
        loaded = (pygame.image.frombytes(picture, SPRITE, "RGBA") for picture in pictures)
        surfaces = [prepare(picture.convert_alpha()) for picture in loaded]
        return Way(name, [(surfaces[kind], (x, y)) for kind, x, y in sprites], flags)

    found = [
        way("plain alpha", pygame.Surface.copy),
        way("premultiplied alpha", pygame.Surface.premul_alpha, pygame.BLEND_PREMULTIPLIED),
        way("RLE alpha", run_length_alpha),
    ]
    if all(set(picture[3::4]) <= {0, 255} for picture in pictures):
        found.append(way("an RLE colour key", run_length_key))
    return found


class Stage:
    """The screen, the cached tile layers and the water."""

    def __init__(self, size: tuple[int, int], surface: int, tiles: bytes) -> None:
        self.screen = pygame.display.set_mode(size, depth=32)
        self.tiles = pygame.image.frombytes(tiles, size, "RGBA").convert()
        self.surface = surface
        depth = size[1] - surface
        self.above_water = self.screen.subsurface((0, surface - depth, size[0], depth))

    def draw_dry(self, way: Way) -> None:
        self.screen.blit(self.tiles, (0, 0))
        self.screen.fblits(way.blits, way.flags)

    def time(self, way: Way, frames: int) -> int:
        start = time.perf_counter_ns()
        for _ in range(frames):
            self.draw_dry(way)
            flipped = pygame.transform.flip(self.above_water, False, True)
            flipped.set_alpha(128)
            self.screen.blit(flipped, (0, self.surface))
        return time.perf_counter_ns() - start


def main() -> None:
    scene = json.loads(sys.stdin.readline())
    stage = Stage(tuple(scene["size"]), scene["surface"], bytes.fromhex(scene["tiles"]))
    choices = ways([bytes.fromhex(picture) for picture in scene["pictures"]], scene["sprites"])
    best = min(choices, key=lambda way: min(stage.time(way, 1) for _ in range(60)))
    print("ready")
    for line in sys.stdin:
        match line.split():
            case ["way"]:
                print(best.name)
            case ["picture"]:
                stage.draw_dry(best)
                print(pygame.image.tobytes(stage.screen, "RGBA").hex())
            case ["time", frames]:
                print(stage.time(best, int(frames)))
            case _:
                sys.exit(f"unknown question: {line!r}")


if __name__ == "__main__":
    main()
