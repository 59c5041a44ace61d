"""A thousand bullets against two hundred rings, by their pixels. The mouse moves the gun.

It is plain pygame but for one line. With FRAMES=600 in the environment it ends by itself.
"""

import os
import random
import time
from collections.abc import Callable
from typing import Any

import pygame

import pixelpond

pixelpond.patch_pygame()  # Take this out to see the difference.

by_pixels: Callable[..., Any] = pygame.sprite.collide_mask
SCREEN = pygame.Rect(0, 0, 1280, 720)


class Mover(pygame.sprite.Sprite):
    def __init__(
        self, image: pygame.Surface, mask: pygame.Mask, start: pygame.typing.Point, speed: float
    ) -> None:
        super().__init__()
        self.image, self.mask = image, mask
        self.rect = self.box = image.get_frect(center=start)
        self.velocity = pygame.Vector2(speed, 0).rotate(random.uniform(0, 360))

    def update(self) -> None:
        self.box.move_ip(self.velocity)
        if not SCREEN.colliderect(self.box):
            self.kill()


def circle(radius: int, color: str, width: int = 0) -> tuple[pygame.Surface, pygame.Mask]:
    image = pygame.Surface((2 * radius, 2 * radius), pygame.SRCALPHA)
    pygame.draw.circle(image, color, (radius, radius), radius, width)
    return image, pygame.mask.from_surface(image)


def main() -> None:
    screen = pygame.display.set_mode(SCREEN.size)
    shot, ring = circle(3, "#ffcb47"), circle(16, "#54a5d6", 4)
    bullets: pygame.sprite.Group[Mover] = pygame.sprite.Group()
    rings: pygame.sprite.Group[Mover] = pygame.sprite.Group()
    clock, score = pygame.time.Clock(), 0

    for _ in range(int(os.environ.get("FRAMES", "1000000000"))):
        if any(event.type == pygame.QUIT for event in pygame.event.get()):
            break
        gun = pygame.mouse.get_pos() if pygame.mouse.get_focused() else SCREEN.center
        for _ in range(min(1000 - len(bullets), 12)):
            bullets.add(Mover(*shot, gun, random.uniform(2, 5)))
        while len(rings) < 200:
            start = (random.uniform(0, SCREEN.w), random.uniform(0, SCREEN.h))
            rings.add(Mover(*ring, start, 0.6))
        bullets.update()
        rings.update()

        began = time.perf_counter()
        hits = pygame.sprite.groupcollide(bullets, rings, True, True, by_pixels)
        spent = time.perf_counter() - began
        score += len(hits)

        screen.fill("#191b36")
        rings.draw(screen)
        bullets.draw(screen)
        pygame.display.set_caption(f"{score} hits; collisions take {spent * 1000:.2f} ms")
        pygame.display.flip()
        clock.tick(60)
    print(score, "hits")


if __name__ == "__main__":
    main()
