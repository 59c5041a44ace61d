"""Seeded random cases, which must give what pygame gives."""

import random

import pygame
import pytest

import pixelpond

SEEDS = range(40)
SIDES = [0, 1, 2, 7, 16, 31, 32, 33, 63, 64, 65, 130]
FORMATS = [(pygame.SRCALPHA, 32), (0, 32), (0, 24), (pygame.SRCALPHA, 16), (0, 16), (0, 8)]


def plain(value):
    if isinstance(value, pixelpond.Mask | pygame.Mask):
        width, height = value.get_size()
        return width, height, [value.get_at((x, y)) for y in range(height) for x in range(width)]
    if isinstance(value, pygame.Surface):
        return value.get_size(), value.get_masks(), value.get_buffer().raw
    return [plain(it) for it in value] if isinstance(value, list) else value


def twins(rng, sides=SIDES):
    size, density = (rng.choice(sides), rng.choice(sides)), rng.choice([0, 0.02, 0.3, 0.6, 1])
    masks = pixelpond.Mask(size), pygame.Mask(size)
    for at in ((x, y) for x in range(size[0]) for y in range(size[1]) if rng.random() < density):
        for mask in masks:
            mask.set_at(at)
    return masks


def noise(rng, size, flags, depth):
    surface = pygame.Surface((size[0] + 3, size[1] + 1), flags, depth)
    if depth == 8:
        surface.set_palette([rng.choices([0, 90, 255], k=3) for _ in range(256)])
    surface.get_buffer().write(
        bytes(rng.choices([0, 1, 127, 128, 255], k=surface.get_buffer().length))
    )
    return surface.subsurface((2, 1), size)


@pytest.mark.parametrize("seed", SEEDS)
def test_two_masks_between_edits(seed):
    rng = random.Random(seed)
    first, second = twins(rng), twins(rng)
    for _ in range(4):
        # Enough of them that the engine's own masks take over.
        for _ in range(40):
            offset = (rng.uniform(-70, 70), rng.randint(-40, 40))
            for method in ("overlap", "overlap_area"):
                ours, theirs = (
                    getattr(a, method)(b, offset) for a, b in zip(first, second, strict=True)
                )
                assert ours == theirs, (method, offset)
        assert first[0].overlap_area(second[1], offset) == theirs
        method = rng.choice(["draw", "erase"])
        for a, b in zip(first, second, strict=True):
            getattr(a, method)(b, offset)
        shared = [
            plain([a, a.overlap_mask(b, (3, -1))]) for a, b in zip(first, second, strict=True)
        ]
        assert shared[0] == shared[1]


@pytest.mark.parametrize("seed", SEEDS)
def test_one_mask(seed):
    rng = random.Random(seed)
    masks, brushes = twins(rng), twins(rng, [0, 1, 3, 5])
    calls = [
        (name,)
        for name in ("count", "centroid", "angle", "get_bounding_rects", "copy", "to_surface")
    ]
    calls += [("outline", every) for every in (1, 2, 7, 0)]
    calls += [
        ("scale", (rng.choice(SIDES), rng.choice(SIDES))),
        ("invert",),
        ("count",),
        ("invert",),
    ]
    # pygame reads memory that it has not set when it labels the parts of a mask one pixel wide.
    if masks[0].get_size()[0] == 1:
        calls.remove(("get_bounding_rects",))
    for name, *arguments in calls:
        ours, theirs = (plain(getattr(mask, name)(*arguments)) for mask in masks)
        assert ours == theirs, (name, arguments)
    ours, theirs = (
        plain(a.convolve(b, None, (2, -1))) for a, b in zip(masks, brushes, strict=True)
    )
    assert ours == theirs


@pytest.mark.parametrize("seed", range(300))
def test_parts(seed):
    masks = twins(random.Random(seed), [2, 3, 5, 8])
    for call in (
        lambda it: it.connected_components(),
        lambda it: it.connected_component((0, 0)),
        lambda it: it.connected_component(),
    ):
        assert plain(call(masks[0])) == plain(call(masks[1]))
    large = [part for part in masks[1].connected_components() if part.count() >= 3]
    assert plain(masks[0].connected_components(3)) == plain(large)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("flags, depth", FORMATS)
