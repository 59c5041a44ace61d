"""A platformer on a Tiled map, with reflecting water. The arrows move, and Space jumps.

Usage: python platformer.py [MAP]. With FRAMES=600 in the environment it ends by itself.
"""

import os
import sys
from pathlib import Path

import pygame

import pixelpond

MEADOW = Path(__file__).parents[2] / "crates/pixelpond/game/levels/meadow.tmx"
SIZE = (384, 216)


def frog(facing: int) -> pygame.Surface:
    picture = pygame.Surface((14, 14), pygame.SRCALPHA)
    pygame.draw.ellipse(picture, "#5fb860", (0, 3, 14, 12))
    pygame.draw.ellipse(picture, "#d8f0b0", (5, 9, 8, 5))
    for x in (6, 11):
        pygame.draw.circle(picture, "#fff6e0", (x, 3), 3)
        picture.fill("#191b36", (x, 2, 2, 2))
    return pygame.transform.flip(picture, facing < 0, False)


def main() -> None:
    screen = pygame.display.set_mode(SIZE, pygame.SCALED | pygame.RESIZABLE)
    level = pixelpond.Level.load(sys.argv[1] if len(sys.argv) > 1 else MEADOW)
    hero = pixelpond.Hero(level, air_jumps=1)
    camera = pixelpond.Camera(SIZE, level.rect)
    frogs = {facing: frog(facing) for facing in (-1, 1)}
    gem = pygame.Surface((9, 9), pygame.SRCALPHA)
    pygame.draw.polygon(gem, "#ffcb47", [(4, 0), (8, 4), (4, 8), (0, 4)])
    pickups = [pygame.Rect(it.rect) for it in level.objects if it.kind == "pickup"]
    gems = [gem.get_rect(center=place.center) for place in pickups]
    clock = pygame.time.Clock()

    for tick in range(int(os.environ.get("FRAMES", "1000000000"))):
        if any(event.type == pygame.QUIT for event in pygame.event.get()):
            break
        keys = pygame.key.get_pressed()
        events = hero.step(
            left=keys[pygame.K_LEFT],
            right=keys[pygame.K_RIGHT],
            up=keys[pygame.K_UP],
            down=keys[pygame.K_DOWN],
            jump=keys[pygame.K_SPACE],
        )
        if "touched_hazard" in events or "fell_out" in events:
            hero.respawn()
            camera.shake(4)
        camera.follow(hero)
        box = pygame.Rect(hero.rect)
        gems = [place for place in gems if not place.colliderect(box)]

        # Sprites that the level draws are mirrored in its water.
        picture = frogs[hero.facing]
        sprites = [(gem, place) for place in gems]
        sprites.append((picture, picture.get_rect(midbottom=box.midbottom)))
        level.draw(screen, camera.position, tick, sprites)
        pygame.display.set_caption(f"{len(gems)} gems to find")
        pygame.display.flip()
        clock.tick(60)


if __name__ == "__main__":
    main()
