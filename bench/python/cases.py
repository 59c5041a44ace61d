"""Times one statement at a time, with pixelpond or with pygame-ce, after checking that they agree.

Each line of input is `list`, or `CASE SIDE BATCHES`, which is answered in nanoseconds.
"""

import random
import sys
import timeit
from functools import cache
from types import ModuleType
from typing import Any, NamedTuple

import pygame

import pixelpond

LIBRARIES: dict[str, ModuleType] = {
    "pixelpond": pixelpond,
    "pygame-ce": pygame,
    "pygame-ce-tuned": pygame,
}
# A batch has this many copies of a quick statement, so that the loop around it does not count.
COPIES = 50


class Case(NamedTuple):
    statement: str
    calls: int = COPIES
    targets: tuple[tuple[str, float], ...] = (("pygame-ce", 1),)


class Thing(pygame.sprite.Sprite):
    def __init__(self, image: pygame.Surface, mask: object, center: tuple[int, int]) -> None:
        super().__init__()
        self.image, self.mask, self.rect = image, mask, image.get_rect(center=center)


def ring(side: int, width: int) -> pygame.Surface:
    image = pygame.Surface((side, side), pygame.SRCALPHA)
    pygame.draw.circle(image, "white", (side / 2, side / 2), side / 2, width)
    return image


def tuned(first: Any, second: Any) -> dict[Any, list[Any]]:  # noqa: ANN401
    """What an expert writes: the rects are compared in C, and masks only where those meet."""
    others, found = second.sprites(), {}
    rects = [it.rect for it in others]
    for sprite in first:
        rect = sprite.rect
        if near := rect.collidelistall(rects):
            x, y, overlap = rect.x, rect.y, sprite.mask.overlap
            hits = [
                others[i] for i in near if overlap(others[i].mask, (rects[i].x - x, rects[i].y - y))
            ]
            if hits:
                found[sprite] = hits
    return found


@cache
def names_for(side: str) -> dict[str, Any]:
    library, rng = LIBRARIES[side], random.Random(1)

    def crowd(
        count: int, image: pygame.Surface, reach: tuple[int, int]
    ) -> "pygame.sprite.Group[Thing]":
        places = [(rng.randrange(reach[0]), rng.randrange(reach[1])) for _ in range(count)]
        return pygame.sprite.Group(
            Thing(image, library.mask.from_surface(image), it) for it in places
        )

    image, keyed = ring(32, 6), pygame.Surface((32, 32))
    keyed.blit(image)
    keyed.set_colorkey("black")
    names = {
        "image": image,
        "keyed": keyed,
        "canvas": image.copy(),
        "large_image": ring(256, 30),
        "tuned": tuned,
    }
    names |= {**vars(library.mask), **vars(library.sprite)}
    names |= {name: library.mask.from_surface(image) for name in ("a", "b", "edited")}
    names |= {
        "large": library.mask.from_surface(ring(256, 30)),
        "dot": library.mask.Mask((4, 4), True),
    }
    for reach in (32, 256):
        names[f"offsets{reach}"] = [
            (rng.randint(1 - reach, reach - 1), rng.randint(1 - reach, reach - 1))
            for _ in range(1000)
        ]
    names |= {
        "bullets": crowd(1000, ring(8, 0), (1280, 720)),
        "enemies": crowd(200, image, (1280, 720)),
    }
    names |= {
        "few": crowd(5, ring(8, 0), (90, 90)),
        "five": crowd(5, image, (90, 90)),
        "ten": crowd(10, image, (90, 90)),
    }
    names |= dict(zip(["one", "two"], crowd(2, image, (20, 20)), strict=True))
    return names


METHODS = {
    "Mask": "Mask((32, 32))",
    "from_surface": "from_surface(image)",
    "from_surface-keyed": "from_surface(keyed)",
    "from_threshold": "from_threshold(image, (250, 250, 250), (9, 9, 9))",
    **{
        name: f"a.{name}()"
        for name in ["copy", "get_size", "get_rect", "count", "centroid", "angle", "outline"]
    },
    **{
        name: f"a.{name}()"
        for name in ["connected_component", "connected_components", "get_bounding_rects"]
    },
    **{name: f"edited.{name}()" for name in ["fill", "clear", "invert"]},
    **{name: f"edited.{name}(b, (5, 7))" for name in ["draw", "erase"]},
    "get_at": "a.get_at((5, 7))",
    "set_at": "edited.set_at((5, 7))",
    "overlap_mask": "a.overlap_mask(b, (5, 7))",
    "scale": "a.scale((48, 48))",
    "convolve": "a.convolve(dot)",
    "to_surface": "a.to_surface(canvas)",
    "collide_mask": "collide_mask(one, two)",
}
CASES = {
    **{
        f"call/{name}/{side}": Case(f"[{mask}.{name}({other}, it) for it in offsets{side}]", 1000)
        for name in ("overlap", "overlap_area")
        for side, mask, other in [(32, "a", "b"), (256, "large", "large")]
    },
    **{f"call/{name}/32": Case(statement) for name, statement in METHODS.items()},
    "call/from_surface/256": Case("from_surface(large_image)"),
    "groupcollide/1000x200": Case(
        "groupcollide(bullets, enemies, False, False, collide_mask)",
        1,
        (("pygame-ce", 100), ("pygame-ce-tuned", 3)),
    ),
    "groupcollide/5x5": Case("groupcollide(few, five, False, False, collide_mask)"),
    "groupcollide/rects/1000x200": Case("groupcollide(bullets, enemies, False, False)", 1),
    "groupcollide/rects/5x5": Case("groupcollide(few, five, False, False)"),
    "spritecollide/10": Case("spritecollide(one, ten, False, collide_mask)"),
    "spritecollide/rects/10": Case("spritecollide(one, ten, False)"),
    "spritecollideany/10": Case("spritecollideany(one, ten, collide_mask)"),
}


def comparable(value: Any) -> object:  # noqa: ANN401
    if isinstance(value, dict):
        return comparable(list(value.items()))
    if isinstance(value, list | tuple):
        return [comparable(it) for it in value]
    if hasattr(value, "to_surface"):
        return comparable(value.to_surface())
    return (
        value.get_buffer().raw
        if isinstance(value, pygame.Surface)
        else getattr(value, "rect", value)
    )


@cache
def timer(name: str, side: str) -> timeit.Timer:
    case = CASES[name]
    statement = "tuned(bullets, enemies)" if side.endswith("tuned") else case.statement
    answers = [eval(statement, names_for(side)), eval(case.statement, names_for("pygame-ce"))]
    if comparable(answers[0]) != comparable(answers[1]):
        sys.exit(f"{side} and pygame-ce differ in {name}")
    copies = COPIES if case.calls == COPIES else 1
    return timeit.Timer("\n".join([statement] * copies), globals=names_for(side))


def main() -> None:
    for line in sys.stdin:
        if line == "list\n":
            rows = (
                [name, case.calls, *(it for peer in case.targets for it in peer)]
                for name, case in CASES.items()
            )
            print(";".join(" ".join(map(str, row)) for row in rows))
        else:
            name, side, batches = line.split()
            print(round(timer(name, side).timeit(int(batches)) * 1e9))


if __name__ == "__main__":
    main()