def test_surfaces(seed, flags, depth):
    rng = random.Random(seed)
    size = (rng.choice(SIDES), rng.choice([0, 1, 9]))
    surface, other = noise(rng, size, flags, depth), noise(rng, size, *rng.choice(FORMATS))
    color, reach = rng.choices(range(256), k=3), rng.choices([1, 100, 200, 255], k=4)
    calls = [("from_surface", surface, threshold) for threshold in (-1, 0, 16, 17, 127, 254, 255)]
    calls += [
        ("from_threshold", surface, color, reach),
        ("from_threshold", surface, color, reach, other, seed % 2),
    ]
    if min(size) > 0:
        keyed = surface.copy()
        keyed.set_colorkey(keyed.get_at_mapped((0, 0)), pygame.RLEACCEL * (seed % 2))
        calls.append(("from_surface", keyed))
    for name, *arguments in calls:
        ours, theirs = (plain(getattr(it.mask, name)(*arguments)) for it in (pixelpond, pygame))
        assert ours == theirs, (name, arguments)

    source = noise(rng, (130, 130), flags, depth)
    keywords = {
        "dest": (rng.randint(-9, 9), rng.randint(-9, 9)),
        "area": rng.choices(range(-5, 40), k=4),
    }
    keywords |= rng.choice([{"setsurface": source}, {"setcolor": None}, {"unsetcolor": color}])
    ours, theirs = (plain(mask.to_surface(surface.copy(), **keywords)) for mask in twins(rng))
    assert ours == theirs


class Thing(pygame.sprite.Sprite):
    def __init__(self, number, image, rect):
        super().__init__()
        self.number, self.image, self.rect = number, image, rect


class Splitter(Thing):
    """Its death leaves another sprite in its groups, and moves a third."""

    def kill(self):
        for group in self.groups():
            group.add(Thing(-self.number, self.image, self.rect.move(9, 0)))
            group.sprites()[0].rect.x += 5
        super().kill()


def play(library, seed):
    rng, told = random.Random(seed), []
    images = [noise(rng, (side, side + 3), pygame.SRCALPHA, 32) for side in (1, 4, 20, 70)]

    def thing(number):
        image, kind = rng.choice(images), rng.choice([pygame.Rect, pygame.FRect][: 1 + seed % 2])
        rect = kind(
            rng.uniform(-90, 90), rng.uniform(-90, 90), rng.randint(-9, 30), rng.randint(0, 30)
        )
        made = (Splitter if seed % 3 == 0 and number % 4 == 0 else Thing)(number, image, rect)
        if number % 3:
            made.mask = library.mask.from_surface(image)
        return made

    def numbers(sprites):
        return [it.number for it in sprites]

    first = pygame.sprite.Group(thing(number) for number in range(1, rng.choice([1, 4, 60])))
    second = pygame.sprite.LayeredUpdates(
        thing(number) for number in range(100, rng.choice([100, 104, 160]))
    )
    for _ in range(4):
        collided = rng.choice([None, library.sprite.collide_mask, pygame.sprite.collide_circle])
        probe, kills = thing(7), [rng.random() < 0.3 for _ in range(3)]
        told.append([library.sprite.collide_mask(probe, it) for it in second])
        told.append(
            getattr(library.sprite.spritecollideany(probe, second, collided), "number", None)
        )
        told.append(numbers(library.sprite.spritecollide(probe, second, kills[0], collided)))
        hits = library.sprite.groupcollide(
            first, rng.choice([second, second, first]), *kills[1:], collided
        )
        told.append(
            [(a.number, numbers(b)) for a, b in hits.items()] + [numbers(first), numbers(second)]
        )
        rng.choice(images).fill((0, 0, 0, rng.choice([0, 255])), (0, 0, 9, 9))
        for sprite in first:
            sprite.rect.move_ip(rng.uniform(-9, 9), 3)
            if hasattr(sprite, "mask") and rng.random() < 0.3:
                sprite.mask.invert()
    return told


@pytest.mark.parametrize("seed", range(120))
def test_sprites(seed):
    assert play(pixelpond, seed) == play(pygame, seed)
